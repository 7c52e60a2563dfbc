//! One of a problem's own programs. It is built once, and run warm where that gives the same.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};

use super::toolbox::TESTLIB;
use crate::blame::Blame;
use crate::build::{Builder, Built, Program};
use crate::runner::{Job, NamedFiles};
use crate::warm::{Screened, Warm};
use crate::{Fault, Language, Limits, Run, megabytes};

/// The most bytes of an input or of an answer.
pub(super) const MOST_BYTES: usize = 64 << 20;
pub(super) const IO_ADVICE: &str =
    "If it uses named files in place of the standard streams, add --io NAME or --io IN,OUT.";
/// On a trial, it gets this long more than three times its slowest run.
const TRIAL_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Reference,
    Generator,
    Single,
    Validator,
    Checker,
}

/// What an input is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Case,
    /// It is of our own making, and is dropped at the first doubt.
    Trial,
}

pub(super) struct Tool {
    pub(super) role: Role,
    /// Before the builder, whose folder the warm processes are in.
    state: Mutex<State>,
    program: OnceLock<Result<Box<Program>, Unbuilt>>,
    builder: Builder,
}

#[derive(Default)]
struct State {
    idle: Vec<Warm>,
    /// Whether warm runs have given what fresh ones gave, once that is known.
    trusts_warm: Option<bool>,
    slowest: Duration,
}

/// Why a tool cannot be run.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Unbuilt {
    /// Its source is at fault.
    #[error("{0}")]
    Refused(String),
    /// This machine lacks something.
    #[error("{0}")]
    Missing(String),
}

impl Tool {
    pub(super) fn new(role: Role, builder: Builder) -> Self {
        Self { role, state: Mutex::default(), program: OnceLock::new(), builder }
    }

    pub(super) fn path(&self) -> &Path {
        &self.builder.source
    }

    pub(super) fn name(&self) -> String {
        self.path().file_name().unwrap_or_default().display().to_string()
    }

    pub(super) fn is_python(&self) -> bool {
        matches!(self.builder.language, Some(Language::Python | Language::PyPy))
    }

    /// A Python generator is given its seed in place of the time.
    pub(super) fn reads_clock(&self) -> bool {
        !self.is_python() && self.builder.reads_clock()
    }

    pub(super) fn uses_testlib(&self) -> bool {
        let is_testlib = |path: &PathBuf| path.ends_with("testlib.h");
        self.program().is_ok_and(|program| program.uses.iter().any(is_testlib))
    }

    pub(super) fn possible_files(&self) -> Vec<NamedFiles> {
        self.builder.possible_files()
    }

    pub(super) fn limits(&self) -> Limits {
        self.builder.limits
    }

    pub(super) fn program(&self) -> Result<&Program> {
        let build = || match self.builder.build() {
            Ok(Built::Program(program)) => Ok(program),
            Ok(Built::Refused { words, .. }) if lacks_testlib(&words) => {
                Err(Unbuilt::Missing(format!(
                    "{self} needs testlib.h; put that beside it, or in {TESTLIB} of a folder above it"
                )))
            }
            Ok(Built::Refused { words, .. }) => {
                Err(Unbuilt::Refused(format!("{self} does not compile:\n{}", first_lines(&words))))
            }
            Err(error) => Err(Unbuilt::Missing(format!("{self} cannot be built: {error:#}"))),
        };
        self.program.get_or_init(build).as_deref().map_err(|unbuilt| anyhow!(unbuilt.clone()))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no job panics")
    }

    /// The hash seed is fixed, so that a set of strings has the same order in every run.
    pub(super) fn job(&self, purpose: Purpose) -> Result<Job> {
        let mut job = Job { output: MOST_BYTES, ..self.program()?.job.clone() }.with_hash_seed(0);
        if purpose == Purpose::Trial {
            job.limits.time = job.limits.time.min(TRIAL_TIME + 3 * self.state().slowest);
        }
        Ok(job)
    }

    /// A run that kept its limits and was not killed, whatever its status.
    pub(super) fn ended(&self, job: &Job, input: &str, run: Run) -> Result<Run> {
        match Fault::of(&run, job.limits) {
            Some(Fault::Crash) if run.exit.signal().is_none() => {}
            None if !run.stderr.has_uncaught_error() => {}
            _ => return Err(self.blamed(job, input, &run)),
        }
        let mut state = self.state();
        state.slowest = state.slowest.max(run.time);
        Ok(run)
    }

    pub(super) fn run_afresh(&self, job: &Job, input: &str) -> Result<Run> {
        self.ended(job, input, self.program()?.run(job, input)?)
    }

    /// A warm run stands only if it ends well. Java's first is compared with a fresh one.
    pub(super) fn run(&self, job: &Job, input: &str, purpose: Purpose) -> Result<Run> {
        // A fork has real streams, and a class loader has not.
        let trust = self.state().trusts_warm.or(self.is_python().then_some(true));
        let mut screened = Screened::Unusable;
        if trust != Some(false) {
            let mut warm = self.state().idle.pop().unwrap_or_default();
            screened = warm.screen(self.program()?, input, 0, job.limits.time / 4)?;
            self.state().idle.push(warm);
        }
        match screened {
            Screened::Printed(stdout) if trust == Some(true) => {
                return Ok(Run { stdout, ..Run::default() });
            }
            Screened::Crashed if trust == Some(true) && purpose == Purpose::Trial => {
                return Err(Blame {
                    message: format!("{self} failed"),
                    input: None,
                    is_time_out: false,
                }
                .into());
            }
            _ => {}
        }
        let run = self.run_afresh(job, input)?;
        let is_alike = match screened {
            Screened::Printed(stdout) => run.exit.failure().is_none() && stdout == run.stdout,
            Screened::Crashed => run.exit.failure().is_some(),
            Screened::Unsure => return Ok(run),
            Screened::Unusable => false,
        };
        let mut state = self.state();
        state.trusts_warm = Some(is_alike && state.trusts_warm != Some(false));
        Ok(run)
    }

    /// What a run printed, if it ended with status 0.
    pub(super) fn printed(&self, job: &Job, input: &str, run: Run) -> Result<String> {
        if run.exit.failure().is_some() {
            Err(self.blamed(job, input, &run))
        } else {
            Ok(run.stdout)
        }
    }

    pub(super) fn output(&self, input: &str, purpose: Purpose) -> Result<String> {
        let job = self.job(purpose)?;
        self.printed(&job, input, self.run(&job, input, purpose)?)
    }

    pub(super) fn output_afresh(&self, input: &str) -> Result<String> {
        let job = self.job(Purpose::Case)?;
        self.printed(&job, input, self.run_afresh(&job, input)?)
    }

    pub(super) fn blamed(&self, job: &Job, input: &str, run: &Run) -> Error {
        let fault = Fault::of(run, job.limits);
        let deed = match fault {
            Some(Fault::Time) => format!("took over {} s", job.limits.time.as_secs_f64()),
            Some(Fault::Memory) => format!("ran out of its {} MB", megabytes(job.limits.memory)),
            Some(Fault::Output) => {
                format!("printed more than the limit of {} MiB", MOST_BYTES >> 20)
            }
            Some(_) => format!("ended with {}", run.exit.failure().unwrap_or_default()),
            None if run.stderr.has_uncaught_error() => {
                "left an uncaught error on standard error".into()
            }
            None => "ended with status 0".into(),
        };
        // A generator's input is what it printed.
        let input = match self.role {
            Role::Generator | Role::Single => {
                Some(run.stdout.as_str()).filter(|text| !text.is_empty() && !run.overflowed)
            }
            _ => Some(input),
        };
        let words = Some(words_of(run)).filter(|words| !words.is_empty() && !run.overflowed);
        let mut message =
            format!("{self} {deed}{}", words.map_or(String::new(), |words| format!(":\n{words}")));
        if self.role == Role::Reference && run.stderr.contains("o such file") {
            message = format!("{message}\n{IO_ADVICE}");
        }
        Blame { message, input: input.map(String::from), is_time_out: fault == Some(Fault::Time) }
            .into()
    }
}

/// Builds them all at once. Each keeps its own result.
pub(super) fn build_all<'a>(tools: impl Iterator<Item = &'a Tool>) {
    thread::scope(|scope| tools.for_each(|tool| drop(scope.spawn(|| tool.program().is_ok()))));
}

/// Of a compiler's errors.
pub(super) fn first_lines(errors: &str) -> String {
    errors.lines().take(12).collect::<Vec<_>>().join("\n")
}

/// A few lines of a run's standard error.
pub(super) fn words_of(run: &Run) -> String {
    const LINES: usize = 12;
    let lines: Vec<&str> = run.stderr.useful_part().trim().lines().collect();
    // Python puts the cause last, and other runtimes put it first.
    let is_cause_first = run.stderr.report().is_some() && !run.stderr.contains("Traceback");
    let first = if is_cause_first { 0 } else { lines.len().saturating_sub(LINES) };
    let shown =
        lines[first..].iter().take(LINES).map(|line| &line[..line.floor_char_boundary(300)]);
    shown.collect::<Vec<_>>().join("\n")
}

fn lacks_testlib(errors: &str) -> bool {
    errors.lines().any(|line| line.contains("testlib.h") && line.contains("fatal error"))
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reference => "the reference",
            Self::Generator | Self::Single => "the generator",
            Self::Validator => "the validator",
            Self::Checker => "the checker",
        })
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.role, self.path().display())
    }
}
