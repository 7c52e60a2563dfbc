//! Which cases a program gets, and in what order.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridjudge_harness::{Case, Problem, Recipe, first_difference};

use crate::arguments::HuntOptions;

/// Where the default count of random cases is cut short, for a command that is slow to start.
const PATIENCE: Duration = Duration::from_secs(30);
/// How many random cases may have any side up to the statement's limit.
const UNBOUNDED_CASES: u64 = 12;

/// A run of cases, which a deadline may cut short.
pub(super) struct Stage<'a> {
    pub(super) name: &'static str,
    pub(super) indices: Range<u64>,
    pub(super) case: Box<dyn Fn(u64) -> Case + Sync + 'a>,
    pub(super) deadline: Option<Instant>,
}

pub(super) struct Plan<'a> {
    problem: &'static Problem,
    hunt: &'a HuntOptions,
    stored: Vec<Case>,
    default_cases: u64,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        problem: &'static Problem,
        hunt: &'a HuntOptions,
        stored: Vec<Case>,
        default_cases: u64,
    ) -> Self {
        Self { problem, hunt, stored, default_cases }
    }

    /// A longer hunt comes last, so that it never delays what the default run would find.
    pub(super) fn stages(&self) -> [Stage<'_>; 5] {
        let (problem, seed, now) = (self.problem, self.hunt.seed, Instant::now());
        let all = self.hunt.random_cases(self.default_cases);
        let usual = all.min(self.default_cases);
        let random = move |index| Recipe::nth_random(problem, seed, index);
        let unbounded = move |index| random(index).with_side(problem.full_side()).into();
        let shape =
            move |index| Recipe::new(problem, problem.shapes.get(index as usize), seed).into();
        let stored = |index| self.stored[index as usize].clone();
        let random = move |index| random(index).into();
        let patience = self.hunt.cases.is_none().then_some(now + PATIENCE);
        let deadline = self.hunt.seconds.map(|seconds| now + seconds);
        [
            Stage::new("stored cases", 0..self.stored.len() as u64, stored, None),
            Stage::new("random cases", 0..usual, random, patience),
            Stage::new("full-size shapes", 0..problem.shapes.len() as u64, shape, None),
            Stage::new("random cases", 0..usual.min(UNBOUNDED_CASES), unbounded, None),
            Stage::new("random cases", usual..all, random, deadline),
        ]
    }
}

impl<'a> Stage<'a> {
    fn new(
        name: &'static str,
        indices: Range<u64>,
        case: impl Fn(u64) -> Case + Sync + 'a,
        deadline: Option<Instant>,
    ) -> Self {
        Self { name, indices, case: Box::new(case), deadline }
    }
}

/// The corpus, then the user's folder, spelled as the judge would. A test that is illegal or has a
/// wrong answer is an error here, since it would condemn a correct program.
pub(super) fn stored_cases(problem: &Problem, folder: Option<&Path>) -> Result<Vec<Case>> {
    let mut tests = folder.map_or(Ok(Vec::new()), Case::folder)?;
    for test in &mut tests {
        let origin = &test.origin;
        problem.validate(&test.input).with_context(|| origin.to_string())?;
        test.input = problem.reprint(&test.input)?;
        let (right, stored) = (problem.solve(&test.input)?, test.stored_output.as_deref());
        ensure!(
            stored.is_none_or(|stored| first_difference(&right, stored).is_none()),
            "{origin}: its .out file is not the right answer; `gridjudge solve {}` prints that",
            problem.name
        );
    }
    Ok([Case::corpus(problem), tests].concat())
}
