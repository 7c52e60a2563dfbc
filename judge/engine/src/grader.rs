//! Judging many programs on cases that are made once.

use anyhow::Result;
use gridjudge_formats::{Objective, Visibility};
use gridjudge_languages::Submission;

use crate::error::keeping_input;
use crate::options::{Options, Progress};
use crate::problem::Judged;
use crate::report::Report;
use crate::scorecard::Scorecard;
use crate::session::{Mode, Session};
use crate::suite::{Suite, Unit};

/// Judges many programs on cases that are made once, and counts the cases that each one passes.
pub struct Grader<'a> {
    problem: &'a dyn Judged,
    options: Options,
    suite: Suite<'a>,
}

impl<'a> Grader<'a> {
    /// How many small random cases there are by default.
    pub const DEFAULT_CASES: u64 = 1500;

    /// Makes the cases. Unless their number is given, it stops making random ones after the time that
    /// the problem gives them.
    pub fn new(problem: &'a dyn Judged, options: &Options, progress: Progress<'_>) -> Result<Self> {
        let time = options.cases.is_none().then_some(problem.terms().random_time);
        // Every program gets the same cases, however slow it is.
        let cases = options.cases.or(Some(Self::DEFAULT_CASES));
        let options = Options { cases, seconds: None, ..options.clone() };
        progress("compiling");
        let suite = Suite::new(problem, &options)
            .and_then(|suite| suite.held(options.jobs, time, progress));
        Ok(Self { problem, options, suite: suite.map_err(keeping_input)? })
    }

    /// How many small random cases were made.
    pub fn random_cases(&self) -> u64 {
        let small = self
            .suite
            .stages
            .iter()
            .filter(|stage| stage.kind.is_random() && !stage.kind.is_large());
        small.map(|stage| stage.len).sum()
    }

    /// What its reports count.
    pub fn unit(&self) -> Unit {
        self.suite.unit()
    }

    /// The groups of a problem that gives a score, as for a program that gets none.
    pub fn blank_scorecard(&self) -> Result<Option<Scorecard>> {
        let groups = &self.suite.groups;
        let blank = Scorecard::new(&groups.result(None)?, groups.objective);
        Ok((groups.objective != Objective::Pass).then_some(blank))
    }

    /// It is secret if any of its cases is.
    pub fn visibility(&self) -> Visibility {
        self.suite.visibility()
    }

    /// Runs every official test, or each that a score needs. It gives up on any other size of case after two broken limits.
    pub fn grade(&self, submission: &Submission, progress: Progress<'_>) -> Result<Report> {
        Session { problem: self.problem, options: &self.options, mode: Mode::Grade, progress }
            .run(submission, Some(&self.suite))
    }
}
