//! `gridjudge judge`

mod excerpt;
mod json;
mod text;

use anyhow::Result;
use gridjudge_harness::Problem;
use gridjudge_judge::{
    Language, Options, Outcome, Report, Saved, Submission, defer_interrupts, judge, save,
};

use crate::arguments::{CaseOptions, Judge, RunOptions};
use crate::progress::Progress;
use crate::{Status, output};
pub(crate) use json::Note;

/// A report, and what the command line adds to it.
pub(crate) struct Verdict {
    pub(crate) problem: &'static Problem,
    pub(crate) seed: u64,
    pub(crate) has_tests: bool,
    pub(crate) report: Report,
    pub(crate) saved: Option<Saved>,
    /// A command that gives this verdict again.
    pub(crate) replay: Option<String>,
}

impl Verdict {
    pub(crate) fn new(problem: &'static Problem, cases: &CaseOptions, report: Report) -> Self {
        let (seed, has_tests) = (cases.seed, cases.tests.is_some());
        Self { problem, seed, has_tests, report, saved: None, replay: None }
    }
}

pub(crate) fn run(arguments: &Judge) -> Result<Status> {
    let Judge { problem, source, command, cases, .. } = arguments;
    let mut options = options(cases, &arguments.run)?;
    options.seconds = arguments.seconds;
    let submission =
        source.clone().map_or_else(|| Submission::Command(command.clone()), Submission::Source);
    let report = defer_interrupts(|| {
        let progress = Progress::new();
        judge(problem, &submission, &options, &|activity| progress.count(activity))
    })?;

    let saved = match (&arguments.save, &report.outcome) {
        (Some(folder), Outcome::Failed(found)) => save(folder, problem, &found.smallest).map(Some),
        _ => Ok(None),
    };
    // A counterexample that cannot be saved is still printed.
    let verdict = Verdict {
        saved: saved.as_ref().ok().cloned().flatten(),
        ..Verdict::new(problem, cases, report)
    };
    if cases.json {
        output::print_json(&verdict.json())?;
    } else {
        output::print_styled(&verdict.to_string())?;
    }
    saved?;
    Ok(if matches!(verdict.report.outcome, Outcome::Accepted) {
        Status::Fine
    } else {
        Status::Finding
    })
}

pub(crate) fn options(cases: &CaseOptions, run: &RunOptions) -> Result<Options> {
    let mut options = Options::default();
    (options.seed, options.cases, options.tests) = (cases.seed, cases.cases, cases.read_tests()?);
    (options.time_limit, options.memory_limit, options.jobs) =
        (run.time_limit, run.memory_limit, run.jobs.map(usize::from));
    (options.explaining, options.shrinking) = (run.explain_seconds, run.shrink_seconds);
    options.language = Language::ALL
        .iter()
        .copied()
        .find(|language| run.language.as_deref() == Some(language.name()));
    Ok(options)
}
