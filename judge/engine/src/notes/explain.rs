//! The order in which the causes of a failure are looked for.

use anyhow::Result;
use gridjudge_formats::Fault;

use super::experiments::Experiments;
use super::sanitizer::Sanitized;
use super::{condition, cost, files, hint, mistake, sandbox, warning};
use crate::counterexample::Counterexample;
use crate::note::{Note, NoteKind};

/// The random cases that every explanation of a wrong answer or a crash starts from.
const SURVEY: u64 = 300;

pub(crate) fn on_failure(
    experiments: &mut Experiments<'_, '_>,
    found: &Counterexample,
    sanitized: impl FnOnce() -> Result<Option<Sanitized>>,
) -> Result<Vec<Note>> {
    let failure = &found.finding.smallest;
    experiments.rule = failure.case.rule.clone();
    if let Some(hint) = sandbox::of_run(&failure.run).filter(|_| experiments.builder.is_confined())
    {
        return Ok(vec![hint]);
    }
    if let Some(dialogue) = &failure.run.dialogue {
        // Every other note comes from runs that have no interactor.
        let mut notes = Vec::from_iter(hint::from_dialogue(dialogue, failure));
        notes.extend(warning::notes(experiments, failure, true)?);
        return Ok(notes);
    }
    let mut notes = Vec::from_iter(hint::from_comparison(failure));
    if failure.has_long_output() {
        notes.push(NoteKind::CutShort.note(
            "The output is too long for the program to be run again, so no cause was looked for.",
        ));
        return Ok(notes);
    }
    notes.extend(hint::from_reruns(experiments, failure)?);
    if notes.is_empty() && found.repeats {
        notes.extend(files::hint(experiments, failure)?);
    }
    let hinted = !notes.is_empty();
    if !found.repeats {
        // Patterns in a flaky program's failures are chance.
    } else if matches!(failure.fault, Fault::WrongAnswer | Fault::Crash) {
        let pitfalls = experiments.problem.pitfalls();
        let has_pitfalls = !pitfalls.features.is_empty() || !pitfalls.mistakes.is_empty();
        if notes.is_empty()
            && (has_pitfalls
                || pitfalls.confusable.is_some()
                || hint::has_answer_among_other_output(failure))
        {
            let inputs = experiments.new_inputs(SURVEY);
            experiments.observe(inputs)?;
            notes.extend(hint::from_outputs(experiments, failure)?);
        }
        if notes.is_empty() && has_pitfalls {
            notes.extend(mistake::name(experiments, failure)?);
            notes.extend(condition::find(experiments, found)?);
        }
    } else if !hinted {
        notes.extend(cost::describe(experiments, failure)?);
    }
    let has = |kind| notes.iter().any(|note| note.kind == kind);
    let is_complete = has(NoteKind::Hint) || has(NoteKind::Mistake) && has(NoteKind::Condition);
    notes.extend(experiments.cut_short_note().filter(|_| !is_complete));
    // What a program does with input that it never read says nothing new.
    if let Some(sanitized) = sanitized()?.filter(|_| !hinted) {
        notes.extend(sanitized.on_failure(experiments, found)?);
    }

    let is_explained = notes.iter().any(|note| note.kind < NoteKind::Warning);
    notes.extend(warning::notes(experiments, failure, is_explained)?);
    Ok(notes)
}
