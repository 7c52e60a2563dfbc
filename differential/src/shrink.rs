//! The order in which the ways of shrinking are tried.
//!
//! ```text
//! find a shorter case that fails too: at a smaller side, or else from further seeds
//! lower the choices of the generator that made it
//! edit its text
//! where there are sides, start again from each tiny case that fails
//! ```

use std::time::{Duration, Instant};

use crate::case::{Case, Origin};
use crate::problem::{AnyProblem, Edits};
use crate::recipe::Recipe;
use crate::shrinker::{Shrinker, Test, Way, shrink_choices, shrink_text};

/// An input this short is better shrunk by editing it than by trying shapes.
const SMALL_BYTES: usize = 200;
/// So many further seeds are tried where nothing else can shrink.
const SEEDS: u64 = 3000;
/// Before a long input is edited, a shorter one is looked for among so many, for so long.
const STARTING_SEEDS: u64 = 400;
const STARTING_TIME: Duration = Duration::from_millis(1500);
/// So many random cases are looked through for a tiny one, to get out of a local minimum.
const RESTARTS: u64 = 1500;
const RESTART_SIDE: u32 = 5;
/// So many random cases show how an input is divided into lines.
const LAYOUT_SAMPLES: u64 = 40;

/// Gives `fails` ever smaller legal inputs, until there are none or `is_over` says so.
pub(crate) fn shrink(
    problem: &dyn AnyProblem,
    case: &Case,
    fails: Test<'_>,
    is_over: &dyn Fn() -> bool,
) -> Vec<Way> {
    let sides = problem.profile().sides;
    let is_legal = |input: &str| problem.is_legal(input);
    let is_answerable = |input: &str| problem.is_answerable(input);
    let mut shrinker = Shrinker::new(case, &is_legal, &is_answerable, fails, is_over);
    if case.input.is_empty() {
        return Vec::new();
    }
    match sides {
        Some(sides) => {
            let shapes = problem.shapes();
            try_smaller_sides(problem, sides.least, &shapes, &mut shrinker);
            simplify(problem, &shrinker.origin().clone(), &mut shrinker);
            restart_from_tiny_cases(problem, &mut shrinker);
        }
        None => {
            try_smaller_sides(problem, 1, &[], &mut shrinker);
            let is_long = shrinker.best().len() > problem.profile().short_bytes;
            let has_edits = !matches!(problem.edits(), Edits::None);
            if !has_edits && problem.record(&case.origin).is_none() {
                try_further_seeds(problem, SEEDS, None, &mut shrinker);
            } else if is_long {
                try_further_seeds(problem, STARTING_SEEDS, Some(STARTING_TIME), &mut shrinker);
            }
            simplify(problem, &shrinker.origin().clone(), &mut shrinker);
        }
    }
    shrinker.into_ways()
}

/// `origin` is where the shrinker's best input came from.
fn simplify(problem: &dyn AnyProblem, origin: &Origin, shrinker: &mut Shrinker<'_>) {
    if shrinker.is_over() {
        return;
    }
    let edits = problem.edits();
    if let Edits::Own(edit) = edits {
        let mut before = String::new();
        while shrinker.best() != before && !shrinker.is_over() {
            before = shrinker.best().to_owned();
            edit(&before, shrinker);
        }
        return;
    }
    // A generator that does not repeat itself has made another input this time.
    if let Some(recording) = problem.record(origin)
        && recording.input == shrinker.best()
    {
        shrinker.uses(Way::Choices);
        shrink_choices(recording, shrinker);
    }
    if let Edits::Generic = edits {
        shrinker.uses(Way::Validator);
        shrink_text(shrinker, || samples(problem));
    }
}

fn samples(problem: &dyn AnyProblem) -> Vec<String> {
    let recipes = (0..LAYOUT_SAMPLES).map_while(|index| problem.random_recipe(0, index));
    let cases = recipes.filter_map(|recipe| problem.candidate(&recipe));
    let mut inputs: Vec<String> = cases.map(|case| case.input).collect();
    inputs.extend(problem.stored_samples().into_iter().take(LAYOUT_SAMPLES as usize));
    inputs.retain(|input| !input.is_empty());
    inputs
}

/// Tries the same recipe, and then each shape, at smaller sides. Cutting rows out of a maze or a
/// corridor mostly breaks it, so this comes before edits.
fn try_smaller_sides(
    problem: &dyn AnyProblem,
    least: u32,
    shapes: &[String],
    shrinker: &mut Shrinker<'_>,
) {
    let Some(own) = shrinker.origin().recipe().cloned() else { return };
    let shapes = shapes.iter().map(|name| Recipe::named(name, own.seed));
    for (index, family) in [own.clone()].into_iter().chain(shapes).enumerate() {
        let mut low = least;
        let mut high = shrinker.origin().recipe().and_then(|best| best.side).unwrap_or(low);
        let mut is_known_to_fail = index == 0;
        while low < high && shrinker.best().len() > SMALL_BYTES && !shrinker.is_over() {
            // One run rules out a shape that passes. Otherwise climb, since small cases are quick.
            let side = if is_known_to_fail { low.midpoint(high).min(2 * low) } else { high - 1 };
            let case = problem.candidate(&family.with_side(side));
            if case.is_some_and(|case| shrinker.try_case(case)) {
                high = side;
                is_known_to_fail = true;
            } else {
                low = side + 1;
            }
        }
    }
}

/// With no limit on time, this is the only way that there is.
fn try_further_seeds(
    problem: &dyn AnyProblem,
    count: u64,
    time: Option<Duration>,
    shrinker: &mut Shrinker<'_>,
) {
    let first = shrinker.origin().recipe().map_or(0, |recipe| recipe.seed);
    let start = Instant::now();
    for recipe in (0..count).map_while(|index| problem.random_recipe(first, index)) {
        if time.is_none() {
            shrinker.uses(Way::Seeds);
        }
        if shrinker.is_over() || time.is_some_and(|time| start.elapsed() > time) {
            break;
        }
        if let Some(case) = problem.candidate(&recipe)
            && case.input.len() < shrinker.best().len()
            && shrinker.is_legal(&case.input)
            && shrinker.try_case(case)
        {
            shrinker.uses(Way::Seeds);
        }
    }
}

fn restart_from_tiny_cases(problem: &dyn AnyProblem, shrinker: &mut Shrinker<'_>) {
    let recipes = (0..RESTARTS).map_while(|index| problem.random_recipe(0, index));
    for recipe in recipes.filter(|recipe| recipe.side <= Some(RESTART_SIDE)) {
        if shrinker.is_over() {
            break;
        }
        if let Some(case) = problem.candidate(&recipe)
            && case.input.len() < shrinker.best().len()
            && shrinker.offer(case.input)
        {
            simplify(problem, &case.origin, shrinker);
        }
    }
}
