//! What a verdict on a package rests on, and how far its counterexample can be relied on.

use anyhow::{Result, bail, ensure};
use gridjudge_differential::{Coverage, FailedCase, Note, NoteKind, Purpose, Way, on_one_line};

use super::Package;
use super::generator::Dependence;
use super::tool::Role;

pub(crate) const NO_CASE: &str =
    "there is no case to try; the problem needs a generator or a fixed input";
/// A generator's input of this size is not called small.
const LARGE_BYTES: usize = 64 << 10;

pub(super) fn on_acceptance(package: &Package, coverage: &Coverage) -> Result<Vec<Note>> {
    let reference = package.reference()?;
    ensure!(coverage.answered + coverage.skipped > 0, NO_CASE);
    ensure!(coverage.answered > 0, "no verdict: {reference} answered no case in time");

    let mut notes = Vec::new();
    if coverage.skipped > 0 {
        let seconds = reference.limits().time.as_secs_f64();
        let skipped = counted(coverage.skipped, "case");
        let text = format!(
            "{skipped} had to be skipped, because {} took over {seconds} s.",
            reference.file_name()
        );
        notes.push(NoteKind::CutShort.note(text));
    }
    if package.folder.is_none() {
        notes.extend(on_own_generators(package, coverage)?);
        return Ok(notes);
    }
    for reason in unused_generators(package) {
        notes.push(NoteKind::CutShort.note(format!("A generator was not used: {reason}.")));
    }
    notes.push(NoteKind::Coverage.note(if package.profile.has_input {
        basis(coverage, package.built_generators().count() as u64)
    } else {
        "The problem has no input, so this rests on one run.".into()
    }));
    Ok(notes)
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
    for name in &package.unsupported {
        if name.starts_with("generator") || name.starts_with("singlegen") {
            reasons.push(format!("{name} is C#"));
        }
    }
    reasons
}

/// What a folder's AC rests on.
fn basis(coverage: &Coverage, generators: u64) -> String {
    let mut parts = Vec::new();
    if coverage.fixed > 0 {
        parts.push(counted(coverage.fixed, "fixed case"));
    }
    if coverage.random > 0 {
        let inputs = counted(coverage.hashes.len() as u64, "different input");
        parts.push(format!("{inputs} from {}", counted(generators, "generator")));
    }
    if !coverage.large.is_empty() {
        parts.push(counted(coverage.large.len() as u64, "large single case"));
    }
    let basis = match &parts[..] {
        [] => "the cases of --tests".into(),
        [first, second, third] => format!("{first}, {second}, and {third}"),
        _ => parts.join(" and "),
    };
    let doubt = if !coverage.large.is_empty() {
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
    if failure.is_wrong_answer && has_several_answers && package.checker.is_none() {
        notes.push(NoteKind::Checker.note(
            "The folder says that several answers are right, but has no checker. So this output may be right too.",
        ));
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
    if let Some(validator) = &package.validator {
        let joined = on_one_line(failure.input).filter(|_| failure.smallest != failure.input)?;
        let reads_words = matches!(validator.refusal(&joined, Purpose::Candidate), Ok(None));
        return reads_words.then(|| {
            format!(
                "{} also takes an input with all its words on one line, so it cannot vouch for the \
                 line breaks of this one.",
                validator.tool.file_name()
            )
        });
    }
    if failure.ways != [Way::Seeds] {
        return None;
    }
    let remedy = match package.folder {
        Some(_) => "put a validator.cpp in the folder",
        None if package.generators[0].tool.is_python() => "add --validator",
        None => "add --validator, or write the generator in Python with `random`",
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
            basis(&coverage(0, 90), 1),
            "This rests on 2 different inputs from 1 generator. The largest input had 90 bytes. \
             No large case was tried, so this is weak evidence about speed."
        );
        assert_eq!(
            basis(&coverage(1, 90_000), 2),
            "This rests on 1 fixed case and 2 different inputs from 2 generators. The largest input \
             had 90000 bytes. No large single case was tried, so the slowest inputs may be missing."
        );
    }
}
