//! One of a problem's own programs. It is built once, and run warm where that gives the same.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;
use std::{fmt, thread};

use anyhow::{Error, Result, anyhow, bail};
use gridjudge_differential::{Failure, Limits, ProblemError, Purpose, Solver};
use strum::Display;

use crate::build::{Builder, Built, Program, Variant};
use crate::explain::sandbox;
use crate::fault::Fault;
use crate::language::Language;
use crate::runner::{Exit, Job, NamedFiles, Run, megabytes};
use crate::warm::{Warm, WarmRun};

/// The most bytes of a generated input or of an answer.
pub(super) const MOST_BYTES: usize = 64 << 20;
pub(super) const IO_ADVICE: &str =
    "If it uses named files in place of the standard streams, add --io NAME or --io IN,OUT.";
/// On a candidate, it gets this long more than three times its slowest run.
const CANDIDATE_TIME: Duration = Duration::from_millis(500);
/// Where testcase-ac keeps `testlib.h`.
pub(super) const TESTLIB: &str = "third_party/testlib";

#[derive(Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Role {
    Reference,
    Generator,
    /// A generator of one large input.
    #[strum(to_string = "generator")]
    Single,
    Validator,
    Checker,
    Interactor,
}

pub(crate) struct Tool {
    pub(super) role: Role,
    /// Whether a case on which it runs out of time is a skip, and not an error.
    pub(super) may_skip_cases: bool,
    file_name: String,
    /// Before the builder, whose folder the warm processes are in.
    state: Mutex<State>,
    program: OnceLock<Result<Box<Program>, Unbuilt>>,
    hooked: OnceLock<Option<Job>>,
    pub(super) builder: Builder,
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
pub(crate) enum Unbuilt {
    /// Its source is at fault.
    #[error("{0}")]
    Refused(String),
    /// This machine lacks something.
    #[error("{0}")]
    Missing(String),
}

impl Tool {
    pub(super) fn new(role: Role, builder: Builder) -> Self {
        let file_name = builder.source.file_name().unwrap_or_default().display().to_string();
        Self {
            role,
            may_skip_cases: false,
            file_name,
            state: Mutex::default(),
            program: OnceLock::new(),
            hooked: OnceLock::new(),
            builder,
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.builder.source
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    pub(crate) fn limits(&self) -> Limits {
        self.builder.limits
    }

    pub(super) fn language(&self) -> Language {
        self.builder.language.expect("a tool has a language")
    }

    pub(super) fn is_python(&self) -> bool {
        matches!(self.language(), Language::Python | Language::PyPy)
    }

    /// A Python generator is given its seed in place of the time.
    pub(super) fn reads_clock(&self) -> bool {
        !self.is_python() && self.builder.reads_clock()
    }

    pub(super) fn uses_testlib(&self) -> bool {
        let is_testlib = |path: &PathBuf| path.ends_with("testlib.h");
        self.program().is_ok_and(|program| program.uses.iter().any(is_testlib))
    }

    /// A build in which its reads or draws can be seen and changed, if it uses testlib and allows that.
    pub(super) fn hooked(&self) -> Option<&Job> {
        let build = || self.builder.variant(Variant::Hooked).ok().flatten();
        self.hooked.get_or_init(|| self.uses_testlib().then(build).flatten()).as_ref()
    }

    pub(super) fn possible_files(&self) -> Vec<NamedFiles> {
        self.builder.possible_files()
    }

    pub(crate) fn program(&self) -> Result<&Program> {
        self.built().as_deref().map_err(|unbuilt| anyhow!(unbuilt.clone()))
    }

    /// Builds it, and says why that failed if it did.
    pub(super) fn unbuilt(&self) -> Option<&Unbuilt> {
        self.built().as_ref().err()
    }

    fn built(&self) -> &Result<Box<Program>, Unbuilt> {
        self.program.get_or_init(|| match self.builder.build() {
            Ok(Built::Program(program)) => Ok(program),
            Ok(Built::Refused { words, .. }) if lacks_testlib(&words) => Err(Unbuilt::Missing(format!(
                "{self} needs testlib.h; put that beside it, or in {TESTLIB} of a folder above it"
            ))),
            Ok(Built::Refused { words, .. }) => {
                let mut message = format!("{self} does not compile:\n{}", first_lines(&words));
                if let Some(hint) = sandbox::of_compiler(&words).filter(|_| self.builder.is_confined()) {
                    message = format!("{message}\n{}", hint.text);
                }
                Err(Unbuilt::Refused(message))
            }
            Err(error) => Err(Unbuilt::Missing(format!("{self} cannot be built: {error:#}"))),
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no job panics")
    }

    /// The hash seed is fixed, so that a set of strings has the same order in every run.
    pub(super) fn job(&self, purpose: Purpose) -> Result<Job> {
        let mut job = Job { output: MOST_BYTES, ..self.program()?.job.clone() }.with_hash_seed(0);
        if purpose == Purpose::Candidate {
            job.limits.time = job.limits.time.min(CANDIDATE_TIME + 3 * self.state().slowest);
        }
        Ok(job)
    }

    pub(super) fn run_fresh(&self, job: &Job, input: &str) -> Result<Run> {
        let run = self.program()?.run(job, input)?;
        if run.time <= job.limits.time {
            let mut state = self.state();
            state.slowest = state.slowest.max(run.time);
        }
        Ok(run)
    }

    /// A warm run stands only if it ends well. In any language but Python, whose warm runs have real
    /// streams, the first is also compared with a fresh one.
    pub(super) fn run(&self, job: &Job, input: &str, purpose: Purpose) -> Result<Run> {
        let trust = self.state().trusts_warm.or(self.is_python().then_some(true));
        if purpose == Purpose::Report || trust == Some(false) {
            return self.run_fresh(job, input);
        }
        let mut warm = self.state().idle.pop().unwrap_or_default();
        let warm_run = self.program()?.run_warm(&mut warm, input, 0, job.limits.time / 4)?;
        self.state().idle.push(warm);
        if trust == Some(true) {
            match warm_run {
                WarmRun::Printed(stdout) => return Ok(Run { stdout, ..Run::default() }),
                WarmRun::Crashed if purpose == Purpose::Candidate => {
                    return Ok(Run { exit: Exit::FAILURE, ..Run::default() });
                }
                _ => {}
            }
        }

        let run = self.run_fresh(job, input)?;
        let is_alike = match warm_run {
            WarmRun::Printed(stdout) => run.exit.failure().is_none() && stdout == run.stdout,
            WarmRun::Crashed => run.exit.failure().is_some(),
            WarmRun::Unsure => return Ok(run),
            WarmRun::Unusable => false,
        };
        let mut state = self.state();
        state.trusts_warm = Some(is_alike && state.trusts_warm != Some(false));
        Ok(run)
    }

    /// Fails unless a run kept its limits and chose its own status, which may be any.
    pub(super) fn ensure_ended(&self, job: &Job, input: &str, run: &Run) -> Result<()> {
        match Fault::of(run, job.limits) {
            Some(Fault::Crash) if run.exit.signal().is_none() => Ok(()),
            None if !run.stderr.has_uncaught_error() => Ok(()),
            _ => Err(self.error(job, input, run)),
        }
    }

    /// What a run printed, if it ended well.
    pub(super) fn printed(&self, job: &Job, input: &str, run: Run) -> Result<String> {
        self.ensure_ended(job, input, &run)?;
        if run.exit.failure().is_some() {
            bail!(self.error(job, input, &run));
        }
        Ok(run.stdout)
    }

    /// What went wrong in a run.
    pub(super) fn error(&self, job: &Job, input: &str, run: &Run) -> Error {
        let mut message = match Fault::of(run, job.limits) {
            Some(Fault::Time) => format!("{self} took over {} s", job.limits.time.as_secs_f64()),
            Some(Fault::Memory) => {
                format!("{self} ran out of its {} MB", megabytes(job.limits.memory))
            }
            Some(Fault::Output) => {
                format!("{self} printed more than the limit of {} MiB", MOST_BYTES >> 20)
            }
            Some(_) => format!("{self} ended with {}", run.exit.failure().unwrap_or_default()),
            None if run.stderr.has_uncaught_error() => {
                format!("{self} left an uncaught error on standard error")
            }
            None => format!("{self} ended with status 0"),
        };
        let words = words_of(run);
        if !words.is_empty() && !run.overflowed {
            message = format!("{message}:\n{words}");
        }
        if self.role == Role::Reference && run.stderr.says_file_is_missing() {
            message = format!("{message}\n{IO_ADVICE}");
        }
        if let Some(hint) = sandbox::of_run(run).filter(|_| job.access.is_some()) {
            message = format!("{message}\n{}", hint.text);
        }
        // A generator's input is what it printed.
        let input = match self.role {
            Role::Generator | Role::Single if run.stdout.is_empty() || run.overflowed => None,
            Role::Generator | Role::Single => Some(run.stdout.clone()),
            _ => Some(input.to_owned()),
        };
        ProblemError { message, input }.into()
    }
}

impl Solver for Tool {
    fn name(&self) -> &str {
        &self.file_name
    }

    fn solve(&self, input: &str, _: u64, purpose: Purpose) -> Result<String, Failure> {
        let failure = |error: Error| Failure::Program(format!("{error:#}"));
        let job = self.job(purpose).map_err(failure)?;
        let run = self.run(&job, input, purpose).map_err(failure)?;
        let is_slow = Fault::of(&run, job.limits) == Some(Fault::Time);
        if is_slow && self.may_skip_cases && purpose == Purpose::Case {
            return Err(Failure::OverBudget);
        }
        self.printed(&job, input, run).map_err(failure)
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {}", self.role, self.path().display())
    }
}

/// Builds as many at once as there are jobs. Each keeps its own result.
pub(super) fn build(tools: &[&Tool]) {
    thread::scope(|scope| {
        for tool in tools {
            scope.spawn(|| tool.unbuilt());
        }
    });
}

/// Of a compiler's errors.
pub(crate) fn first_lines(errors: &str) -> String {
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
