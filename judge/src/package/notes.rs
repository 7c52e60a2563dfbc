//! What a verdict on a package rests on, and how far its counterexample can be relied on.

use anyhow::{Result, bail, ensure};
use gridjudge_differential::{
    Bound, Coverage, FailedCase, Family, Note, NoteKind, Purpose, Recipe, Way, fits_screen,
};

use super::Package;
use super::generator::Dependence;
use super::tool::Role;

pub(crate) const NO_CASE: &str =
    "there is no case to try; the problem needs a generator or a fixed input";
/// A generator's input of this size is not called small.
const LARGE_BYTES: usize = 64 << 10;

pub(super) fn on_acceptance(package: &Package, coverage: &Coverage) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    if let Some(defect) = &coverage.defect {
        ensure!(coverage.defects <= coverage.random, defect.clone());
        notes.push(NoteKind::CutShort.note(format!(
            "{} had to be skipped for a fault of the folder's, such as this one. {defect}",
            counted(coverage.defects, "seed")
        )));
    }
    ensure!(coverage.answered + coverage.skipped > 0, NO_CASE);
    if package.profile.has_official_tests {
        notes.extend(
            package
                .unused
                .as_ref()
                .map(|warning| NoteKind::CutShort.note(format!("Not all was tried: {warning}."))),
        );
        notes.extend(package.contest.as_ref().and_then(|contest| contest.timing.note()));
        return Ok(notes);
    }
    if coverage.skipped > 0 {
        let reference = package.reference()?;
        ensure!(coverage.answered > 0, "no verdict: {reference} answered no case in time");
        let seconds = reference.limits().time.as_secs_f64();
        let skipped = counted(coverage.skipped, "case");
        let text = format!(
            "{skipped} had to be skipped, because {} took over {seconds} s.",
            reference.file_name()
        );
        notes.push(NoteKind::CutShort.note(text));
    }
    notes.extend(on_growth(package, coverage));
    if package.folder.is_none() {
        notes.extend(on_own_generators(package, coverage)?);
        return Ok(notes);
    }
    for reason in unused_generators(package) {
        notes.push(NoteKind::CutShort.note(format!("A generator was not used: {reason}.")));
    }
    notes.push(NoteKind::Coverage.note(if package.profile.has_input {
        let is_grown = |recipe: &&Recipe| {
            package.grown().iter().any(|shape| recipe.family == Family::Named(shape.name.clone()))
        };
        let grown = coverage.large.iter().filter(is_grown).count() as u64;
        basis(coverage, package.built_generators().count() as u64, grown)
    } else {
        "The problem has no input, so this rests on one run.".into()
    }));
    Ok(notes)
}

/// What could not be grown, or could not be used in full.
fn on_growth(package: &Package, coverage: &Coverage) -> Vec<Note> {
    let mut texts = Vec::new();
    if let Some(obstacle) = package.growth.get().and_then(|growth| growth.obstacle.as_ref()) {
        texts.push(format!("No input was grown to the limits, because {obstacle}."));
    }
    if let Some((name, reason)) = package.dropped().first() {
        let count = package.dropped().len() as u64;
        let verb = if count == 1 { "was" } else { "were" };
        texts.push(format!(
            "{} passed the validator but {verb} not used. On {name}, {reason}.",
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
fn on_own_generators(package: &Package, coverage: &Coverage) -> Result<Vec<Note>> {
    let Some(seed) = coverage.first_seed else { return Ok(Vec::new()) };
    let mut notes = Vec::new();
    let mut is_constant = true;
    for generator in &package.generators {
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
    if is_constant && different <= package.generators.len() as u64 {
        let tool = &package.generators[0].tool;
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
fn unused_generators(package: &Package) -> Vec<String> {
    let mut reasons = Vec::new();
    for unbuilt in package.generator_tools().filter_map(|tool| tool.unbuilt()) {
        let words = unbuilt.to_string();
        reasons.push(words.lines().next().unwrap_or_default().trim_end_matches(':').to_owned());
    }
    for (name, _) in &package.unsupported {
        if name.starts_with("generator") || name.starts_with("singlegen") {
            reasons.push(format!("{name} is C#"));
        }
    }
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
    let is_at_limits = !coverage.bounds.is_empty() && !coverage.bounds.iter().any(Bound::is_far);
    let doubt = if !coverage.large.is_empty() || is_at_limits {
        ""
    } else if coverage.longest < LARGE_BYTES {
        " No large case was tried, so this is weak evidence about speed."
    } else {
        " No large single case was tried, so the slowest inputs may be missing."
    };
    format!(
        "This rests on {basis}. The largest input had {}.{doubt}",
        counted(coverage.longest as u64, "byte")
    )
}

pub(super) fn on_failure(package: &Package, failure: &FailedCase<'_>) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    let has_several_answers =
        package.folder.as_ref().is_some_and(|folder| folder.has_several_answers);
    if let Some(contest) = &package.contest {
        notes.extend(contest.timing.note());
        let obstacle = contest.obstacle.as_ref().filter(|_| !fits_screen(failure.input));
        notes.extend(obstacle.map(|obstacle| {
            NoteKind::Shrinking.note(format!("This test was not shrunk, because {obstacle}."))
        }));
    }
    if failure.is_wrong_answer && has_several_answers && package.deciding_tools().next().is_none() {
        notes.push(NoteKind::Checker.note(
            "The folder says that several answers are right, but has no checker. So this output may be right too.",
        ));
    }
    if let Some((name, flag)) =
        package.folder.as_ref().and_then(|folder| folder.unused_judge.as_ref())
        && package.deciding_tools().next().is_none()
    {
        notes.push(NoteKind::Checker.note(format!(
            "The folder has {name}, which was not run. To use it, name it with {flag}."
        )));
    }
    if let Some(shape) = package.shape_of(failure.origin) {
        let answer = if failure.has_answer { "" } else { " The reference cannot answer it." };
        notes.push(NoteKind::Grown.note(format!(
            "This comes from the input {}, which was grown from the validator's limits: {}.{answer}",
            shape.name, shape.about
        )));
    }
    if let Some((generator, seed)) = package.generator_of(failure.origin)
        && generator.tool.role == Role::Generator
        && generator.dependence(seed, failure.input)? == Dependence::Chance
    {
        notes.push(NoteKind::Generator.note(format!(
            "{} gave another input when it was run again with seed {seed}, so this case cannot be \
             made again. It should use the seed that it is given.",
            generator.name
        )));
    }
    notes.extend(shrinking_advice(package, failure).map(|advice| NoteKind::Shrinking.note(advice)));
    Ok(notes)
}

fn shrinking_advice(package: &Package, failure: &FailedCase<'_>) -> Option<String> {
    if failure.ways != [Way::Seeds] || package.has_validator() {
        return None;
    }
    let remedy = match package.folder {
        Some(_) => "put a validator.cpp in the folder",
        None if package.generators[0].tool.is_python() => "add --validator",
        None => {
            "add --validator, or have the generator draw from testlib's `rnd` or Python's `random`"
        }
    };
    Some(format!(
        "This is the shortest failing input among further seeds. For a smaller one, {remedy}."
    ))
}

pub(crate) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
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
            basis(&coverage(0, 90), 1, 0),
            "This rests on 2 different inputs from 1 generator. The largest input had 90 bytes. \
             No large case was tried, so this is weak evidence about speed."
        );
        assert_eq!(
            basis(&coverage(1, 90_000), 2, 0),
            "This rests on 1 fixed case and 2 different inputs from 2 generators. The largest input \
             had 90000 bytes. No large single case was tried, so the slowest inputs may be missing."
        );
    }
}
