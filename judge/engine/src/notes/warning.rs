//! The compiler's warnings that are worth a note.

use anyhow::Result;

use super::experiments::Experiments;
use crate::failure::{FailedRun, fault_of};
use crate::note::{Note, NoteKind};
use gridjudge_languages::{Variant, Warning};

const MOST_WARNINGS: usize = 3;

/// A guess of the compiler's is shown only with evidence, and where nothing better is known.
pub(super) fn notes(
    experiments: &mut Experiments<'_, '_>,
    failure: &FailedRun,
    is_explained: bool,
) -> Result<Vec<Note>> {
    let warnings = &experiments.program().warnings;
    let source = experiments.builder.source().display();
    let has_guess = warnings.iter().any(|warning| !warning.is_sure);
    let matters = has_guess && !is_explained && depends_on_unset(experiments, failure)?;
    let note = |Warning { text, is_sure }: &Warning| {
        let text = format!("{source}, {text}");
        if *is_sure {
            return Some(NoteKind::Warning.note(text));
        }
        let text =
            format!("{text}. The result on this input changes with what unset variables hold.");
        matters.then(|| NoteKind::Warning.note(text))
    };
    Ok(warnings.iter().filter_map(note).take(MOST_WARNINGS).collect())
}

/// Whether two builds that fill such variables differently end differently, or both pass.
fn depends_on_unset(experiments: &mut Experiments<'_, '_>, failure: &FailedRun) -> Result<bool> {
    let builder = experiments.builder;
    let program = experiments.program();
    let ending = |variant| {
        let Some(job) = builder.variant(variant)? else { return Ok(None) };
        let run = program
            .run(&job.for_answer(failure.answer().map_or(0, <[u8]>::len)), &failure.case.input)?;
        anyhow::Ok(Some(fault_of(&run, job.limits).map_or(Ok(run.stdout), Err)))
    };
    let (zeroed, patterned) =
        rayon::join(|| ending(Variant::Zeroed), || ending(Variant::Patterned));
    let (Some(zeroed), Some(patterned)) = (zeroed?, patterned?) else { return Ok(false) };
    let is_right = |output: Vec<u8>| failure.would_accept(&output);
    Ok(zeroed != patterned || zeroed.is_ok_and(is_right))
}
