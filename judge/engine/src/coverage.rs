//! Which cases a program was given, for saying what an AC rests on.

use std::collections::HashSet;

use gridjudge_differential::{Origin, Recipe, StageKind};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::case::{Case, Expected};
use crate::error::ProblemError;

/// Which cases a program was given.
#[derive(Debug, Default)]
pub struct Coverage {
    /// How many had an answer, and were run.
    pub answered: u64,
    /// How many of those were official tests.
    pub official: u64,
    /// How many were other files of the problem's own.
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
    /// How many more were not run for a fault of their generator's.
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
        match &case.expected {
            Expected::Defective(defect) => {
                self.defects += 1;
                self.defect.get_or_insert_with(|| defect.clone());
            }
            Expected::Computed | Expected::TooSlow => self.skipped += 1,
            Expected::ResourcesOnly => self.unanswered += 1,
            Expected::Official(_) | Expected::Claimed(_) | Expected::Reference(_) => {
                self.add_answered(kind, case)
            }
        }
    }

    fn add_answered(&mut self, kind: StageKind, case: &Case) {
        self.answered += 1;
        self.longest = self.longest.max(case.input.size());
        match &case.origin {
            _ if case.is_official() => self.official += 1,
            Origin::Fixed(_) => self.fixed += 1,
            Origin::Generated { recipe, .. } if kind.is_large() => self.large.push(recipe.clone()),
            Origin::Generated { .. } if kind == StageKind::SmallShapes => self.small_shapes += 1,
            Origin::Generated { recipe, .. } => {
                self.random += 1;
                self.hashes.extend(case.input.bytes().map(|bytes| xxh3_64(&bytes)));
                self.first_seed = Some(recipe.seed.min(self.first_seed.unwrap_or(u64::MAX)));
            }
            _ => {}
        }
    }
}
