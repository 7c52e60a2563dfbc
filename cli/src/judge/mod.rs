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
struct Verdict {
    problem: &'static Problem,
    seed: u64,
    has_tests: bool,
    report: Report,
    saved: Option<Saved>,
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
    let has_tests = cases.tests.is_some();
    let verdict = Verdict {
        problem,
        seed: cases.seed,
        has_tests,
        report,
        saved: saved.as_ref().ok().cloned().flatten(),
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
    options.explaining = run.explain_seconds;
    options.language = Language::ALL
        .iter()
        .copied()
        .find(|language| run.language.as_deref() == Some(language.name()));
    Ok(options)
}
