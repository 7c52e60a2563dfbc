//! The verdict, for people and as JSON.

use std::fmt;

use gridjudge_harness::{Origin, Problem, first_difference};
use serde_json::{Value, json};

use super::counterexample::Counterexample;
use super::excerpt;
use super::hunt::Tally;
use super::runner::Limits;
use super::verdict::{Attempt, Failure, Fault};
use crate::terminal::{self, BAD, GOOD, HEADING, printable, quoted};
use crate::trace;

pub(super) enum Outcome {
    Accepted,
    CompileError(String),
    Failed(Box<Counterexample>),
}

pub(super) struct Report {
    pub(super) problem: &'static Problem,
    pub(super) seed: u64,
    pub(super) limits: Limits,
    pub(super) tally: Tally,
    pub(super) outcome: Outcome,
}

fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

impl Report {
    pub(super) fn json(&self) -> Value {
        let Self { problem, seed, limits, tally, outcome } = self;
        let (verdict, compiler, found) = match outcome {
            Outcome::Accepted => ("AC", None, None),
            Outcome::CompileError(words) => ("CE", Some(words), None),
            Outcome::Failed(found) => (found.smallest.fault.code(), None, Some(found)),
        };
        json!({
            "problem": problem.name,
            "verdict": verdict,
            "cases": tally.cases,
            "seed": seed,
            "time_limit_seconds": limits.time.as_secs_f64(),
            "memory_limit_mb": megabytes(limits.memory),
            "slowest_seconds": tally.slowest.as_ref().map(|slowest| slowest.0.as_secs_f64()),
            "slowest_case": tally.slowest.as_ref().map(|slowest| slowest.1.to_string()),
            "peak_memory_mb": megabytes(tally.peak_memory),
            "compiler_output": compiler,
            "counterexample": found.map(|found| {
                let Attempt { input, expected, run } = &found.smallest.attempt;
                json!({
                    "input": input,
                    "expected": expected,
                    "actual": run.stdout,
                    "stderr": run.stderr.end,
                    "exit": run.exit.failure(),
                    "origin": found.origin.to_string(),
                    "confirmed": found.confirmed,
                    "saved": found.saved.as_ref().map(|path| path.to_string_lossy()),
                })
            }),
        })
    }

    fn accepted(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limits, tally, seed, .. } = self;
        writeln!(f, "{GOOD}AC{GOOD:#}  accepted on {} cases (seed {seed})", tally.cases)?;
        if let Some((time, origin)) = &tally.slowest {
            let (time, limit) = (time.as_secs_f64(), limits.time.as_secs_f64());
            writeln!(
                f,
                "slowest  {time:.3} s of {limit} s, on {}",
                printable(&origin.to_string())
            )?;
        }
        writeln!(
            f,
            "memory   {:.1} MB of {} MB",
            megabytes(tally.peak_memory),
            megabytes(limits.memory)
        )
    }

    fn cause(&self, Failure { fault, attempt }: &Failure) -> String {
        match fault {
            Fault::WrongAnswer => "wrong answer".into(),
            Fault::Time => format!("over the time limit of {} s", self.limits.time.as_secs_f64()),
            Fault::Memory => {
                format!("over the memory limit of {} MB", megabytes(self.limits.memory))
            }
            Fault::Crash => {
                format!("ended with {}", attempt.run.exit.failure().unwrap_or_default())
            }
            Fault::Output => "too much output".into(),
        }
    }

    fn failed(&self, f: &mut fmt::Formatter<'_>, found: &Counterexample) -> fmt::Result {
        let Counterexample { origin, original, smallest, confirmed, saved } = found;
        let (code, cause) = (smallest.fault.code(), self.cause(smallest));
        writeln!(
            f,
            "{BAD}{code}{BAD:#}  {cause} on case {} (seed {})",
            self.tally.cases, self.seed
        )?;

        // What is shown is always something that the reader can have: on screen, or by a command.
        let fits = terminal::fits_screen(&smallest.attempt.input);
        let Attempt { input, expected, run } = &if fits { smallest } else { original }.attempt;
        let unshrunk = *input == smallest.attempt.input;
        if fits {
            write!(f, "\n{HEADING}input{HEADING:#} ({} bytes)\n{input}", input.len())?;
        } else {
            let origin = printable(&origin.to_string());
            writeln!(
                f,
                "\n{HEADING}input{HEADING:#} ({} bytes, too large to show)\n{origin}",
                input.len()
            )?;
        }
        let confirmation = if *confirmed && unshrunk { " (confirmed by simulation)" } else { "" };
        let wrong = smallest.fault == Fault::WrongAnswer;
        let difference = first_difference(expected, &run.stdout).filter(|_| wrong);
        write!(
            f,
            "\n{HEADING}expected{HEADING:#}{confirmation}\n{}",
            excerpt::around(expected, difference)
        )?;
        if wrong || !run.stdout.is_empty() {
            let nothing = if run.stdout.is_empty() { " (nothing)" } else { "" };
            write!(
                f,
                "\n{HEADING}actual{HEADING:#}{nothing}\n{}",
                excerpt::around(&run.stdout, difference)
            )?;
        }
        if !run.stderr.end.trim().is_empty() {
            write!(
                f,
                "\n{HEADING}end of standard error{HEADING:#}\n{}",
                excerpt::end(&run.stderr.end)
            )?;
        }

        let bytes = smallest.attempt.input.len();
        match saved {
            Some(path) => writeln!(
                f,
                "\nSaved {} ({bytes} bytes) and its .out file.",
                printable(&path.to_string_lossy())
            )?,
            None if bytes < input.len() => {
                writeln!(f, "\nIt shrinks to {bytes} bytes; --save DIR writes that case.")?
            }
            None => {}
        }
        if wrong && trace::can_draw(self.problem, input) {
            let trace = format!("gridjudge trace {}", self.problem.name);
            let command = match origin {
                Origin::Generated(recipe) if !fits => format!("{recipe} | {trace}"),
                Origin::File(path) if !fits => {
                    format!("{trace} < {}", quoted(&path.to_string_lossy()))
                }
                _ => format!("{} | {trace}", terminal::printf(input)),
            };
            writeln!(f, "\nSee why: {command}")?;
        } else if wrong {
            writeln!(f, "\nThis case is too large for `gridjudge trace` to draw.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.outcome {
            Outcome::Accepted => self.accepted(f),
            Outcome::CompileError(words) => {
                write!(f, "{BAD}CE{BAD:#}  compile error\n\n{}", excerpt::start(words))
            }
            Outcome::Failed(found) => self.failed(f, found),
        }
    }
}
