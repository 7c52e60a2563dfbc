//! The regression gate: cycles estimated from callgrind's counts, against `counts.txt`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, thread};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Parser;
use gridjudge_benches::{
    Baseline, Counts, Job, PARTS, STAGES, Stage, TOLERANCE_PERCENT, accept, build, cycles, whole,
    working_tree,
};

const BASELINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/counts.txt");
const ACCEPT: &str = "cargo bench --bench gate -- --accept";
/// The caches are given, or callgrind would copy those of the machine.
const SIMULATION: [&str; 5] = [
    "--branch-sim=yes",
    "--cache-sim=yes",
    "--I1=32768,8,64",
    "--D1=32768,8,64",
    "--LL=1048576,16,64",
];

/// Callgrind's predictor tells branches apart by the low seven bits of their addresses. Unless each
/// function starts at a multiple of 128, a change to unrelated code can move an estimate by 13%.
const ALIGNED_BUILD: [&str; 6] = [
    "rustc",
    "--profile=bench",
    "--package=gridjudge-benches",
    "--bench=gate",
    "--",
    "-Cllvm-args=-align-all-functions=7",
];

/// Fails if a stage is estimated to take over 5% more cycles than its baseline
#[derive(Parser)]
struct Arguments {
    /// Only the jobs whose name contains this
    #[arg(default_value = "", conflicts_with = "accept")]
    filter: String,
    /// Take every gain into the baseline, and the rises of the jobs or groups named
    #[arg(long, value_name = "NAME", num_args = 0..)]
    accept: Option<Vec<String>>,
    /// Run one job on the input in a file; this is what callgrind watches
    #[arg(long, hide = true, requires = "input")]
    job: Option<String>,
    #[arg(long, hide = true)]
    input: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if let (Some(wanted), Some(input)) = (arguments.job, arguments.input) {
        ensure!(!cfg!(debug_assertions), "the gate counts only a release build");
        let (_, stage, _) = jobs().find(|job| job.0 == wanted).context("no such job")?;
        counted((stage.prepare)(&fs::read_to_string(input)?));
        return Ok(());
    }
    let compiler =
        format!("{} on {}", whole::run(Command::new("rustc").arg("--version"))?, env::consts::ARCH);
    let mut baseline = match fs::read_to_string(BASELINE) {
        Err(_) if arguments.accept.is_some() => {
            Baseline { compiler: compiler.clone(), counts: Counts::new() }
        }
        text => (text.map_err(anyhow::Error::from))
            .and_then(|text| text.parse().map_err(|reason: String| anyhow!(reason)))
            .with_context(|| format!("no baseline in {BASELINE}; make one with `{ACCEPT}`"))?,
    };
    let counts = count_all(&arguments.filter)?;
    print_table(&baseline.counts, &counts);
    if compiler != baseline.compiler {
        println!("The baseline is from another compiler: {}", baseline.compiler);
    }
    if let Some(rises) = &arguments.accept {
        baseline = Baseline {
            compiler,
            counts: accept(&baseline.counts, &counts, rises).map_err(|reason| anyhow!(reason))?,
        };
        fs::write(BASELINE, baseline.to_string())?;
        println!("The baseline has taken every gain, and the rises that were named.");
    }

    baseline.counts = cycles(&baseline.counts);
    baseline.counts.retain(|job, _| job.contains(&arguments.filter));
    let breaches = baseline.breaches(&cycles(&counts));
    if !breaches.is_empty() {
        bail!("{}\nIf a rise is deliberate, name it: `{ACCEPT} NAME`.", breaches.join("\n"));
    }
    let (measured, all) = (baseline.counts.len(), jobs().count());
    println!(
        "{measured} of {all} jobs were measured. None is over {TOLERANCE_PERCENT}% above its baseline."
    );
    Ok(())
}

fn jobs() -> impl Iterator<Item = (String, &'static Stage, &'static str)> {
    STAGES.iter().flat_map(|stage| {
        let job = move |&shape| (format!("{}/{}/{shape}", stage.problem, stage.name), stage, shape);
        stage.shapes.iter().map(job)
    })
}

/// Callgrind counts only inside the function with this name.
#[inline(never)]
fn counted(job: Job<'_>) {
    job();
}

fn print_table(before: &Counts, now: &Counts) {
    let cell = |before: Option<&u64>, now: u64| match before {
        Some(&before) => {
            format!(" {now:>10} {:+7.1}%", (now as f64 / before.max(1) as f64 - 1.0) * 100.0)
        }
        None => format!(" {now:>10} {:>8}", "new"),
    };
    println!(
        "{:30}{:>20}{}",
        "",
        "cycles",
        PARTS.map(|part| format!("{:>20}", part.name)).concat()
    );
    let old_cycles = cycles(before);
    for (job, cycles) in cycles(now) {
        let parts = PARTS
            .map(|part| format!("{job}/{}", part.name))
            .map(|name| cell(before.get(&name), now[&name]));
        println!("{job:30}{}{}", cell(old_cycles.get(&job), cycles), parts.concat());
    }
}

fn count_all(filter: &str) -> Result<Counts> {
    let waiting: Vec<_> = jobs().filter(|job| job.0.contains(filter)).collect();
    ensure!(!waiting.is_empty(), "no job has '{filter}' in its name");
    let folder = tempfile::tempdir()?;
    let gate = build(&working_tree()?, &ALIGNED_BUILD, folder.path().join("gate"))?;
    let (waiting, workers) = (Mutex::new(waiting), thread::available_parallelism()?.get());
    let work = || -> Result<Counts> {
        let mut counts = Counts::new();
        while let Some((name, stage, shape)) = waiting.lock().ok().and_then(|mut jobs| jobs.pop()) {
            counts.extend(count(&gate, &name, &stage.input(shape))?);
        }
        Ok(counts)
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        let counts =
            workers.into_iter().map(|worker| worker.join().expect("counting does not panic"));
        Ok(counts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    })
}

fn count(gate: &Path, name: &str, input: &str) -> Result<Counts> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("input"), input)?;
    // The size of the environment would move the stack, and with it a few misses.
    let run = Command::new("valgrind")
        .env_clear()
        .envs(env::vars_os().filter(|(key, _)| key == "PATH" || key == "VALGRIND_LIB"))
        .current_dir(&folder)
        .args(["--tool=callgrind", "--toggle-collect=gate::counted", "--callgrind-out-file=report"])
        .args(SIMULATION)
        .arg(gate)
        .args(["--job", name, "--input", "input"])
        .output()
        .context("cannot run valgrind; is it installed?")?;
    let stderr = String::from_utf8_lossy(&run.stderr);
    ensure!(
        !stderr.contains("SIGILL"),
        "valgrind met an instruction that it does not know; build without `target-cpu=native`"
    );
    ensure!(run.status.success(), "{name} failed:\n{stderr}");

    let report = fs::read_to_string(folder.path().join("report"))?;
    let words =
        |key| report.lines().find_map(|line| line.strip_prefix(key)).unwrap_or("").split(' ');
    let totals: Vec<(&str, u64)> =
        words("events: ").zip(words("summary: ").flat_map(str::parse)).collect();
    // A count of zero means that callgrind never saw `counted`, and would pass any baseline.
    ensure!(
        totals.first().is_some_and(|total| total.1 > 0),
        "callgrind counted nothing for {name}"
    );
    let sum = |events: &[&str]| {
        totals.iter().filter(|total| events.contains(&total.0)).map(|total| total.1).sum()
    };
    Ok(PARTS.iter().map(|part| (format!("{name}/{}", part.name), sum(part.events))).collect())
}
