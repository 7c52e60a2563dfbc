//! Naming the known mistake that a program answers like.

use std::time::Instant;

use anyhow::Result;
use gridjudge_differential::{accepts, first_difference};

use super::probe::{Observation, Prober};
use crate::problem::Mistake;
use crate::{Failure, Fault, Note, NoteKind};

/// Fewer inputs than these, on which both are wrong and on which both are right, prove too little.
const LEAST_FAILING: usize = 12;
const LEAST_SEEN: usize = 60;
/// So many inputs on which a candidate is wrong are looked for, among so many random ones.
const WANTED_FAILING: usize = 60;
const SEARCHED: u64 = 4000;
/// A failure on an input this long may need size, so larger ones are searched too.
const LARGE_BYTES: usize = 200;

pub(super) fn name(prober: &mut Prober<'_, '_>, failure: &Failure) -> Result<Option<Note>> {
    let problem = prober.problem;
    let matches =
        |mistake: &Mistake, seen: &Observation| match ((mistake.output)(&seen.input), &seen.output)
        {
            (Some(theirs), Some(ours)) => first_difference(&theirs, ours).is_none(),
            (theirs, ours) => theirs.is_none() && ours.is_none(),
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
    for mistake in &problem.lore().mistakes {
        if !prober.is_before(start + budget) {
            return Ok(None);
        }
        candidates.extend(seen.iter().all(|seen| matches(mistake, seen)).then_some(mistake));
    }
    if candidates.is_empty() {
        return Ok(None);
    }

    // Inputs on which a candidate is wrong can refute it. More random ones can show another bug.
    let is_telling = |input: &String| {
        let Ok(right) = problem.solve(input) else { return false };
        let mut outputs = candidates.iter().filter_map(|mistake| (mistake.output)(input));
        outputs.any(|output| !accepts(problem.core(), input, &right, &output))
    };
    let mut inputs = Vec::new();
    let end = start + budget * 2 / 3;
    if failure.input.len() > LARGE_BYTES {
        inputs.extend(
            problem
                .larger_than(&failure.input)
                .take_while(|_| prober.is_before(end))
                .filter(is_telling)
                .take(2 * LEAST_FAILING),
        );
    }
    let wanted = inputs.len() + WANTED_FAILING;
    for _ in 0..SEARCHED / 100 {
        let missing = wanted - inputs.len();
        if missing == 0 || !prober.is_before(end) {
            break;
        }
        inputs.extend(prober.fresh_inputs(100).into_iter().filter(is_telling).take(missing));
    }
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
        "On all {failing} failing inputs that were tried, it answers like a solution {}.{elsewhere}",
        mistake.about
    );
    Ok(Some(NoteKind::Mistake.note(text)))
}
