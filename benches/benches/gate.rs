//! The regression gate: instructions counted by callgrind, against `instructions.txt`.

use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Parser;
use gridjudge_benches::{Baseline, Counts, Job, STAGES, Stage, TOLERANCE_PERCENT};

const BASELINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/instructions.txt");
const ACCEPT: &str = "cargo bench --bench gate -- --accept";

/// Fails if a stage runs more instructions than its baseline allows
#[derive(Parser)]
struct Arguments {
    /// Make the current counts the baseline
    #[arg(long)]
    accept: bool,
    /// Run one job; this is what callgrind watches
    #[arg(long, hide = true)]
    job: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if let Some(wanted) = arguments.job {
        let (_, stage, shape) = jobs().find(|job| job.0 == wanted).context("no such job")?;
        counted((stage.prepare)(&stage.recipe(shape).build()));
        return Ok(());
    }
    ensure!(!cfg!(debug_assertions), "the gate counts a release build: cargo bench --bench gate");
    if arguments.accept {
        let baseline = Baseline { compiler: compiler()?, counts: count_all()? };
        print!("{baseline}");
        return Ok(fs::write(BASELINE, baseline.to_string())?);
    }

    let baseline = fs::read_to_string(BASELINE)
        .map_err(anyhow::Error::from)
        .and_then(|text| text.parse::<Baseline>().map_err(|reason| anyhow!(reason)))
        .with_context(|| format!("no baseline in {BASELINE}; make one with `{ACCEPT}`"))?;
    let counts = count_all()?;
    for (name, &now) in &counts {
        let ratio =
            baseline.counts.get(name).map_or(f64::NAN, |&before| now as f64 / before as f64);
        println!("{name:32} {now:>10} {:+7.2}%", (ratio - 1.0) * 100.0);
    }
    if compiler()? != baseline.compiler {
        println!("The baseline is from another compiler: {}", baseline.compiler);
    }
    let breaches = baseline.breaches(&counts);
    if !breaches.is_empty() {
        bail!("{}\nIf that is deliberate, run `{ACCEPT}`.", breaches.join("\n"));
    }
    println!(
        "All {} counts are within {TOLERANCE_PERCENT}% of the baseline, or below it.",
        counts.len()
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

fn count_all() -> Result<Counts> {
    let names: Vec<String> = jobs().map(|job| job.0).collect();
    let mut counts = Counts::new();
    for batch in names.chunks(thread::available_parallelism()?.get()) {
        thread::scope(|scope| -> Result<()> {
            let runs: Vec<_> =
                batch.iter().map(|name| (name, scope.spawn(|| count(name)))).collect();
            for (name, run) in runs {
                counts.insert(name.clone(), run.join().expect("counting does not panic")?);
            }
            Ok(())
        })?;
    }
    Ok(counts)
}

fn count(name: &str) -> Result<u64> {
    let report = tempfile::NamedTempFile::new()?;
    let run = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=gate::counted"])
        .arg(format!("--callgrind-out-file={}", report.path().display()))
        .arg(env::current_exe()?)
        .args(["--job", name])
        .output()
        .context("cannot run valgrind; is it installed?")?;
    ensure!(run.status.success(), "{name} failed:\n{}", String::from_utf8_lossy(&run.stderr));
    let report = fs::read_to_string(report.path())?;
    let total = report.lines().find_map(|line| line.strip_prefix("summary: ")?.parse().ok());
    // A count of zero means that callgrind never saw `counted`, and would pass any baseline.
    total
        .filter(|&total| total > 0)
        .with_context(|| format!("callgrind counted nothing for {name}"))
}

fn compiler() -> Result<String> {
    let version = Command::new("rustc").arg("--version").output().context("cannot run rustc")?;
    Ok(format!("{} on {}", String::from_utf8(version.stdout)?.trim(), env::consts::ARCH))
}
