//! The one order in which generated cases are tried. They follow a problem's stored ones.

use std::ops::Range;
use std::sync::Arc;

use crate::problem::{AnyProblem, Sides};
use crate::recipe::Recipe;
use crate::stage::{Stage, StageKind};

/// So many small random cases come before the first full-size ones, to keep most failures small.
const FIRST_RANDOM: u64 = 300;
/// There are at least so many cases past the contest's sides, where a run has those.
const LEAST_PAST_CONTEST: u64 = 24;
/// In a run that is longer than the default, one random case in this many is large.
const LARGE_EVERY: u64 = 200;

/// Which generated cases a run tries. The same values always give the same cases.
#[derive(Clone, Copy)]
pub struct Order {
    /// Which of the possible cases.
    pub seed: u64,
    /// How many small random cases. Below the default, the large ones fall in proportion.
    pub random_cases: u64,
    /// How long their sides get.
    pub reach: Reach,
}

/// How long the sides of a run's cases get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// As long as the statement allows.
    Contest,
    /// Longer, if the solvers take that.
    PastContest,
}

impl Order {
    /// The default cases, all of them legal for the contest.
    pub fn usual(problem: &dyn AnyProblem, seed: u64) -> Self {
        Self { seed, random_cases: problem.profile().random_cases, reach: Reach::Contest }
    }

    /// The stages in order. Extra cases come last, so they never delay what a default run finds.
    pub fn stages(self, problem: &dyn AnyProblem) -> Vec<Stage<'_, Recipe>> {
        let profile = problem.profile();
        let has_random = problem.random_recipe(self.seed, 0).is_some();
        let random = if has_random { self.random_cases } else { 0 };
        let usual = random.min(profile.random_cases);
        let first = usual.min(FIRST_RANDOM);

        let names: Arc<[String]> = problem.shapes().into();
        let shapes = names.len() as u64;
        let early = shapes.min(profile.early_shapes);

        // Only a problem that takes a side has these two.
        let mut large = 0;
        let mut past_contest = 0;
        if let Some(sides) = profile.sides {
            let share = |count: u64| (count * usual).div_ceil(profile.random_cases);
            large = share(sides.large_cases);
            if self.goes_past(sides) {
                past_contest = large.max(share(LEAST_PAST_CONTEST));
            }
        }

        let mut sweep = problem.sweep(self.seed);
        let every = profile.random_cases.checked_div(usual);
        sweep =
            every.map_or(Vec::new(), |every| sweep.into_iter().step_by(every as usize).collect());

        let generated = |kind, indices: Range<u64>| {
            let names = Arc::clone(&names);
            Stage::new(kind, indices.end - indices.start, move |place| {
                Ok(self.recipe(problem, kind, indices.start + place, &names))
            })
        };
        let mut stages = vec![
            generated(StageKind::Random, 0..first),
            Stage::of(StageKind::SmallShapes, problem.small_shapes(self.seed)),
            generated(StageKind::Shapes, 0..early),
            generated(StageKind::Random, first..usual),
            generated(StageKind::Shapes, early..shapes),
            Stage::of(StageKind::Large, sweep),
            generated(StageKind::Large, 0..large),
            generated(StageKind::PastContest, 0..past_contest),
            generated(StageKind::Extra, usual..random),
        ];
        stages.retain(|stage| stage.len > 0);
        stages
    }

    fn recipe(
        self,
        problem: &dyn AnyProblem,
        kind: StageKind,
        index: u64,
        shapes: &[String],
    ) -> Recipe {
        match (kind, problem.profile().sides) {
            (StageKind::Shapes, _) => Recipe::named(&shapes[index as usize], self.seed),
            (StageKind::Large, Some(sides)) => self.large(sides, index, Reach::Contest),
            (StageKind::PastContest, Some(sides)) => self.large(sides, index, Reach::PastContest),
            (StageKind::Extra, Some(sides)) if index.is_multiple_of(LARGE_EVERY) => {
                let count = index / LARGE_EVERY;
                let is_past = self.goes_past(sides) && count % 2 == 1;
                self.large(
                    sides,
                    sides.large_cases + count,
                    if is_past { Reach::PastContest } else { Reach::Contest },
                )
            }
            _ => problem.random_recipe(self.seed, index).expect("the stage is not empty"),
        }
    }

    fn large(self, sides: Sides, index: u64, reach: Reach) -> Recipe {
        let is_past_contest = reach == Reach::PastContest;
        // A stride near the golden section spreads any number of sides evenly.
        let between = |low: u32, high: u32| {
            let share = (index + self.seed % 997) * 618 % 1000;
            high - (u64::from(high - low) * share / 1000) as u32
        };
        let side = match (is_past_contest, index % 3) {
            (false, 2) => between(sides.medium, sides.full),
            (false, _) => sides.full - (index % 3 * (index % 4)) as u32 % sides.full,
            (true, 0) => sides.past_contest,
            (true, _) => between(sides.full + 1, sides.past_contest),
        };
        let seed = self.seed.rotate_left(32) ^ (2 * index + u64::from(is_past_contest));
        Recipe::large(seed).with_side(side)
    }

    fn goes_past(self, sides: Sides) -> bool {
        self.reach == Reach::PastContest && sides.past_contest > sides.full
    }
}
