//! A problem as the judge sees it: the core's view, and what only running programs needs.

use std::path::Path;

use anyhow::Result;
use gridjudge_differential::{AnyProblem, Limits, Problem};

use crate::executor::Interactor;
use crate::language::{self, Language};
use crate::options::Options;
use crate::package::Package;

/// A problem that programs are judged on. It is made from a `Problem` or a [`Package`].
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub(crate) problem: &'a dyn AnyProblem,
    package: Option<&'a Package>,
}

impl<'a> From<&'a Problem> for Judged<'a> {
    fn from(problem: &'a Problem) -> Self {
        Self { problem, package: None }
    }
}

impl<'a> From<&'a Package> for Judged<'a> {
    fn from(package: &'a Package) -> Self {
        Self { problem: package, package: Some(package) }
    }
}

impl<'a> Judged<'a> {
    pub(crate) fn limits(self, language: Option<Language>, options: &Options) -> Result<Limits> {
        // A contest package has no allowances.
        let usual = language::limits(
            language.filter(|_| !self.is_contest()),
            self.problem.profile().limits,
        );
        let time = match (options.time_limit, self.package) {
            (Some(time), _) => time,
            (None, Some(package)) => package.time_limit(language)?,
            (None, None) => usual.time,
        };
        Ok(Limits {
            time,
            memory: options.memory_limit.map_or(usual.memory, |megabytes| megabytes << 20),
        })
    }

    pub(crate) fn is_contest(self) -> bool {
        self.package.is_some_and(Package::is_contest)
    }

    pub(crate) fn output_limit(self) -> usize {
        self.package.map_or(0, Package::output_limit)
    }

    pub(crate) fn language_of(self, source: &Path) -> Option<Language> {
        self.package.and_then(|package| package.language_of(source)).or(Language::of_source(source))
    }

    pub(crate) fn interactor(self) -> Option<&'a dyn Interactor> {
        self.package?.interactor()
    }
}
