//! Counting what a hunt ran.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::AddAssign;

use serde::Serialize;

use crate::case::{Case, Origin};
use crate::error::ProblemError;
use crate::recipe::Recipe;
use crate::stage::StageKind;
use crate::subject::Verdict;

/// What a hunt ran.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Up to and including the first that failed.
    pub cases: u64,
    /// The cases of up to medium size.
    pub small: Count,
    /// The cases at or near full size.
    pub large: Count,
    /// How many of the cases that were run are the user's tests.
    pub tests: u64,
    /// How many of the cases that were run the oracle could not judge.
    pub skipped: u64,
    /// How many of the usual cases the observer left no time for.
    pub left_out: u64,
}

/// How many cases of one size were passed, run and planned.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Count {
    /// Of those that were run.
    pub passed: u64,
    /// It may be more than were planned.
    pub run: u64,
    /// Extra cases that only a limit on time ends are not planned.
    #[serde(rename = "total")]
    pub planned: u64,
}

/// Which cases a subject was given, for saying what an AC rests on.
#[derive(Debug, Default)]
pub struct Coverage {
    /// How many had an answer, and were run.
    pub answered: u64,
    /// How many of those were the problem's own files.
    pub fixed: u64,
    /// How many were small random ones.
    pub random: u64,
    /// The hashes of those inputs.
    pub hashes: HashSet<u64>,
    /// The lowest seed among them.
    pub first_seed: Option<u64>,
    /// How many were small shapes.
    pub small_shapes: u64,
    /// The full-size ones.
    pub large: Vec<Recipe>,
    /// The length of the longest input, in bytes.
    pub longest: usize,
    /// How many more had no answer, and so were not run.
    pub skipped: u64,
    /// How many more were not run for a defect.
    pub defects: u64,
    /// One of those defects.
    pub defect: Option<ProblemError>,
    /// How many more had no answer, and were run only for time, memory and crashes.
    pub unanswered: u64,
    /// How far they went in each size.
    pub bounds: Vec<Bound>,
}

/// One size of a problem's inputs, such as the length of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Bound {
    /// As the problem calls it.
    pub name: String,
    /// The greatest that is legal.
    pub limit: u64,
    /// The greatest that was tried.
    pub reached: u64,
}

impl Bound {
    /// Whether it stayed under half of its limit.
    pub fn is_far(&self) -> bool {
        self.reached < self.limit.div_ceil(2)
    }
}

impl Tally {
    /// How many cases were run.
    pub fn run(&self) -> u64 {
        self.small.run + self.large.run
    }

    /// How many of them passed.
    pub fn passed(&self) -> u64 {
        self.small.passed + self.large.passed
    }

    pub(crate) fn count(&mut self, kind: StageKind) -> &mut Count {
        if kind.is_large() { &mut self.large } else { &mut self.small }
    }

    pub(crate) fn record<Fault>(&mut self, kind: StageKind, case: &Case, verdict: &Verdict<Fault>) {
        self.count(kind).run += 1;
        self.count(kind).passed += u64::from(matches!(verdict, Verdict::Right));
        self.skipped += u64::from(matches!(verdict, Verdict::Unknown));
        self.tests += u64::from(case.origin.is_test());
    }
}

/// Adds what another has recorded.
impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        for (ours, theirs) in [(&mut self.small, other.small), (&mut self.large, other.large)] {
            ours.run += theirs.run;
            ours.passed += theirs.passed;
        }
        self.tests += other.tests;
        self.skipped += other.skipped;
    }
}

impl Coverage {
    /// Whether another case could raise a size.
    pub fn has_room(&self) -> bool {
        self.bounds.iter().any(|bound| bound.reached < bound.limit)
    }

    /// Counts the sizes of one case.
    pub fn reach(&mut self, sizes: &[u64]) {
        for (bound, &size) in self.bounds.iter_mut().zip(sizes) {
            bound.reached = bound.reached.max(size);
            bound.limit = bound.limit.max(size);
        }
    }

    /// Counts a case of this stage.
    pub fn add(&mut self, kind: StageKind, case: &Case) {
        if let Some(defect) = &case.defect {
            self.defects += 1;
            self.defect.get_or_insert_with(|| defect.clone());
            return;
        }
        if case.answer.is_none() {
            self.skipped += u64::from(!case.is_unanswerable);
            self.unanswered += u64::from(case.is_unanswerable);
            return;
        }
        self.answered += 1;
        self.longest = self.longest.max(case.input.len());
        match &case.origin {
            Origin::Fixed(_) => self.fixed += 1,
            Origin::Generated { recipe, .. } if kind.is_large() => self.large.push(recipe.clone()),
            Origin::Generated { .. } if kind == StageKind::SmallShapes => self.small_shapes += 1,
            Origin::Generated { recipe, .. } => {
                self.random += 1;
                self.hashes
                    .insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&case.input));
                self.first_seed = Some(recipe.seed.min(self.first_seed.unwrap_or(u64::MAX)));
            }
            _ => {}
        }
    }
}
