//! Timing programs from start to exit.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// The workspace.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Cargo's arguments to build the release command.
pub const BUILD: &[&str] = &["build", "--release", "--bin=gridjudge", "--package=gridjudge"];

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
            seconds[index].push(time_once(&mut commands[index], input)?);
        }
    }
    Ok(seconds)
}

/// The seconds of one run.
///
/// # Errors
///
/// It fails.
pub fn time_once(command: &mut Command, input: &Path) -> Result<f64> {
    // Cargo's library path would send the loader through a dozen more folders.
    command.env_remove("LD_LIBRARY_PATH").stdin(File::open(input)?).stdout(Stdio::null());
    let start = Instant::now();
    let status = command.status()?;
    ensure!(status.success(), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64())
}
