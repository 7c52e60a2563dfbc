//! Building programs, and timing them from start to exit.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// The workspace.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Runs a tool to its end, and returns what it printed.
///
/// # Errors
///
/// It cannot be started, or fails. It has then explained itself on standard error.
pub fn run(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} failed");
    Ok(String::from_utf8(output.stdout)?.trim_end().to_owned())
}

/// Builds the release command of the workspace at `root`, and copies it to `copy`.
///
/// # Errors
///
/// The build fails.
pub fn build(root: &Path, flags: &[&str], copy: PathBuf) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root).args([
        "build",
        "--release",
        "--quiet",
        "--bin=gridjudge",
        "--package=gridjudge",
    ]);
    run(cargo.args(flags).arg("--target-dir=target"))?;
    fs::copy(root.join("target/release/gridjudge"), &copy)?;
    Ok(copy)
}

/// `PROGRAM solve PROBLEM --with METHOD`
pub fn solve(program: &Path, problem: &str, method: &str) -> Command {
    let mut command = Command::new(program);
    command.args(["solve", problem, "--with", method]);
    command
}

/// The seconds of each command in each round. Within a round they take turns to go first.
///
/// # Errors
///
/// A command fails.
pub fn time(commands: &mut [Command], input: &Path, rounds: usize) -> Result<Vec<Vec<f64>>> {
    let mut seconds = vec![Vec::new(); commands.len()];
    for round in 0..rounds {
        for turn in 0..commands.len() {
            let index = (round + turn) % commands.len();
            // Cargo's library path would send the loader through a dozen more folders.
            let command = commands[index].env_remove("LD_LIBRARY_PATH").stdin(File::open(input)?);
            let start = Instant::now();
            let status = command.stdout(Stdio::null()).status()?;
            seconds[index].push(start.elapsed().as_secs_f64());
            ensure!(status.success(), "{command:?} failed");
        }
    }
    Ok(seconds)
}
