//! The compiler's warnings that are worth a note.

use anyhow::Result;

use super::probe::Prober;
use crate::build::{Variant, Warning};
use crate::fault::{FailedRun, Fault};
use gridjudge_differential::{Note, NoteKind};

const MOST_WARNINGS: usize = 3;

/// A guess of the compiler's is shown only with evidence, and where nothing better is known.
pub(super) fn notes(
    prober: &mut Prober<'_, '_>,
    failure: &FailedRun,
    is_explained: bool,
) -> Result<Vec<Note>> {
    let warnings = &prober.program().warnings;
    let has_guess = warnings.iter().any(|warning| !warning.is_sure);
    let matters = has_guess && !is_explained && depends_on_unset(prober, failure)?;
    let note = |Warning { text, is_sure }: &Warning| {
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
fn depends_on_unset(prober: &mut Prober<'_, '_>, failure: &FailedRun) -> Result<bool> {
    let builder = prober.builder;
    let program = prober.program();
    let FailedRun { input, expected, .. } = failure;
    let ending = |variant| {
        let Some(job) = builder.variant(variant)? else { return Ok(None) };
        let run = program.run(&job.for_answer(expected.len()), input)?;
        anyhow::Ok(Some(Fault::of(&run, job.limits).map_or(Ok(run.stdout), Err)))
    };
    let (zeroed, patterned) =
        rayon::join(|| ending(Variant::Zeroed), || ending(Variant::Patterned));
    let (Some(zeroed), Some(patterned)) = (zeroed?, patterned?) else { return Ok(false) };
    let is_right = |output: String| prober.oracle.accepts(input, expected, &output);
    Ok(zeroed != patterned || zeroed.is_ok_and(is_right))
}
