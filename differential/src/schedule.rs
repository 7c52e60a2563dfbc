//! The cases of one run of a declared problem.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::case::Case;
use crate::declared::Problem;
use crate::order::{Order, Reach};
use crate::stage::{Stage, StageKind};

/// Which cases a run tries, and in what order. The same options always give the same cases.
#[derive(Clone)]
pub struct Schedule<'a> {
    pub(crate) problem: &'a Problem,
    order: Order,
    tests: Arc<[Case]>,
}

impl<'a> Schedule<'a> {
    /// The default cases, all of them legal for the contest.
    pub fn new(problem: &'a Problem, seed: u64) -> Self {
        Self { problem, order: Order::usual(problem, seed), tests: Arc::default() }
    }

    /// Sets the number of small random cases. Below the default, the large ones fall in proportion.
    #[must_use]
    pub fn with_random_cases(self, random_cases: u64) -> Self {
        Self { order: Order { random_cases, ..self.order }, ..self }
    }

    /// Sets the user's own cases, which follow the problem's stored ones.
    #[must_use]
    pub fn with_tests(self, tests: impl Into<Arc<[Case]>>) -> Self {
        Self { tests: tests.into(), ..self }
    }

    /// Allows longer sides than the statement does, if the solvers take those.
    #[must_use]
    pub fn past_contest(self) -> Self {
        Self { order: Order { reach: Reach::PastContest, ..self.order }, ..self }
    }

    /// The stages in order.
    pub fn stages(&self) -> Vec<Stage<'a, Case>> {
        let (problem, reach) = (self.problem, self.order.reach);
        let added = Stage::of(StageKind::Added, Arc::clone(&self.tests)).map(move |case: Case| {
            let legality =
                if reach == Reach::Contest { problem.validate(&case.input) } else { Ok(()) };
            let input = legality.and_then(|()| problem.reprint(&case.input));
            Ok(Case { input: input.with_context(|| case.origin.to_string())?, ..case })
        });
        let generated = self
            .order
            .stages(problem)
            .into_iter()
            .map(|stage| stage.map(|recipe| problem.try_case(&recipe)));
        [Stage::of(StageKind::Stored, problem.examples()), added]
            .into_iter()
            .chain(generated)
            .collect()
    }

    /// The cases of the stages that pass this test, in order.
    pub fn cases(
        &self,
        is_wanted: fn(StageKind) -> bool,
    ) -> impl Iterator<Item = Result<Case>> + use<'a> {
        self.stages()
            .into_iter()
            .filter(move |stage| is_wanted(stage.kind))
            .flat_map(Stage::into_cases)
    }
}
