//! Naming the known mistake that a program answers like.

use std::time::Instant;

use crate::note::{Note, NoteKind};
use crate::problem::{Judged, Purpose};
use anyhow::Result;
use gridjudge_differential::{Mistake, Recipe};
use gridjudge_formats::Comparison;

use super::experiments::{Experiments, Observation, legal_case};
use crate::failure::FailedRun;
use gridjudge_formats::Fault;

/// Fewer inputs than these, on which both are wrong and on which both are right, prove too little.
const LEAST_FAILING: usize = 12;
const LEAST_SEEN: usize = 60;
/// So many inputs on which a candidate is wrong are looked for, among so many random ones.
const WANTED_FAILING: usize = 60;
const SEARCHED: u64 = 4000;
/// A failure on an input this long may need size, so larger ones are searched too.
const LARGE_BYTES: usize = 200;

pub(super) fn name(
    experiments: &mut Experiments<'_, '_>,
    failure: &FailedRun,
) -> Result<Option<Note>> {
    let problem = experiments.problem;
    let matches =
        |mistake: &Mistake, seen: &Observation| match (mistake.output(&seen.input), &seen.output) {
            (Ok(theirs), Some(ours)) => Comparison::default().accepts(&theirs, ours),
            (theirs, ours) => theirs.is_err() && ours.is_none(),
        };
    if failure.fault != Fault::WrongAnswer {
        return Ok(None);
    }
    let input = failure.input_text().into_owned();
    let expected = failure.answer_text().into_owned();
    let first = Observation {
        input,
        expected,
        output: Some(failure.run.text().into_owned()),
        failed: true,
    };
    // The failures go first, since they rule out most mistakes at once.
    let mut seen: Vec<&Observation> = experiments.seen.iter().chain([&first]).collect();
    seen.sort_by_key(|seen| (!seen.failed, seen.input.len()));
    let start = Instant::now();
    let budget = experiments.time_left() / 2;
    let mut candidates: Vec<&Mistake> = Vec::new();
    for mistake in problem.pitfalls().mistakes {
        if !experiments.is_before(start + budget) {
            return Ok(None);
        }
        if seen.iter().all(|seen| matches(mistake, seen)) {
            candidates.push(mistake);
        }
    }
    if candidates.is_empty() {
        return Ok(None);
    }

    // Inputs on which a candidate is wrong can refute it. More random ones can show another bug.
    let is_telling = |input: &String| {
        let data = input.as_str().into();
        let Ok(Some(right)) = problem.answer(&data, Purpose::Candidate) else { return false };
        let mut outputs = candidates.iter().filter_map(|mistake| mistake.output(input).ok());
        outputs.any(|output| !failure.case.rule.accepts(&data, &right, output.as_bytes()))
    };
    let mut inputs = Vec::new();
    let end = start + budget * 2 / 3;
    if failure.input().len() > LARGE_BYTES {
        inputs.extend(
            larger_inputs(problem, &failure.input_text())
                .take_while(|_| experiments.is_before(end))
                .filter(is_telling)
                .take(2 * LEAST_FAILING),
        );
    }
    let wanted = inputs.len() + WANTED_FAILING;
    for _ in 0..SEARCHED / 100 {
        let missing = wanted - inputs.len();
        if missing == 0 || !experiments.is_before(end) {
            break;
        }
        inputs.extend(experiments.new_inputs(100).into_iter().filter(is_telling).take(missing));
    }
    inputs.extend(experiments.new_inputs(200));
    let new = experiments.observe(inputs)?;
    candidates.retain(|mistake| new.iter().all(|seen| matches(mistake, seen)));

    let failing = experiments.seen.iter().filter(|seen| seen.failed).count();
    let [mistake] = &candidates[..] else { return Ok(None) };
    if failing < LEAST_FAILING || experiments.seen.len() < LEAST_SEEN {
        return Ok(None);
    }
    let elsewhere = match experiments.seen.len() - failing {
        0 => String::new(),
        passing => format!(" Both are right on the other {passing}."),
    };
    let text = format!(
        "On all {failing} failing inputs that were tried, it answers like a solution {}.{elsewhere}",
        mistake.about
    );
    Ok(Some(NoteKind::Mistake.note(text)))
}

/// Every shape, at sides from a little larger than this input's upward.
fn larger_inputs(problem: &dyn Judged, input: &str) -> impl Iterator<Item = String> {
    let full = problem.profile().sides.map_or(0, |sides| sides.full);
    let own = input.lines().count() as u32;
    let mut recipes = Vec::new();
    for side in (1..=8).map(|step| (own + own * step / 6).min(full)) {
        for name in problem.shapes() {
            recipes.push(Recipe::named(&name, side.into()).with_side(side));
        }
    }
    recipes.into_iter().filter_map(move |recipe| legal_case(problem, &recipe)?.input.text().ok())
}
