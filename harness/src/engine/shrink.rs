//! The shrinking loop: a problem proposes, and what is legal and still fails is kept.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use crate::panics::caught;
use crate::{Problem, Recipe};

/// How many tiny random inputs are tried once proposals are stuck, to get out of a local minimum.
const FRESH_STARTS: u64 = 1500;
/// Their longest side.
const FRESH_SIDE: u32 = 5;

/// An input this short is better shrunk by editing it than by trying shapes.
const SMALL_BYTES: usize = 200;

type Test<'a> = &'a mut dyn FnMut(&str) -> ControlFlow<(), bool>;

/// The smallest legal input found for which `still_fails` says `Continue(true)`, or `input` itself.
/// `Break` ends the search early, which is how a caller sets a budget.
///
/// Smaller means shorter, then earlier in byte order: so lower numbers, grass and empty cells.
pub fn shrink(
    problem: &'static Problem,
    input: &str,
    mut still_fails: impl FnMut(&str) -> ControlFlow<(), bool>,
) -> String {
    let best = input.to_owned();
    let mut trial =
        Trial { problem, best, test: &mut still_fails, tried: HashSet::new(), over: false };
    trial.propose_until_stuck();
    for index in 0..FRESH_STARTS {
        let recipe = Recipe::nth_random(problem, 0, index);
        if recipe.side() <= FRESH_SIDE && !trial.is_over() {
            let fresh = recipe.build();
            if fresh.len() < trial.best.len() && trial.offer(fresh) {
                trial.propose_until_stuck();
            }
        }
    }
    trial.best
}

/// The recipe with the shortest input found that still fails, among all shapes at smaller sides.
/// Cutting rows out of a maze or a corridor mostly breaks it, so this comes before [`shrink`].
pub fn shrink_recipe(
    recipe: Recipe,
    mut still_fails: impl FnMut(&str) -> ControlFlow<(), bool>,
) -> Recipe {
    let problem = recipe.problem();
    let (mut best, mut best_bytes) = (recipe, recipe.build().len());
    for shape in recipe.shape().into_iter().chain(problem.shapes) {
        let (mut low, mut high) = (*problem.sides.start(), best.side());
        let mut known_to_fail = recipe.shape().is_some_and(|own| own.name == shape.name);
        while low < high && best_bytes > SMALL_BYTES {
            // One run rules out a shape that passes. Otherwise climb: small cases are quick.
            let side = if known_to_fail { low.midpoint(high).min(2 * low) } else { high - 1 };
            let candidate = Recipe::new(problem, Some(shape), recipe.seed()).with_side(side);
            let input = candidate.build();
            match still_fails(&input) {
                ControlFlow::Continue(true) => {
                    (high, known_to_fail) = (side, true);
                    if input.len() < best_bytes {
                        (best, best_bytes) = (candidate, input.len());
                    }
                }
                ControlFlow::Continue(false) => low = side + 1,
                ControlFlow::Break(()) => return best,
            }
        }
    }
    best
}

/// What a problem offers its proposals to.
pub(crate) struct Trial<'a> {
    problem: &'static Problem,
    best: String,
    test: Test<'a>,
    tried: HashSet<u64>,
    over: bool,
}

impl Trial<'_> {
    /// Returns whether the candidate became the best input.
    pub(crate) fn offer(&mut self, candidate: String) -> bool {
        let mut hasher = DefaultHasher::new();
        candidate.hash(&mut hasher);
        let (problem, text) = (self.problem, candidate.as_str());
        if self.over
            || (text.len(), text) >= (self.best.len(), &self.best)
            || !self.tried.insert(hasher.finish())
            || caught(|| problem.validate(text)).is_err()
        {
            return false;
        }
        let verdict = (self.test)(text);
        self.over = verdict.is_break();
        let fails = verdict == ControlFlow::Continue(true);
        if fails {
            self.best = candidate;
        }
        fails
    }

    /// Whether the budget is spent, so that building more candidates would be wasted.
    pub(crate) fn is_over(&self) -> bool {
        self.over
    }

    fn propose_until_stuck(&mut self) {
        while !self.over {
            let before = self.best.clone();
            (self.problem.propose)(&before, self);
            if self.best == before {
                break;
            }
        }
    }
}
