//! A declared problem as the core sees it: its references, its rules and its ways to shrink.

use std::ops::ControlFlow::{self, Break, Continue};

use gridjudge_differential::{self as differential, Rules, Shrinker, shrink_choices, shrink_text};

use super::case::Origin;
use super::problem::{Generate, Problem};
use super::recipe::{Recipe, generated, nth_random};

/// How many random cases are looked through for a smaller start, to get out of a local minimum.
const FRESH_STARTS: u64 = 1500;
/// The longest side of such a start.
const FRESH_SIDE: u32 = 5;
/// An input this short is better shrunk by editing it than by trying shapes.
const SMALL_BYTES: usize = 200;

impl Rules for Problem {
    fn is_legal(&self, input: &str) -> bool {
        self.validate(input).is_ok()
    }

    fn is_answerable(&self, input: &str) -> bool {
        self.solve(input).is_ok()
    }
}

impl differential::Problem for Problem {
    fn references(&self) -> Vec<&dyn differential::Method> {
        self.references.iter().map(|reference| reference as _).collect()
    }

    fn is_also_right(&self, input: &str, expected: &str, actual: &str) -> bool {
        self.checker.is_some_and(|check| check(input, expected, actual))
    }

    fn simplify(&self, origin: &dyn differential::Origin, shrinker: &mut Shrinker<'_>) {
        simplify(self, origin.into(), shrinker);
    }

    fn cost(&self, input: &str) -> usize {
        (self.cost)(input)
    }
}

/// First smaller sides, then simpler choices and edits, and then tiny cases as fresh starts.
fn simplify(problem: &Problem, origin: Origin, shrinker: &mut Shrinker<'_>) {
    let drawn = match origin {
        Origin::Generated(recipe) => {
            let recipe = shrink_recipe(recipe, |input| shrinker.fails(input));
            shrinker.restart(Origin::Generated(recipe), recipe.build());
            let drawn = recipe.shape().is_none().then(|| recipe.drawn());
            drawn.map(|(generate, (bytes, _))| (generate, bytes, recipe.side()))
        }
        Origin::Fuzzer(bytes) => Some((problem.generate, bytes, problem.medium_side)),
        _ => None,
    };
    edit_until_stuck(problem, drawn, shrinker);
    for (seed, side) in (0..FRESH_STARTS).map(|index| nth_random(problem, 0, index)) {
        if side <= FRESH_SIDE && !shrinker.is_over() {
            let (bytes, fresh) = generated(problem.generate, seed, side);
            if fresh.len() < shrinker.best().len() && shrinker.offer(fresh) {
                edit_until_stuck(problem, Some((problem.generate, bytes, side)), shrinker);
            }
        }
    }
}

/// A generator, its bytes and its side.
type Drawn = (Generate, Vec<u8>, u32);

fn edit_until_stuck(problem: &Problem, drawn: Option<Drawn>, shrinker: &mut Shrinker<'_>) {
    if let (None, Some((generate, bytes, side))) = (problem.edit, drawn) {
        shrink_choices(&|source| generate(source, side), &bytes, shrinker);
    }
    let Some(edit) = problem.edit else {
        // Only a validator can tell whether edited text is legal.
        return problem.validate.map_or((), |_| shrink_text(shrinker));
    };
    while !shrinker.is_over() {
        let before = shrinker.best().to_owned();
        edit(&before, shrinker);
        if shrinker.best() == before {
            break;
        }
    }
}

/// The recipe with the shortest input found that still fails: the same one or a shape, at a smaller
/// side. Cutting rows out of a maze or a corridor mostly breaks it, so this comes before edits.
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
