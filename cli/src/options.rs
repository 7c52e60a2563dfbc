//! From flags to the judge's options, and back.

use std::path::PathBuf;

use anyhow::Result;
use gridjudge_differential::{LetterCase, Tolerance};
use gridjudge_judge::Options;

use crate::arguments::{CaseOptions, RunOptions};
use crate::problem::Target;
use crate::replay;

pub(crate) fn set_cases(options: &mut Options, cases: &CaseOptions) -> Result<()> {
    options.seed = cases.seed;
    options.cases = cases.cases;
    options.tests = cases.read_tests()?.into();
    Ok(())
}

/// `outputs` are the files and folders in which the command leaves answers or grades.
pub(crate) fn for_judging(
    target: &Target,
    cases: &CaseOptions,
    run: &RunOptions,
    is_grading: bool,
    outputs: &[&Option<PathBuf>],
) -> Result<Options> {
    let private = outputs.iter().copied().chain([&cases.tests]).flatten().cloned().collect();
    let mut options = target.options(run.jobs, is_grading, private)?;
    set_cases(&mut options, cases)?;
    options.language = run.language;
    options.time_limit = run.time_limit;
    options.memory_limit = run.memory_limit;
    options.comparison.spacing = run.compare.unwrap_or_default();
    options.comparison.case =
        if run.ignore_case { LetterCase::Ignored } else { LetterCase::Counts };
    options.comparison.tolerance = run.tolerance.map(Tolerance::Either);
    options.checker = run.checker.clone();
    options.style = run.checker_style.unwrap_or_default();
    options.interactor = run.interactor.clone();
    options.files = run.io.clone();
    options.explaining = run.explain_seconds;
    options.shrinking = run.shrink_seconds;
    Ok(options)
}

/// Those of the flags that can change a verdict, each after a space.
pub(crate) fn verdict_flags(run: &RunOptions) -> String {
    let flags = [
        run.language.map(|language| format!(" --language {language}")),
        run.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())),
        run.memory_limit.map(|limit| format!(" --memory-limit {limit}")),
        run.compare.map(|rule| format!(" --compare {rule}")),
        run.ignore_case.then(|| " --ignore-case".into()),
        run.tolerance.map(|tolerance| format!(" --tolerance {tolerance:e}")),
        Some(replay::flag("--checker", run.checker.as_deref())),
        run.checker_style.map(|style| format!(" --checker-style {style}")),
        Some(replay::flag("--interactor", run.interactor.as_deref())),
        run.io.as_ref().map(|files| format!(" --io={}", replay::word(&files.to_string()))),
    ];
    flags.into_iter().flatten().collect()
}
