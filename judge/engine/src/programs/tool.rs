//! One of a problem's own programs. It is built once, and run warm where that gives the same.

use std::path::{Path, PathBuf, absolute};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;
use std::{fmt, thread};

use anyhow::{Error, Result, anyhow, bail};
use gridjudge_formats::{Fault, Role};
use gridjudge_languages::errors::{self, MISSING_FILE, OUT_OF_MEMORY, UNCAUGHT, says};
use gridjudge_languages::{Builder, Built, Language, Program, Submission, Variant, Warm, WarmRun};
use gridjudge_runner::{Exit, Job, Run, megabytes};

use crate::data::Data;
use crate::error::ProblemError;
use crate::failure::fault_of;
use crate::notes;
use crate::problem::Purpose;
use crate::worker::with_hash_seed;

/// The most bytes of a generated input or of an answer.
pub(crate) const MOST_OUTPUT_BYTES: usize = 64 << 20;
pub(crate) const IO_ADVICE: &str =
    "If it uses named files in place of the standard streams, add --io NAME or --io IN,OUT.";
/// On a candidate, it gets this long more than three times its slowest run.
const CANDIDATE_TIME: Duration = Duration::from_millis(500);
/// Where testcase-ac keeps `testlib.h`.
pub(super) const TESTLIB: &str = "third_party/testlib";

pub(crate) struct Tool {
    pub(crate) role: Role,
    pub(crate) submission: Submission,
    file_name: String,
    /// Before the builder, whose folder the warm processes are in.
    state: Mutex<State>,
    program: OnceLock<Result<Box<Program>, Unbuilt>>,
    reads_clock: OnceLock<bool>,
    hooked: OnceLock<Option<Job>>,
    audited: OnceLock<Result<Option<Job>, String>>,
    /// Whether a run of its hooked build ran out of time while the machine was busy.
    pub(crate) was_starved: AtomicBool,
    pub(crate) builder: Builder,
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
    pub(super) fn new(role: Role, submission: Submission, builder: Builder) -> Self {
        Self {
            role,
            submission,
            file_name: builder.source().file_name().unwrap_or_default().display().to_string(),
            state: Mutex::default(),
            program: OnceLock::new(),
            reads_clock: OnceLock::new(),
            hooked: OnceLock::new(),
            audited: OnceLock::new(),
            was_starved: AtomicBool::new(false),
            builder,
        }
    }

    pub(crate) fn path(&self) -> &Path {
        self.builder.source()
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    pub(crate) fn language(&self) -> Language {
        self.builder.language().expect("a tool has a language")
    }

    /// A Python generator is given its seed in place of the time.
    pub(crate) fn reads_clock(&self) -> bool {
        *self.reads_clock.get_or_init(|| !self.language().is_python() && self.builder.reads_clock())
    }

    pub(crate) fn uses_testlib(&self) -> bool {
        self.program()
            .is_ok_and(|program| program.uses.iter().any(|path| path.ends_with("testlib.h")))
    }

    /// Its source, and every other file that it is known to be made of.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let mut files = self.program().map(|program| program.uses.clone()).unwrap_or_default();
        files.extend(absolute(self.path()));
        files
    }

    /// A build in which its reads or draws can be seen and changed, if it uses testlib and allows that.
    pub(crate) fn hooked(&self) -> Option<&Job> {
        let build = || self.builder.variant(Variant::Hooked).ok().flatten();
        self.hooked.get_or_init(|| self.uses_testlib().then(build).flatten()).as_ref()
    }

    /// A build with the sanitizers and under the other standard, if it is C or C++ and they are installed.
    pub(crate) fn audited(&self) -> Result<Option<&Job>> {
        let built = self.audited.get_or_init(|| {
            self.builder.variant(Variant::Audited).map_err(|error| format!("{error:#}"))
        });
        built
            .as_ref()
            .map(Option::as_ref)
            .map_err(|error| anyhow!("{self} cannot be built again: {error}"))
    }

    pub(crate) fn program(&self) -> Result<&Program> {
        self.built().as_deref().map_err(|unbuilt| anyhow!(unbuilt.clone()))
    }

    /// Builds it, and says why that failed if it did.
    pub(crate) fn unbuilt(&self) -> Option<&Unbuilt> {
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
                if let Some(hint) = notes::of_compiler(&words).filter(|_| self.builder.is_confined()) {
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
    pub(crate) fn job(&self, purpose: Purpose) -> Result<Job> {
        let mut job =
            with_hash_seed(Job { output: MOST_OUTPUT_BYTES, ..self.program()?.job.clone() }, 0);
        if purpose == Purpose::Candidate {
            job.limits.time = job.limits.time.min(CANDIDATE_TIME + 3 * self.state().slowest);
        }
        Ok(job)
    }

    pub(crate) fn run_fresh(&self, job: &Job, input: &Data) -> Result<Run> {
        let run = self.program()?.run(job, input)?;
        if run.time <= job.limits.time {
            let mut state = self.state();
            state.slowest = state.slowest.max(run.time);
        }
        Ok(run)
    }

    /// Runs its own job on an input, warm if it can.
    pub(crate) fn run(&self, job: &Job, input: &Data, purpose: Purpose) -> Result<Run> {
        self.run_warm_or_fresh(input, job, input, purpose)
    }

    /// A warm process gets the `request`, and a fresh one the job and its input.
    ///
    /// A warm run stands only if it ends well. In any language but Python, whose warm runs have real
    /// streams, the first is also compared with a fresh one.
    pub(super) fn run_warm_or_fresh(
        &self,
        request: &Data,
        job: &Job,
        input: &Data,
        purpose: Purpose,
    ) -> Result<Run> {
        let trust = self.state().trusts_warm.or(self.language().is_python().then_some(true));
        if purpose == Purpose::Report
            || trust == Some(false)
            || request.size() > Warm::MOST_INPUT_BYTES
        {
            return self.run_fresh(job, input);
        }
        let mut warm = self.state().idle.pop().unwrap_or_default();
        let warm_run =
            self.program()?.run_warm(&mut warm, &request.bytes()?, 0, job.limits.time / 4)?;
        self.state().idle.push(warm);
        if trust == Some(true) {
            match warm_run {
                WarmRun::Printed(output) => {
                    return Ok(Run { stdout: output.stdout, ..Run::default() });
                }
                WarmRun::Crashed if purpose == Purpose::Candidate => {
                    return Ok(Run { exit: Exit::FAILURE, ..Run::default() });
                }
                _ => {}
            }
        }

        let run = self.run_fresh(job, input)?;
        let is_alike = match warm_run {
            WarmRun::Printed(output) => run.succeeded() && output.stdout == run.stdout,
            WarmRun::Crashed => !run.succeeded(),
            WarmRun::Unsure => return Ok(run),
            WarmRun::Unusable => false,
        };
        let mut state = self.state();
        state.trusts_warm = Some(is_alike && state.trusts_warm != Some(false));
        Ok(run)
    }

    /// Whether its runtime reported one of these errors. It may also only quote such words from what
    /// it was `given`, but its own trace names its own file.
    fn reports(&self, marks: &[&str], run: &Run, given: &[u8]) -> bool {
        let is_given =
            |words: &str| given.windows(words.len()).any(|part| part == words.as_bytes());
        let names_itself = || run.stderr.contains(&self.file_name) && !is_given(&self.file_name);
        marks
            .iter()
            .any(|mark| run.stderr.contains(mark) && (!is_given(mark.trim()) || names_itself()))
    }

    /// Whether it left an uncaught error. `given` is what a judged program printed for it.
    pub(crate) fn has_crashed(&self, run: &Run, given: &[u8]) -> bool {
        self.reports(UNCAUGHT, run, given)
    }

    /// Fails unless a run kept its limits and chose its own status, which may be any.
    pub(crate) fn ensure_ended(
        &self,
        job: &Job,
        input: &Data,
        run: &Run,
        given: &[u8],
    ) -> Result<()> {
        let Job { limits, .. } = job;
        let keeps_limits =
            !run.overflowed && run.time <= limits.time && run.memory <= limits.memory;
        let has_error = if run.succeeded() {
            self.has_crashed(run, given)
        } else {
            self.reports(OUT_OF_MEMORY, run, given)
        };
        if !keeps_limits || run.exit.signal().is_some() || has_error {
            bail!(self.error(job, input, run));
        }
        Ok(())
    }

    /// What a run printed, if it ended well.
    pub(crate) fn printed(&self, job: &Job, input: &Data, run: Run) -> Result<Vec<u8>> {
        self.ensure_ended(job, input, &run, &[])?;
        if !run.succeeded() {
            bail!(self.error(job, input, &run));
        }
        Ok(run.stdout)
    }

    /// What it prints in a fresh process, which must end well.
    pub(crate) fn output_on(&self, input: &Data) -> Result<Vec<u8>> {
        let job = self.job(Purpose::Report)?;
        self.printed(&job, input, self.run_fresh(&job, input)?)
    }

    /// For a run that ended well, but did this.
    pub(crate) fn misreport(&self, input: &Data, deed: &str) -> Error {
        ProblemError::on(input, format!("{self} {deed}")).into()
    }

    /// What went wrong in a run.
    pub(crate) fn error(&self, job: &Job, input: &Data, run: &Run) -> Error {
        let mut message = match fault_of(run, job.limits) {
            Some(Fault::Time) => format!("{self} took over {} s", job.limits.time.as_secs_f64()),
            Some(Fault::Memory) => {
                format!("{self} ran out of its {} MB", megabytes(job.limits.memory))
            }
            Some(Fault::Output) => {
                format!("{self} printed more than the limit of {} MiB", MOST_OUTPUT_BYTES >> 20)
            }
            Some(_) => format!("{self} ended with {}", run.exit.failure().unwrap_or_default()),
            None if says(&run.stderr, UNCAUGHT) => {
                format!("{self} left an uncaught error on standard error")
            }
            None => format!("{self} ended with status 0"),
        };
        let words = errors::summary(&run.stderr);
        if !words.is_empty() && !run.overflowed {
            message = format!("{message}:\n{words}");
        }
        if self.role == Role::Reference && says(&run.stderr, MISSING_FILE) {
            message = format!("{message}\n{IO_ADVICE}");
        }
        if let Some(hint) = notes::of_run(run).filter(|_| job.access.is_some()) {
            message = format!("{message}\n{}", hint.text);
        }
        // A generator's input is what it printed.
        match self.role {
            Role::Generator | Role::Single if run.stdout.is_empty() || run.overflowed => {
                ProblemError { message, input: None }
            }
            Role::Generator | Role::Single => ProblemError::on(&run.stdout.clone().into(), message),
            _ => ProblemError::on(input, message),
        }
        .into()
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {}", self.role, self.path().display())
    }
}

/// Builds as many at once as there are jobs. Each keeps its own result.
pub(crate) fn build<'a>(tools: impl IntoIterator<Item = &'a Tool>) {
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

fn lacks_testlib(errors: &str) -> bool {
    errors.lines().any(|line| line.contains("testlib.h") && line.contains("fatal error"))
}
