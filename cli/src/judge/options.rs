//! From flags to the judge's options, and back.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gridjudge_judge::{Cache, Language, Options, Submission};

use crate::arguments::{CaseOptions, Judging, RunOptions};
use crate::output;

/// The defaults, with the user's cache of builds.
pub(crate) fn cached_options() -> Options {
    let chosen = env::var_os("GRIDJUDGE_CACHE").filter(|folder| !folder.is_empty());
    let folder = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("gridjudge")));
    let cache = folder.context("there is no cache folder").and_then(|folder| Cache::open(&folder));
    let warn = |error: &_| {
        output::warning(&format!("{error:#}; set GRIDJUDGE_CACHE to a folder of your own"))
    };
    let mut options = Options::default();
    options.cache = cache.inspect_err(warn).ok();
    options
}

pub(crate) fn case_options(cases: &CaseOptions) -> Result<Options> {
    let mut options = cached_options();
    (options.seed, options.cases, options.tests) = (cases.seed, cases.cases, cases.read_tests()?);
    Ok(options)
}

pub(crate) fn options(cases: &CaseOptions, run: &RunOptions) -> Result<Options> {
    let mut options = case_options(cases)?;
    (options.time_limit, options.memory_limit, options.jobs) =
        (run.time_limit, run.memory_limit, run.jobs.map(usize::from));
    (options.explaining, options.shrinking) = (run.explain_seconds, run.shrink_seconds);
    options.comparison.spacing = run.compare.unwrap_or_default();
    options.comparison.ignores_case = run.ignore_case;
    options.files = run.io.clone();
    let is_chosen = |language: &Language| run.language.as_deref() == Some(language.name());
    options.language = Language::ALL.iter().copied().find(is_chosen);
    Ok(options)
}

impl Judging {
    pub(super) fn options(&self) -> Result<Options> {
        let mut options = options(&self.cases, &self.run)?;
        options.seconds = self.seconds;
        Ok(options)
    }

    pub(super) fn submission(&self) -> Submission {
        self.source
            .clone()
            .map_or_else(|| Submission::Command(self.command.clone()), Submission::Source)
    }
}

impl RunOptions {
    /// Those of these flags that can change a verdict, each after a space.
    pub(crate) fn limit_flags(&self) -> String {
        let flags = [
            self.language.as_ref().map(|name| format!(" --language {name}")),
            self.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())),
            self.memory_limit.map(|limit| format!(" --memory-limit {limit}")),
            self.compare.map(|rule| format!(" --compare {rule}")),
            self.ignore_case.then(|| " --ignore-case".into()),
            self.io
                .as_ref()
                .map(|files| format!(" --io={}", crate::replay::word(&files.to_string()))),
        ];
        flags.into_iter().flatten().collect()
    }
}
