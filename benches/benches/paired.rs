//! Wall time of the working tree against a git revision, in alternating runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Parser;
use gridjudge_benches::whole::{self, ROOT};
use gridjudge_benches::{Ratio, STAGES, TOLERANCE_PERCENT};
use gridjudge_harness::{PROBLEMS, Recipe};

/// Fails if `gridjudge solve` is surely more than 5% slower than it was at a revision
#[derive(Parser)]
struct Arguments {
    /// What to compare the working tree with
    #[arg(default_value = "HEAD")]
    revision: String,
    /// Only the rows whose PROBLEM/METHOD/SHAPE contains this
    #[arg(long, default_value = "")]
    filter: String,
    /// How many pairs of runs for each row
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(20..))]
    pairs: u16,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    let old = whole::build(&check_out(&arguments.revision)?, &[], path("old"))?;
    let new = whole::build(Path::new(ROOT), &[], path("new"))?;

    let tolerance = 1.0 + TOLERANCE_PERCENT as f64 / 100.0;
    let (mut rows, mut slower) = (0, Vec::new());
    for problem in PROBLEMS {
        let is_staged = |name| {
            STAGES.iter().any(|stage| stage.problem == problem.name && stage.shapes.contains(&name))
        };
        for shape in problem.shapes.iter().filter(|shape| is_staged(shape.name)) {
            fs::write(path("input"), Recipe::shaped(problem, shape, 0).build())?;
            for method in problem.solvers {
                let name = format!("{}/{}/{}", problem.name, method.name, shape.name);
                if !name.contains(&arguments.filter) {
                    continue;
                }
                let mut commands =
                    [&new, &old].map(|program| whole::solve(program, problem.name, method.name));
                let mut measure = || -> Result<Ratio> {
                    let times = whole::time(&mut commands, &path("input"), arguments.pairs.into())?;
                    Ok(Ratio::of(&times[0], &times[1]))
                };
                // Among so many rows one may look slow by chance, but not twice running.
                let first = measure()?;
                let Ratio { low, median, high } =
                    if first.low > tolerance { measure()? } else { first };
                let word = if low > tolerance {
                    "slower"
                } else if high * tolerance < 1.0 {
                    "faster"
                } else {
                    ""
                };
                let [low_percent, median, high] =
                    [low, median, high].map(|ratio| (ratio - 1.0) * 100.0);
                println!("{name:36} {median:+6.1}%  ({low_percent:+.1}% to {high:+.1}%)  {word}");
                slower.extend((low > tolerance).then_some(name));
                rows += 1;
            }
        }
    }
    ensure!(rows > 0, "no row has '{}' in its name", arguments.filter);
    ensure!(slower.is_empty(), "slower than {}: {}", arguments.revision, slower.join(", "));
    println!(
        "Nothing is surely more than {TOLERANCE_PERCENT}% slower than {}.",
        arguments.revision
    );
    Ok(())
}

/// The revision's files, in a folder under `target` that keeps its build for the next time.
fn check_out(revision: &str) -> Result<PathBuf> {
    let git = || {
        let mut git = Command::new("git");
        git.current_dir(ROOT);
        git
    };
    let commit = whole::run(git().args([
        "rev-parse",
        "--verify",
        "--end-of-options",
        &format!("{revision}^{{commit}}"),
    ]))?;
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&commit);
    fs::create_dir_all(&folder)?;
    let archive = folder.join("source.tar");
    whole::run(git().args(["archive", &commit, "--output"]).arg(&archive))?;
    whole::run(Command::new("tar").current_dir(&folder).arg("-xf").arg(&archive))?;
    Ok(folder)
}
