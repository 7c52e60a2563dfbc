//! `gridjudge judge` and `gridjudge stress`

mod excerpt;
mod json;
mod options;
mod stress;
mod text;

use std::path::Path;

use anyhow::Result;
use gridjudge_harness::Problem;
use gridjudge_judge::{Failure, Outcome, Report, Saved, defer_interrupts, judge, save};

use crate::arguments::{CaseOptions, Judge};
use crate::lookup::Named;
use crate::progress::Progress;
use crate::{Status, folder, output};
pub(crate) use json::Note;
pub(crate) use options::{cached_options, case_options, options};
pub(crate) use stress::stress;

/// A report, and what the command line adds to it.
pub(crate) struct Verdict {
    /// The problem's name, or its folder.
    name: String,
    built_in: Option<&'static Problem>,
    /// How many generators take each seed in turn.
    turns: u64,
    /// Whether the seeds are consecutive, and there are no other cases than those and the tests.
    is_stress: bool,
    seed: u64,
    has_tests: bool,
    report: Report,
    saved: Option<Saved>,
    /// A command that gives this verdict again.
    pub(crate) replay: Option<String>,
}

pub(crate) fn run(arguments: &Judge) -> Result<Status> {
    let Judge { problem, lookup, judging } = arguments;
    let (named, options) = (lookup.find(problem)?, judging.options()?);
    let problem = match &named {
        Named::BuiltIn(problem) => problem,
        Named::Folder(path) => {
            let command = format!("judge {}", folder::word(path));
            return stress::of_programs(Some(&named), &command, judging, &options, || {
                folder::open(path, &options)
            });
        }
    };
    let report = defer_interrupts(|| {
        let progress = Progress::new();
        judge(problem, &judging.submission(), &options, &|activity| progress.count(activity))
    })?;
    let mut verdict = Verdict::new(Some(&named), &judging.cases, report);
    let saved =
        verdict.save(judging.save.as_deref(), |folder, failure| save(folder, problem, failure));
    verdict.print(judging.cases.json, saved)
}

impl Verdict {
    /// With no problem, it is a stress test's.
    pub(crate) fn new(problem: Option<&Named>, cases: &CaseOptions, report: Report) -> Self {
        let (name, built_in) = match problem {
            Some(&Named::BuiltIn(problem)) => (problem.name.into(), Some(problem)),
            Some(Named::Folder(path)) => (path.display().to_string(), None),
            None => ("stress".into(), None),
        };
        let (is_stress, seed, has_tests) = (problem.is_none(), cases.seed, cases.tests.is_some());
        Self {
            name,
            built_in,
            turns: 1,
            is_stress,
            seed,
            has_tests,
            report,
            saved: None,
            replay: None,
        }
    }

    fn save(
        &mut self,
        folder: Option<&Path>,
        save: impl FnOnce(&Path, &Failure) -> Result<Saved>,
    ) -> Result<()> {
        if let (Some(folder), Outcome::Failed(found)) = (folder, &self.report.outcome) {
            self.saved = Some(save(folder, &found.smallest)?);
        }
        Ok(())
    }

    /// A counterexample that could not be saved is still printed.
    fn print(&self, as_json: bool, saved: Result<()>) -> Result<Status> {
        if as_json {
            output::print_json(&self.json())?;
        } else {
            output::print_styled(&self.to_string())?;
        }
        saved?;
        Ok(if matches!(self.report.outcome, Outcome::Accepted) {
            Status::Fine
        } else {
            Status::Finding
        })
    }
}
