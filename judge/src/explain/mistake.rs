//! Naming the known mistake that a program answers like.

use std::time::Instant;

use anyhow::Result;
use gridjudge_harness::{Mistake, Problem, Recipe, first_difference};

use super::probe::{Observation, Prober};
use crate::{Failure, Fault, Note, NoteKind};

/// Fewer inputs than these, on which both are wrong and on which both are right, prove too little.
const LEAST_FAILING: usize = 12;
const LEAST_SEEN: usize = 60;
/// So many inputs on which a candidate is wrong are looked for, among so many random ones.
const WANTED_FAILING: usize = 60;
const SEARCHED: u64 = 4000;
/// A failure on an input this long may need size, so shapes are searched too.
const LARGE_BYTES: usize = 200;

pub(super) fn name(prober: &mut Prober<'_, '_>, failure: &Failure) -> Result<Option<Note>> {
    let problem = prober.problem;
    let matches =
        |mistake: &Mistake, seen: &Observation| match (mistake.output(&seen.input), &seen.output) {
            (Ok(theirs), Some(ours)) => first_difference(&theirs, ours).is_none(),
            (theirs, ours) => theirs.is_err() && ours.is_none(),
        };
    if failure.fault != Fault::WrongAnswer {
        return Ok(None);
    }
    let (input, expected) = (failure.input.clone(), failure.expected.clone());
    let first =
        Observation { input, expected, output: Some(failure.run.stdout.clone()), failed: true };
    // The failures go first, since they rule out most mistakes at once.
    let mut seen: Vec<&Observation> = prober.seen.iter().chain([&first]).collect();
    seen.sort_by_key(|seen| (!seen.failed, seen.input.len()));
    let start = Instant::now();
    let budget = prober.time_left() / 2;
    let mut candidates: Vec<&Mistake> = Vec::new();
    for mistake in problem.mistakes {
        if start.elapsed() > budget {
            return Ok(None);
        }
        candidates.extend(seen.iter().all(|seen| matches(mistake, seen)).then_some(mistake));
    }
    if candidates.is_empty() {
        return Ok(None);
    }

    // Inputs on which a candidate is wrong can refute it. More random ones can show another bug.
    let is_telling = |input: &String| {
        let right = problem.solve(input);
        candidates
            .iter()
            .any(|mistake| mistake.output(input).is_ok_and(|output| Ok(output) != right))
    };
    let mut inputs = Vec::new();
    let mut has_time = |_: &String| start.elapsed() < budget * 2 / 3;
    if failure.input.len() > LARGE_BYTES {
        inputs.extend(
            larger_inputs(problem, failure)
                .take_while(&mut has_time)
                .filter(is_telling)
                .take(2 * LEAST_FAILING),
        );
    }
    let random = (0..SEARCHED / 100).flat_map(|_| prober.fresh_inputs(100));
    inputs.extend(random.take_while(&mut has_time).filter(is_telling).take(WANTED_FAILING));
    inputs.extend(prober.fresh_inputs(200));
    let new = prober.observe(inputs)?;
    candidates.retain(|mistake| new.iter().all(|seen| matches(mistake, seen)));

    let failing = prober.seen.iter().filter(|seen| seen.failed).count();
    let ([mistake], true) =
        (&candidates[..], failing >= LEAST_FAILING && prober.seen.len() >= LEAST_SEEN)
    else {
        return Ok(None);
    };
    let elsewhere = match prober.seen.len() - failing {
        0 => String::new(),
        passing => format!(" Both are right on the other {passing}."),
    };
    let text = format!(
        "On all {failing} failing inputs it answers like a solution {}.{elsewhere}",
        mistake.about
    );
    Ok(Some(NoteKind::Mistake.note(text)))
}

/// Every shape, at sides from a little over the failing input's upward.
fn larger_inputs(problem: &'static Problem, failure: &Failure) -> impl Iterator<Item = String> {
    let side = failure.input.lines().count() as u32;
    let sides = (1..=8).map(move |step| (side + side * step / 6).min(problem.full_side()));
    sides.flat_map(move |side| {
        problem
            .shapes
            .iter()
            .map(move |shape| Recipe::shaped(problem, shape, side.into()).with_side(side).build())
    })
}
