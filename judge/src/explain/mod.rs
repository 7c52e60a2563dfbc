//! Saying why a program fails. Every note reports what was measured, and none changes a verdict.

mod condition;
mod cost;
mod files;
mod hint;
mod mistake;
mod probe;
pub(crate) mod sandbox;
mod sanitizer;
mod warning;

use anyhow::Result;

use crate::counterexample::Counterexample;
use crate::fault::Fault;
use gridjudge_differential::{Note, NoteKind};
pub(crate) use probe::Prober;
pub(crate) use sanitizer::{Sanitized, with_sanitizer_options};

/// The random cases that every explanation of a wrong answer or a crash starts from.
const SURVEY: u64 = 300;

pub(crate) fn failure(
    prober: &mut Prober<'_, '_>,
    found: &Counterexample,
    sanitized: impl FnOnce() -> Result<Option<Sanitized>>,
) -> Result<Vec<Note>> {
    let failure = &found.finding.smallest;
    if let Some(hint) = sandbox::of_run(&failure.run).filter(|_| prober.builder.is_confined()) {
        return Ok(vec![hint]);
    }
    if let Some(dialogue) = &failure.run.dialogue {
        // Every other note comes from runs that have no interactor.
        let mut notes = Vec::from_iter(hint::from_dialogue(dialogue, failure));
        notes.extend(warning::notes(prober, failure, true)?);
        return Ok(notes);
    }
    let comparison = failure.broken_rule(prober.oracle);
    let takes_flags = !prober.oracle.has_own_rule();
    let mut notes = Vec::from_iter(
        comparison.and_then(|rule| hint::from_comparison(rule, failure, takes_flags)),
    );
    notes.extend(hint::from_reruns(prober, failure)?);
    if notes.is_empty() && found.repeats {
        notes.extend(files::hint(prober, failure)?);
    }
    let hinted = !notes.is_empty();
    if !found.repeats {
        // Patterns in a flaky program's failures are chance.
    } else if matches!(failure.fault, Fault::WrongAnswer | Fault::Crash) {
        let pitfalls = prober.problem.pitfalls();
        let has_pitfalls = !pitfalls.features.is_empty() || !pitfalls.mistakes.is_empty();
        if notes.is_empty()
            && (has_pitfalls
                || pitfalls.confusable.is_some()
                || hint::has_answer_among_other_output(failure))
        {
            let inputs = prober.new_inputs(SURVEY);
            prober.observe(inputs)?;
            notes.extend(hint::from_outputs(prober, failure)?);
        }
        if notes.is_empty() && has_pitfalls {
            notes.extend(mistake::name(prober, failure)?);
            notes.extend(condition::find(prober, found)?);
        }
    } else if !hinted {
        notes.extend(cost::describe(prober, failure)?);
    }
    let has = |kind| notes.iter().any(|note| note.kind == kind);
    let is_complete = has(NoteKind::Hint) || has(NoteKind::Mistake) && has(NoteKind::Condition);
    notes.extend(prober.cut_short_note().filter(|_| !is_complete));
    // What a program does with input that it never read says nothing new.
    if let Some(sanitized) = sanitized()?.filter(|_| !hinted) {
        notes.extend(sanitized.on_failure(prober, found)?);
    }

    let is_explained = notes.iter().any(|note| note.kind < NoteKind::Warning);
    notes.extend(warning::notes(prober, failure, is_explained)?);
    Ok(notes)
}
