//! The compiler's warnings that are worth a note.

use std::thread;

use anyhow::Result;

use super::probe::Prober;
use crate::build::{Variant, Warning};
use crate::{Failure, Fault, Note, NoteKind};

const MOST_WARNINGS: usize = 3;

/// A guess of the compiler's is shown only with evidence, and where nothing better is known.
pub(super) fn notes(
    prober: &mut Prober<'_, '_>,
    failure: &Failure,
    is_explained: bool,
) -> Result<Vec<Note>> {
    let warnings = &prober.program().warnings;
    let has_guess = warnings.iter().any(|warning| !warning.is_sure);
    let matters = has_guess && !is_explained && depends_on_unset(prober, failure)?;
    let note = |Warning { text, is_sure }: &Warning| match is_sure {
        true => Some(NoteKind::Warning.note(text)),
        false => matters.then(|| {
            NoteKind::Warning.note(format!(
                "{text}. The result on this input changes with what unset variables hold."
            ))
        }),
    };
    Ok(warnings.iter().filter_map(note).take(MOST_WARNINGS).collect())
}

/// Whether two builds that fill such variables differently end differently, or both pass.
fn depends_on_unset(prober: &mut Prober<'_, '_>, failure: &Failure) -> Result<bool> {
    let (builder, program, problem) = (prober.builder, prober.program(), prober.problem);
    let Failure { input, expected, .. } = failure;
    let ending = |variant| {
        let Some(job) = builder.variant(variant)? else { return Ok(None) };
        let run = program.run(&job.for_answer(expected.len()), input)?;
        anyhow::Ok(Some(Fault::of(&run, job.limits).map_or(Ok(run.stdout), Err)))
    };
    let (zeroed, patterned) = thread::scope(|scope| {
        let zeroed = scope.spawn(|| ending(Variant::Zeroed));
        let patterned = ending(Variant::Patterned);
        (zeroed.join().expect("building does not panic"), patterned)
    });
    let (Some(zeroed), Some(patterned)) = (zeroed?, patterned?) else { return Ok(false) };
    let is_right = |output: String| problem.accepts(input, expected, &output).unwrap_or(false);
    Ok(zeroed != patterned || zeroed.is_ok_and(is_right))
}
