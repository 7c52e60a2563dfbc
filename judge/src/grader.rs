//! Judging many programs on cases that are made once.

use anyhow::Result;
use gridjudge_differential::{Oracle, Stage};

use crate::build::Submission;
use crate::cases;
use crate::judged::Judged;
use crate::options::{Options, Progress};
use crate::report::Report;
use crate::session::{GRADING, Session, keeping_input};

/// Judges many programs on cases that are made once, and counts the cases that each one passes.
pub struct Grader<'a> {
    judged: Judged<'a>,
    oracle: Oracle<'a>,
    options: Options,
    stages: Vec<Stage<'a>>,
}

impl<'a> Grader<'a> {
    /// How many small random cases there are by default.
    pub const DEFAULT_CASES: u64 = 1500;

    /// Makes the cases. Unless their number is given, it stops making random ones after the time that
    /// the problem gives them.
    ///
    /// # Errors
    ///
    /// A test is bad, or one of the problem's own parts fails.
    pub fn new(judged: Judged<'a>, options: &Options, progress: Progress<'_>) -> Result<Self> {
        let problem = judged.problem;
        let time = options.cases.is_none().then_some(problem.profile().random_time);
        // Every program gets the same cases, however slow it is.
        let cases = options.cases.or(Some(Self::DEFAULT_CASES));
        let options = Options { cases, seconds: None, ..options.clone() };
        let oracle = cases::oracle(problem, &options)?;
        progress("compiling");
        let stages = cases::stages(oracle, &options).map_err(keeping_input)?;
        let stages = cases::held(stages, options.jobs, time, progress).map_err(keeping_input)?;
        Ok(Self { judged, oracle, options, stages })
    }

    /// How many small random cases were made.
    pub fn random_cases(&self) -> u64 {
        let is_random = |stage: &&Stage<'_>| stage.kind.is_random() && !stage.kind.is_large();
        self.stages.iter().filter(is_random).map(|stage| stage.len).sum()
    }

    /// Runs every case, but gives up on a size of case after two broken limits.
    ///
    /// # Errors
    ///
    /// There is no verdict.
    pub fn grade(&self, submission: &Submission, progress: Progress<'_>) -> Result<Report> {
        let session = Session {
            judged: self.judged,
            oracle: self.oracle,
            options: &self.options,
            pace: GRADING,
            progress,
        };
        session.run(submission, Some(&self.stages))
    }
}
