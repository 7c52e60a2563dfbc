//! `--against REV`: this program and the revision's own build of it, in alternation.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use gridjudge_benches::{Checkout, whole};
use gridjudge_guard::Guard;
use serde_json::Value;
use walkdir::WalkDir;

/// Set for the runs that the guard starts, which need not prepare the `sizes` benches.
pub(crate) const ONLY_STAGES: &str = "GRIDJUDGE_ONLY_STAGES";
/// Many short runs in alternation tell more than a few long ones.
const BRIEFLY: [&str; 5] = [
    "--warm-up-time=0.002",
    "--measurement-time=0.005",
    "--sample-size=10",
    "--nresamples=1001",
    "--noplot",
];

/// Fails if a stage of a solver is surely more than 10% slower than it was at a revision
#[derive(Parser)]
pub(crate) struct Arguments {
    /// What to compare the working tree with
    #[arg(long, value_name = "REV")]
    against: String,
    /// Only the benches whose PROBLEM/STAGE/SHAPE matches this regular expression
    filter: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

pub(crate) fn run(Arguments { against, filter, .. }: &Arguments) -> Result<()> {
    let (folder, filter) = (tempfile::tempdir()?, filter.as_deref().unwrap_or(""));
    let ours = list(&env::current_exe()?, filter)?;
    ensure!(!ours.is_empty(), "no stage's name matches '{filter}'");
    let old = Checkout::of(against, Path::new(env!("CARGO_TARGET_TMPDIR")))?;
    eprintln!("Building the benches of {against}.");
    let old = old.build(&["bench", "--bench=time", "--no-run"], folder.path().join("old"))?;
    let theirs = list(&old, filter)?;
    let (rows, new): (Vec<&str>, Vec<&str>) =
        ours.iter().map(String::as_str).partition(|name| theirs.iter().any(|known| known == name));
    new.iter().for_each(|name| println!("{name} is not compared, since {against} lacks it."));
    ensure!(!rows.is_empty(), "{against} has none of these benches");

    eprintln!("Timing {} benches on both sides.", rows.len());
    let programs = [env::current_exe()?, old];
    let guard = Guard { revision: against, percent: 10, pairs: 11..=80 };
    guard.run(&rows, &mut |side, names| measure(&programs[side], names))
}

fn criterion(program: &Path, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg("--bench").env(ONLY_STAGES, "1").env("CRITERION_HOME", home);
    command
}

fn list(program: &Path, filter: &str) -> Result<Vec<String>> {
    let listed =
        whole::run(criterion(program, tempfile::tempdir()?.path()).args(["--list", filter]))?;
    let names = listed.lines().filter_map(|line| line.strip_suffix(": benchmark"));
    Ok(names.filter(|name| !name.starts_with("sizes/")).map(String::from).collect())
}

/// The least of Criterion's samples for each bench. Noise only ever adds time.
fn measure(program: &Path, names: &[&str]) -> Result<Vec<f64>> {
    let home = tempfile::tempdir()?;
    // Criterion would warn on every bench that so short a time is too short.
    let run = criterion(program, home.path())
        .args(BRIEFLY)
        .arg(format!("^({})$", names.join("|")))
        .output()?;
    ensure!(run.status.success(), "a bench failed:\n{}", String::from_utf8_lossy(&run.stderr));

    let read = |path: PathBuf| anyhow::Ok(serde_json::from_slice::<Value>(&fs::read(path)?)?);
    let mut least = HashMap::new();
    for entry in WalkDir::new(home.path()) {
        let folder = entry?.into_path();
        if folder.ends_with("new") {
            let (bench, sample) =
                (read(folder.join("benchmark.json"))?, read(folder.join("sample.json"))?);
            let numbers =
                |key| sample[key].as_array().into_iter().flatten().filter_map(Value::as_f64);
            let times = numbers("times").zip(numbers("iters")).map(|(time, runs)| time / runs);
            least.insert(bench["full_id"].as_str().map(String::from), times.reduce(f64::min));
        }
    }
    let time = |name: &&str| least.get(&Some(name.to_string())).copied().flatten();
    names
        .iter()
        .map(|name| time(name).with_context(|| format!("Criterion did not time {name}")))
        .collect()
}
