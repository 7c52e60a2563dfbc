//! The one order of cases that checking, judging and exporting share.

use std::ops::Range;
use std::sync::Arc;

use gridjudge_differential::{self as differential, StageKind};

use super::case::Case;
use super::problem::Problem;
use super::recipe::Recipe;

/// So many small random cases come before the first full-size ones, to keep most failures small.
const FIRST_RANDOM: u64 = 300;
/// So many shapes are tried then, so that an array that is too short shows early.
const EARLY_SHAPES: u64 = 2;
/// Shapes are also tried at this side, which a literal simulation can afford.
const SMALL_SIDE: u32 = 17;
/// No program is started for a case past the contest's sides, so there can be at least so many.
const LEAST_PAST_CONTEST: u64 = 24;
/// In a run that is longer than the default, one random case in this many is large.
const LARGE_EVERY: u64 = 200;

/// Which cases a run tries, and in what order. The same options always give the same cases.
#[derive(Clone, Debug)]
pub struct Schedule {
    problem: &'static Problem,
    seed: u64,
    stored: Vec<Case>,
    random: u64,
    past_contest: bool,
}

/// A run of cases of one kind.
#[derive(Clone, Debug)]
pub struct Stage<'a> {
    /// What they are.
    pub kind: StageKind,
    schedule: &'a Schedule,
    indices: Range<u64>,
}

impl Schedule {
    /// How many small random cases a run has by default.
    pub const DEFAULT_CASES: u64 = 6000;

    /// The default cases, all of them legal for the contest.
    pub fn new(problem: &'static Problem, seed: u64) -> Self {
        let stored = Case::corpus(problem);
        Self { problem, seed, stored, random: Self::DEFAULT_CASES, past_contest: false }
    }

    /// Sets the number of small random cases. Below the default, the large ones fall in proportion.
    #[must_use]
    pub fn with_random_cases(self, random: u64) -> Self {
        Self { random, ..self }
    }

    /// Adds tests after the corpus.
    #[must_use]
    pub fn with_tests(mut self, tests: Vec<Case>) -> Self {
        self.stored.extend(tests);
        self
    }

    /// Adds cases with longer sides than the statement allows, if the solvers take those.
    #[must_use]
    pub fn past_contest(self) -> Self {
        Self { past_contest: self.problem.stress_side > self.problem.full_side(), ..self }
    }

    /// The problem.
    pub fn problem(&self) -> &'static Problem {
        self.problem
    }

    /// Which random cases.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The stages in order. Extra cases come last, so they never delay what a default run finds.
    pub fn stages(&self) -> Vec<Stage<'_>> {
        let usual = self.random.min(Self::DEFAULT_CASES);
        let (first, shapes) = (usual.min(FIRST_RANDOM), self.problem.shapes.len() as u64);
        let early = shapes.min(EARLY_SHAPES);
        let share = |count: u64| (count * usual).div_ceil(Self::DEFAULT_CASES);
        let large = share(self.problem.large_cases);
        let past = if self.past_contest { large.max(share(LEAST_PAST_CONTEST)) } else { 0 };
        let stages = [
            (StageKind::Stored, 0..self.stored.len() as u64),
            (StageKind::Random, 0..first),
            (StageKind::SmallShapes, 0..shapes),
            (StageKind::Shapes, 0..early),
            (StageKind::Random, first..usual),
            (StageKind::Shapes, early..shapes),
            (StageKind::Large, 0..large),
            (StageKind::PastContest, 0..past),
            (StageKind::Extra, usual..self.random),
        ];
        let stages = stages.into_iter().filter(|(_, indices)| !indices.is_empty());
        stages.map(|(kind, indices)| Stage { kind, schedule: self, indices }).collect()
    }

    /// The stages, for the core to hunt through.
    #[doc(hidden)]
    pub fn plan(&self) -> Vec<differential::Stage<'static>> {
        let shared = Arc::new(self.clone());
        let stage = |stage: Stage<'_>| {
            let (schedule, kind, first) = (Arc::clone(&shared), stage.kind, stage.indices.start);
            let case = move |place| Ok(Arc::new(schedule.case(kind, first + place).into()));
            differential::Stage::new(kind, stage.remaining(), case)
        };
        self.stages().into_iter().map(stage).collect()
    }

    /// Every case in order, each made as it is asked for.
    pub fn cases(&self) -> impl Iterator<Item = Case> {
        self.stages().into_iter().flatten()
    }

    fn case(&self, kind: StageKind, index: u64) -> Case {
        let Self { problem, seed, .. } = *self;
        let shape = || Recipe::shaped(problem, &problem.shapes[index as usize], seed);
        let large = |index: u64, past_contest: bool| {
            let (medium, full) = (problem.medium_side, problem.full_side());
            // A stride near the golden section spreads any number of sides evenly.
            let between = |low: u32, high: u32| {
                let share = (index + seed % 997) * 618 % 1000;
                high - (u64::from(high - low) * share / 1000) as u32
            };
            let side = match (past_contest, index % 3) {
                (false, 2) => between(medium, full),
                (false, _) => full - (index % 3 * (index % 4)) as u32 % full,
                (true, 0) => problem.stress_side,
                (true, _) => between(full + 1, problem.stress_side),
            };
            let own_seed = seed.rotate_left(32) ^ (2 * index + u64::from(past_contest));
            Recipe::large(problem, own_seed).with_side(side)
        };
        Case::from(match kind {
            StageKind::Stored => return self.stored[index as usize].clone(),
            StageKind::SmallShapes => shape().with_side(SMALL_SIDE.min(problem.full_side())),
            StageKind::Shapes => shape(),
            StageKind::Large => large(index, false),
            StageKind::PastContest => large(index, true),
            StageKind::Extra if index.is_multiple_of(LARGE_EVERY) => {
                let count = index / LARGE_EVERY;
                large(problem.large_cases + count, self.past_contest && count % 2 == 1)
            }
            _ => Recipe::nth_random(problem, seed, index),
        })
    }
}

impl Stage<'_> {
    /// How many cases are left.
    pub fn remaining(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    /// The case so many places on, which must be under [`remaining`](Self::remaining).
    pub fn get(&self, offset: u64) -> Case {
        self.schedule.case(self.kind, self.indices.start + offset)
    }
}

impl Iterator for Stage<'_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        self.indices.next().map(|index| self.schedule.case(self.kind, index))
    }
}
