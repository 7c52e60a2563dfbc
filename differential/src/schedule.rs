//! The one order of cases that checking, judging, grading and exporting share.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::case::{Case, Origin};
use crate::problem::{AnyProblem, Reader, Sides};
use crate::recipe::Recipe;
use crate::solver::Purpose;
use crate::stage::{Stage, StageKind};

/// So many small random cases come before the first full-size ones, to keep most failures small.
const FIRST_RANDOM: u64 = 300;
/// No program is started for a case past the contest's sides, so there can be at least so many.
const LEAST_PAST_CONTEST: u64 = 24;
/// In a run that is longer than the default, one random case in this many is large.
const LARGE_EVERY: u64 = 200;

/// Which cases a run tries, and in what order. The same options always give the same cases.
#[derive(Clone)]
pub struct Schedule<'a> {
    problem: &'a dyn AnyProblem,
    seed: u64,
    tests: Arc<[Case]>,
    random: u64,
    is_past_contest: bool,
}

impl<'a> Schedule<'a> {
    /// The default cases, all of them legal for the contest.
    pub fn new(problem: &'a dyn AnyProblem, seed: u64) -> Self {
        let random = problem.profile().random_cases;
        Self { problem, seed, tests: Arc::default(), random, is_past_contest: false }
    }

    /// Sets the number of small random cases. Below the default, the large ones fall in proportion.
    #[must_use]
    pub fn with_random_cases(self, random: u64) -> Self {
        Self { random, ..self }
    }

    /// Sets that number if one was asked for. If not, a run that has a limit on time gets as many
    /// as there is time for.
    #[must_use]
    pub fn with_length(self, random: Option<u64>, is_timed: bool) -> Self {
        let usual = if is_timed { u64::MAX } else { self.random };
        self.with_random_cases(random.unwrap_or(usual))
    }

    /// Sets the user's tests, which follow the problem's own stored cases.
    #[must_use]
    pub fn with_tests(self, tests: impl Into<Arc<[Case]>>) -> Self {
        Self { tests: tests.into(), ..self }
    }

    /// Allows longer sides than the statement does, if the solvers take those.
    #[must_use]
    pub fn past_contest(self) -> Self {
        Self { is_past_contest: true, ..self }
    }

    /// The problem.
    pub fn problem(&self) -> &'a dyn AnyProblem {
        self.problem
    }

    /// The stages in order. Extra cases come last, so they never delay what a default run finds.
    ///
    /// # Errors
    ///
    /// The problem's shapes cannot be had.
    pub fn stages(&self) -> Result<Vec<Stage<'a>>> {
        let profile = self.problem.profile();
        let has_random = self.problem.random_recipe(self.seed, 0).is_some();
        let random = if has_random { self.random } else { 0 };
        let usual = random.min(profile.random_cases);
        let first = usual.min(FIRST_RANDOM);

        let names: Arc<[String]> = self.problem.shapes()?.into();
        let shapes = names.len() as u64;
        let early = shapes.min(profile.early_shapes);
        let small_shapes = self.problem.small_shapes(self.seed);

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

        let generated = |kind, indices: Range<u64>| {
            let schedule = self.clone();
            let names = Arc::clone(&names);
            Stage::new(kind, indices.end - indices.start, move |place| {
                let recipe = schedule.recipe(kind, indices.start + place, &names);
                schedule.problem.generate(&recipe, Purpose::Case)
            })
        };
        let problem = self.problem;
        let mut stages = vec![
            self.stored(),
            generated(StageKind::Random, 0..first),
            Stage::new(StageKind::SmallShapes, small_shapes.len() as u64, move |place| {
                problem.generate(&small_shapes[place as usize], Purpose::Case)
            }),
            generated(StageKind::Shapes, 0..early),
            generated(StageKind::Random, first..usual),
            generated(StageKind::Shapes, early..shapes),
            generated(StageKind::Large, 0..large),
            generated(StageKind::PastContest, 0..past_contest),
            generated(StageKind::Extra, usual..random),
        ];
        stages.retain(|stage| stage.len > 0);
        Ok(stages)
    }

    /// The cases of the stages that pass this test, in order.
    ///
    /// # Errors
    ///
    /// As [`stages`](Self::stages).
    pub fn cases(
        &self,
        is_wanted: fn(StageKind) -> bool,
    ) -> Result<impl Iterator<Item = Result<Case>> + use<'a>> {
        let stages = self.stages()?.into_iter().filter(move |stage| is_wanted(stage.kind));
        Ok(stages.flat_map(Stage::into_cases))
    }

    pub(crate) fn stored(&self) -> Stage<'a> {
        let problem = self.problem;
        let examples = problem.examples();
        let tests = Arc::clone(&self.tests);
        let reader = if self.is_past_contest { Reader::Reference } else { Reader::Contestant };
        Stage::new(StageKind::Stored, examples.len + tests.len() as u64, move |place| {
            let mut case = match place.checked_sub(examples.len) {
                None => Arc::unwrap_or_clone(examples.case(place)?),
                Some(place) => tests[place as usize].clone(),
            };
            if let Origin::Fixed(path) | Origin::Test(path) = &case.origin {
                let input = problem.normalized(&case.input, reader);
                case.input = input.with_context(|| path.display().to_string())?.into_owned();
            }
            Ok(case)
        })
    }

    fn recipe(&self, kind: StageKind, index: u64, shapes: &[String]) -> Recipe {
        match (kind, self.problem.profile().sides) {
            (StageKind::Shapes, _) => Recipe::named(&shapes[index as usize], self.seed),
            (StageKind::Large, Some(sides)) => self.large(sides, index, false),
            (StageKind::PastContest, Some(sides)) => self.large(sides, index, true),
            (StageKind::Extra, Some(sides)) if index.is_multiple_of(LARGE_EVERY) => {
                let count = index / LARGE_EVERY;
                self.large(
                    sides,
                    sides.large_cases + count,
                    self.goes_past(sides) && count % 2 == 1,
                )
            }
            _ => self.problem.random_recipe(self.seed, index).expect("the stage is not empty"),
        }
    }

    fn large(&self, sides: Sides, index: u64, is_past_contest: bool) -> Recipe {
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

    fn goes_past(&self, sides: Sides) -> bool {
        self.is_past_contest && sides.past_contest > sides.full
    }
}
