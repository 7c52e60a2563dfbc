//! From flags to the judge's options, and back.

use anyhow::Result;
use gridjudge_judge::Options;

use crate::arguments::{CaseOptions, RunOptions};
use crate::{cache, replay};

pub(crate) fn for_cases(cases: &CaseOptions, jobs: Option<u16>) -> Result<Options> {
    let mut options = Options::new(cache::open(), jobs.map(usize::from));
    options.seed = cases.seed;
    options.cases = cases.cases;
    options.tests = cases.read_tests()?.into();
    Ok(options)
}

pub(crate) fn for_judging(cases: &CaseOptions, run: &RunOptions) -> Result<Options> {
    let mut options = for_cases(cases, run.jobs)?;
    options.language = run.language;
    options.time_limit = run.time_limit;
    options.memory_limit = run.memory_limit;
    options.comparison.spacing = run.compare.unwrap_or_default();
    options.comparison.ignores_case = run.ignore_case;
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
        run.io.as_ref().map(|files| format!(" --io={}", replay::word(&files.to_string()))),
    ];
    flags.into_iter().flatten().collect()
}
