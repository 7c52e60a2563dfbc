//! The shrinking loop: edits are offered, and what is legal and still fails is kept.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow::{self, Break, Continue};

use super::case::Origin;
use super::edits;
use super::panics::caught;
use super::problem::Problem;
use super::recipe::Recipe;

/// How many random cases are looked through for a smaller start, to get out of a local minimum.
const FRESH_STARTS: u64 = 1500;
/// The longest side of such a start.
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
    Shrinker::new(problem, input, &mut still_fails).run(None)
}

/// Shrinks a case's recipe if it has one, and then its text. Returns the smallest failing case that
/// can be named, and the smallest input. `still_fails` is as for [`shrink`].
pub fn shrink_case(
    problem: &'static Problem,
    mut origin: Origin,
    input: &str,
    mut still_fails: impl FnMut(&str) -> ControlFlow<(), bool>,
) -> (Origin, String) {
    let (mut input, mut source) = (input.to_owned(), None);
    if let Origin::Generated(recipe) = &mut origin {
        *recipe = shrink_recipe(*recipe, &mut still_fails);
        input = recipe.build();
        let is_from_bytes = recipe.shape().is_none() && problem.edit.is_none();
        source = is_from_bytes.then(|| (recipe.bytes(), recipe.side()));
    } else if let Origin::Fuzzer(bytes) = &origin {
        source = Some((bytes.clone(), problem.medium_side));
    }
    (origin, Shrinker::new(problem, &input, &mut still_fails).run(source))
}

/// The recipe with the shortest input found that still fails: the same one or a shape, at a smaller
/// side. Cutting rows out of a maze or a corridor mostly breaks it, so this comes before [`shrink`].
pub fn shrink_recipe(
    recipe: Recipe,
    mut still_fails: impl FnMut(&str) -> ControlFlow<(), bool>,
) -> Recipe {
    let problem = recipe.problem();
    let (mut best, mut best_bytes) = (recipe, recipe.build().len());
    let shapes = problem.shapes.iter().map(|shape| Recipe::shaped(problem, shape, recipe.seed()));
    for (index, family) in std::iter::once(recipe).chain(shapes).enumerate() {
        let (mut low, mut high) = (*problem.sides.start(), best.side());
        let mut known_to_fail = index == 0;
        while low < high && best_bytes > SMALL_BYTES {
            // One run rules out a shape that passes. Otherwise climb: small cases are quick.
            let side = if known_to_fail { low.midpoint(high).min(2 * low) } else { high - 1 };
            let input = family.with_side(side).build();
            match still_fails(&input) {
                Continue(true) => {
                    (high, known_to_fail) = (side, true);
                    if input.len() < best_bytes {
                        (best, best_bytes) = (family.with_side(side), input.len());
                    }
                }
                Continue(false) => low = side + 1,
                Break(()) => return best,
            }
        }
    }
    best
}

/// What a problem's edits are offered to.
pub struct Shrinker<'a> {
    problem: &'static Problem,
    best: String,
    test: Test<'a>,
    tried: HashSet<u64>,
    over: bool,
    /// An input that breaks the statement's limits may shrink to others that the solvers take.
    keeps_contest: bool,
}

impl<'a> Shrinker<'a> {
    fn new(problem: &'static Problem, input: &str, test: Test<'a>) -> Self {
        let keeps_contest = caught("the validator", || problem.validate(input)).is_ok();
        Self {
            problem,
            best: input.to_owned(),
            test,
            tried: HashSet::new(),
            over: false,
            keeps_contest,
        }
    }

    /// Returns whether the candidate is smaller, legal and still fails, and so became the best.
    pub fn offer(&mut self, candidate: String) -> bool {
        let (problem, text) = (self.problem, candidate.as_str());
        if self.over || (text.len(), text) >= (self.best.len(), &self.best) {
            return false;
        }
        let mut hasher = DefaultHasher::new();
        candidate.hash(&mut hasher);
        if !self.tried.insert(hasher.finish()) {
            return false;
        }
        let is_legal = caught("the validator", || problem.validate(text)).is_ok();
        if !is_legal
            && (self.keeps_contest
                || caught(problem.solvers[0].name, || problem.solve(text)).is_err())
        {
            return false;
        }
        let verdict = (self.test)(text);
        self.over = verdict.is_break();
        let fails = verdict == Continue(true);
        if fails {
            (self.best, self.keeps_contest) = (candidate, is_legal);
        }
        fails
    }

    /// Whether the budget is spent, so that building more candidates would be wasted.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// `source` is the bytes and the side from which the generator made the input, if it did.
    fn run(mut self, source: Option<(Vec<u8>, u32)>) -> String {
        self.edit_until_stuck(source);
        for index in 0..FRESH_STARTS {
            let recipe = Recipe::nth_random(self.problem, 0, index);
            if recipe.side() <= FRESH_SIDE && !self.over {
                let fresh = recipe.build();
                if fresh.len() < self.best.len() && self.offer(fresh) {
                    self.edit_until_stuck(Some((recipe.bytes(), recipe.side())));
                }
            }
        }
        self.best
    }

    fn edit_until_stuck(&mut self, source: Option<(Vec<u8>, u32)>) {
        if let (None, Some((bytes, side))) = (self.problem.edit, source) {
            edits::of_bytes(self.problem.generate, bytes, side, self);
        }
        // Only a validator can tell whether edited text is legal.
        let generic = self.problem.validate.map(|_| edits::of_text as fn(&str, &mut Shrinker<'_>));
        let Some(edit) = self.problem.edit.or(generic) else { return };
        while !self.over {
            let before = self.best.clone();
            edit(&before, self);
            if self.best == before {
                break;
            }
        }
    }
}
