//! What a verdict on a package rests on, and how far its counterexample can be relied on.

use anyhow::{Result, bail, ensure};
use gridjudge_differential::{Family, Recipe, Way, fits_screen};
use gridjudge_formats::{Owner, Role};

use super::inputs;
use crate::case::Case;
use crate::coverage::{Bound, Coverage};
use crate::growing::{Growth, Shape};
use crate::note::{Note, NoteKind, counted};
use crate::problem::Purpose;
use crate::programs::generator::Dependence;
use crate::programs::parts::Parts;

pub(crate) const NO_CASE: &str =
    "there is no case to try; the problem needs a generator or a fixed input";
/// A generator's input of this size is not called small.
const LARGE_BYTES: usize = 64 << 10;

pub(super) fn on_acceptance(
    parts: &Parts,
    growth: Option<&Growth>,
    coverage: &Coverage,
) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    if let Some(defect) = &coverage.defect {
        ensure!(coverage.defects <= coverage.random, defect.clone());
        notes.push(NoteKind::CutShort.note(format!(
            "{} had to be skipped for a fault of the folder's, such as this one. {defect}",
            counted(coverage.defects, "seed")
        )));
    }
    ensure!(coverage.answered + coverage.skipped > 0, NO_CASE);
    if coverage.skipped > 0 {
        let reference = parts.reference()?;
        ensure!(coverage.answered > 0, "no verdict: {reference} answered no case in time");
        let seconds = reference.builder.limits().time.as_secs_f64();
        let skipped = counted(coverage.skipped, "case");
        let text = format!(
            "{skipped} had to be skipped, because {} took over {seconds} s.",
            reference.file_name()
        );
        notes.push(NoteKind::CutShort.note(text));
    }
    notes.extend(on_growth(growth, coverage));
    if let Owner::User = parts.owner {
        notes.extend(on_own_generators(parts, coverage)?);
        notes.extend((!parts.has_input).then(|| {
            NoteKind::Coverage.note("The problem has no input, so this rests on one run.")
        }));
        return Ok(notes);
    }
    for reason in unused_generators(parts) {
        notes.push(NoteKind::CutShort.note(format!("A generator was not used: {reason}.")));
    }
    let shapes = growth.iter().flat_map(|growth| &growth.shapes);
    let is_grown = |recipe: &&Recipe| {
        shapes.clone().any(|shape| recipe.family == Family::Named(shape.name.clone()))
    };
    let grown = coverage.large.iter().filter(is_grown).count() as u64;
    let mut text = basis(coverage, parts.built_generators().count() as u64, grown);
    if !growth.is_some_and(|growth| growth.is_bounded) {
        text += doubt_of_speed(coverage);
    }
    notes.push(NoteKind::Coverage.note(text));
    Ok(notes)
}

/// What could not be grown, or could not be used in full.
fn on_growth(growth: Option<&Growth>, coverage: &Coverage) -> Vec<Note> {
    let mut texts = Vec::new();
    if let Some(obstacle) = growth.and_then(|growth| growth.obstacle.as_ref()) {
        texts.push(format!("No input was grown to the limits, because {obstacle}."));
    }
    let dropped = growth.map_or(&[][..], |growth| &growth.dropped);
    if let Some(first) = dropped.first() {
        let (name, reason, count) = (&first.name, &first.reason, dropped.len() as u64);
        let verb = if count == 1 { "was" } else { "were" };
        texts.push(format!(
            "{} passed the validator but {verb} not used. On {name}, {reason}",
            counted(count, "grown input")
        ));
    }
    if coverage.unanswered > 0 {
        texts.push(format!(
            "The reference could not answer {}, so there only time, memory and crashes were checked.",
            counted(coverage.unanswered, "grown input")
        ));
    }
    texts.into_iter().map(|text| NoteKind::Coverage.note(text)).collect()
}

/// The generators of a stress test are the user's own, and may ignore their seed.
fn on_own_generators(parts: &Parts, coverage: &Coverage) -> Result<Vec<Note>> {
    let Some(seed) = coverage.first_seed else { return Ok(Vec::new()) };
    let mut notes = Vec::new();
    let mut is_constant = true;
    for generator in &parts.generators {
        let dependence = generator.dependence(seed, &generator.generate(seed, Purpose::Case)?)?;
        is_constant &= dependence == Dependence::Nothing;
        if dependence == Dependence::Chance {
            notes.push(NoteKind::Generator.note(format!(
                "{} gave two inputs for seed {seed}, so these cases cannot be made again. It should use \
                 the seed that it is given.",
                generator.name
            )));
        }
    }
    let different = coverage.hashes.len() as u64;
    if is_constant && different <= parts.generators.len() as u64 {
        let tool = &parts.generators[0].tool;
        bail!(
            "{tool} prints the same input for every seed; it should use the seed that it is given"
        );
    }
    if 2 * different <= coverage.random {
        let text =
            format!("Only {different} of the {} generated inputs were different.", coverage.random);
        notes.push(NoteKind::Coverage.note(text));
    }
    Ok(notes)
}

/// The reason for each.
fn unused_generators(parts: &Parts) -> Vec<String> {
    let mut reasons = Vec::new();
    for unbuilt in
        parts.generators.iter().chain(&parts.singles).filter_map(|one| one.tool.unbuilt())
    {
        let words = unbuilt.to_string();
        reasons.push(words.lines().next().unwrap_or_default().trim_end_matches(':').to_owned());
    }
    let unusable =
        parts.unusable.iter().filter(|one| matches!(one.role, Role::Generator | Role::Single));
    reasons.extend(unusable.map(|one| format!("{}: {}", one.name, one.reason)));
    reasons
}

/// What a folder's AC rests on. So many of its large cases were grown.
fn basis(coverage: &Coverage, generators: u64, grown: u64) -> String {
    let mut parts = Vec::new();
    if coverage.fixed > 0 {
        parts.push(counted(coverage.fixed, "fixed case"));
    }
    if coverage.random > 0 {
        let inputs = counted(coverage.hashes.len() as u64, "different input");
        parts.push(format!("{inputs} from {}", counted(generators, "generator")));
    }
    let singles = coverage.large.len() as u64 - grown;
    if singles > 0 {
        parts.push(counted(singles, "large single case"));
    }
    if grown + coverage.small_shapes > 0 {
        parts.push(counted(grown + coverage.small_shapes, "grown input"));
    }
    let basis = match &parts[..] {
        [] => "the cases of --tests".into(),
        [first @ .., last] if first.len() > 1 => format!("{}, and {last}", first.join(", ")),
        _ => parts.join(" and "),
    };
    format!(
        "This rests on {basis}. The largest input had {}.",
        counted(coverage.longest as u64, "byte")
    )
}

fn doubt_of_speed(coverage: &Coverage) -> &'static str {
    let is_at_limits = !coverage.bounds.is_empty() && !coverage.bounds.iter().any(Bound::is_far);
    if !coverage.large.is_empty() || is_at_limits {
        ""
    } else if coverage.longest < LARGE_BYTES {
        " No large case was tried, so this is weak evidence about speed."
    } else {
        " No large single case was tried, so the slowest inputs may be missing."
    }
}

/// Why an edited input could not be judged, or not known to be legal.
pub(super) fn obstacle_to_editing(parts: &Parts) -> Option<String> {
    Some(if let Some(validator) = parts.unusable(Role::Validator) {
        format!("{} cannot be run", validator.name)
    } else if parts.validators.all.is_empty() {
        "the problem has no input validator".into()
    } else if parts.interactor.is_some() && parts.tests.iter().any(|(case, _)| case.is_official()) {
        "the interactor needs an answer file for each input".into()
    } else if parts.interactor.is_none() && parts.references.is_empty() {
        "the problem has no accepted solution that can be run".into()
    } else {
        return None;
    })
}

pub(super) fn on_failure(
    parts: &Parts,
    grown: &[Shape],
    case: &Case,
    ways: &[Way],
) -> Result<Vec<Note>> {
    let mut notes =
        Vec::from_iter(parts.advice.as_ref().map(|advice| NoteKind::Checker.note(advice)));
    if let Some(obstacle) = obstacle_to_editing(parts).filter(|_| case.is_official())
        && !fits_screen(&*case.input.bytes()?)
    {
        notes.push(
            NoteKind::Shrinking.note(format!("This test was not shrunk, because {obstacle}.")),
        );
    }
    let family = case.origin.recipe().map(|recipe| &recipe.family);
    if let Some(shape) =
        grown.iter().find(|shape| family == Some(&Family::Named(shape.name.clone())))
    {
        let answer =
            if case.expected.answer().is_some() { "" } else { " The reference cannot answer it." };
        notes.push(NoteKind::Grown.note(format!(
            "This comes from the input {}, which was grown from the validator's limits: {}.{answer}",
            shape.name, shape.about
        )));
    }
    if let Some((generator, seed)) = inputs::generator_of(parts, &case.origin)
        && generator.tool.role == Role::Generator
        && generator.dependence(seed, &case.input.text()?)? == Dependence::Chance
    {
        notes.push(NoteKind::Generator.note(format!(
            "{} gave another input when it was run again with seed {seed}, so this case cannot be \
             made again. It should use the seed that it is given.",
            generator.name
        )));
    }
    if ways == [Way::Seeds] && parts.validators.all.is_empty() {
        let remedy = match parts.owner {
            Owner::Other { .. } => "put a validator.cpp in the folder",
            Owner::User if parts.generators[0].tool.language().is_python() => "add --validator",
            Owner::User => {
                "add --validator, or have the generator draw from testlib's `rnd` or Python's `random`"
            }
        };
        notes.push(NoteKind::Shrinking.note(format!(
            "This is the shortest failing input among further seeds. For a smaller one, {remedy}."
        )));
    }
    Ok(notes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_basis_of_an_ac_lists_only_what_was_tried() {
        let coverage = |fixed, longest| Coverage {
            fixed,
            random: 9,
            hashes: [1, 2].into(),
            longest,
            ..Coverage::default()
        };
        assert_eq!(
            basis(&coverage(0, 90), 1, 0) + doubt_of_speed(&coverage(0, 90)),
            "This rests on 2 different inputs from 1 generator. The largest input had 90 bytes. \
             No large case was tried, so this is weak evidence about speed."
        );
        assert_eq!(
            basis(&coverage(1, 90_000), 2, 0) + doubt_of_speed(&coverage(1, 90_000)),
            "This rests on 1 fixed case and 2 different inputs from 2 generators. The largest input \
             had 90000 bytes. No large single case was tried, so the slowest inputs may be missing."
        );
    }
}
