//! From flags to the judge's options, and back.

use std::path::PathBuf;

use anyhow::Result;
use gridjudge_engine::Options;
use gridjudge_formats::{LetterCase, Named, Tolerance};

use crate::arguments::{CaseOptions, RunOptions};
use crate::problem::Target;
use crate::replay;
use crate::sandbox::Authors;

pub(crate) fn set_cases(options: &mut Options, cases: &CaseOptions) -> Result<()> {
    options.seed = cases.seed;
    options.cases = cases.cases;
    options.tests = cases.find_tests()?.into();
    Ok(())
}

/// `private` has the files and folders that hold other people's work, or will hold answers or grades.
pub(crate) fn for_judging(
    target: &Target,
    cases: &CaseOptions,
    run: &RunOptions,
    authors: Authors,
    mut private: Vec<PathBuf>,
) -> Result<Options> {
    private.extend(cases.tests.clone());
    let mut options = target.options(run.jobs, authors, private)?;
    set_cases(&mut options, cases)?;
    options.language = run.language;
    options.time_limit = run.time_limit;
    options.memory_limit = run.memory_limit;
    options.comparison.spacing = run.compare.unwrap_or_default();
    options.comparison.case =
        if run.ignore_case { LetterCase::Ignored } else { LetterCase::Counts };
    options.comparison.tolerance = run.tolerance.map(Tolerance::Either);
    options.files = run.io.clone();
    options.explaining = run.explain_seconds;
    options.shrinking = run.shrink_seconds;
    Ok(options)
}

pub(crate) fn named(run: &RunOptions) -> Named {
    Named {
        checker: run.checker.clone(),
        style: run.checker_style.unwrap_or_default(),
        interactor: run.interactor.clone(),
    }
}

/// Those of the flags that can change a verdict, each after a space.
pub(crate) fn verdict_flags(run: &RunOptions) -> String {
    let flags = [
        run.language.map(|language| format!(" --language {language}")),
        Some(replay::flag("--entry", run.entry.as_deref())),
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
