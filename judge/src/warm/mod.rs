//! Screening many small cases with one start of an interpreter.
//!
//! The warm process is an ordinary job, so it is limited and cleaned up like any other. It gets
//! three more arguments: a file of inputs, a file for results, and the seconds that it may spend.
//! An input is its length on a line, then its bytes. A result is a letter, a space and its length
//! on a line, then the output. The letter is `P` for printed, `C` for crashed or `U` for unsure.

use std::fs;
use std::time::Duration;

use anyhow::Result;

use crate::Limits;
use crate::build::Program;
use crate::executor::Screened;
use crate::runner::{Job, Runner};

pub(crate) const PYTHON_LAUNCHER: &str = include_str!("launch.py");
pub(crate) const JAVA_LAUNCHER: &str = include_str!("Warm.java");

/// So that a program that hangs the warm process itself costs no more than this.
const MOST_TIME: Duration = Duration::from_secs(10);

pub(crate) fn screen(
    runner: &mut Runner,
    program: &Program,
    inputs: &[&str],
    budget: Duration,
) -> Result<Vec<Screened>> {
    let Some(command) = &program.warm else { return Ok(vec![Screened::Unsure]) };
    let (cases, results) = (runner.private_file("cases"), runner.private_file("results"));
    fs::write(
        &cases,
        inputs.iter().map(|input| format!("{}\n{input}", input.len())).collect::<String>(),
    )?;
    fs::write(&results, "")?;

    let (budget, usual) = (budget.min(MOST_TIME), program.job.limits);
    let mut job = Job { command: command.clone(), ..program.job.clone() };
    job.command.extend([
        cases.into(),
        results.clone().into(),
        budget.as_secs_f64().to_string().into(),
    ]);
    // An interpreter may compile on several threads, and keeps what it has compiled.
    job.limits = Limits { time: 4 * (budget + usual.time), memory: usual.memory + (256 << 20) };
    let run = runner.run(&job, "")?;

    let mut screened = parse(&fs::read(results)?);
    screened.truncate(inputs.len());
    // Output that went past the launcher belongs to some case, and a launcher that died cannot be
    // relied on. Calling that a crash makes the hunt try a fresh process, and then stop screening.
    if !run.stdout.is_empty() || screened.is_empty() {
        return Ok(vec![Screened::Crashed]);
    }
    Ok(screened)
}

fn parse(mut results: &[u8]) -> Vec<Screened> {
    let next = || {
        let (header, rest) = results.split_at(results.iter().position(|&byte| byte == b'\n')?);
        let (letter, length) = str::from_utf8(header).ok()?.split_once(' ')?;
        let output;
        (output, results) = rest[1..].split_at_checked(length.parse().ok()?)?;
        Some(match letter {
            "P" => Screened::Printed(String::from_utf8_lossy(output).into_owned()),
            "C" => Screened::Crashed,
            _ => Screened::Unsure,
        })
    };
    std::iter::from_fn(next).collect()
}
