//! What a package's references say, and how far that can be trusted.

use anyhow::{Result, bail};
use gridjudge_formats::{Fault, Owner};

use crate::case::Case;
use crate::data::Data;
use crate::error::ProblemError;
use crate::failure::fault_of;
use crate::problem::Purpose;
use crate::programs::audit::{Audit, audit};
use crate::programs::parts::Parts;
use crate::rule::Decision;

/// `None` if someone else's reference runs out of time on a case. The answer to an interactive case is
/// only what the interactor is given as one.
pub(super) fn answer(parts: &Parts, input: &Data, purpose: Purpose) -> Result<Option<Data>> {
    if let Some(interactor) = &parts.interactor {
        let written = if parts.references.is_empty() {
            Vec::new()
        } else {
            interactor.answer_from(parts.reference()?, input)?
        };
        return Ok(Some(written.into()));
    }
    let reference = parts.reference()?;
    let job = reference.job(purpose)?;
    let run = reference.run(&job, input, purpose)?;
    let may_skip = purpose == Purpose::Case && matches!(parts.owner, Owner::Other { .. });
    if may_skip && fault_of(&run, job.limits) == Some(Fault::Time) {
        return Ok(None);
    }
    Ok(Some(reference.printed(&job, input, run)?.into()))
}

/// A slip of the reference's casts no doubt on an answer that another, without one, gives too.
pub(super) fn doubt(parts: &Parts, case: &Case, purpose: Purpose) -> Result<Option<String>> {
    let Case { input, rule, .. } = case;
    let Some(answer) = case.expected.answer() else { return Ok(None) };
    let Audit::Doubt(reason) = audit(parts.reference()?, input, answer, rule, purpose)? else {
        return Ok(None);
    };
    for other in parts.other_references().take(parts.witnesses) {
        let agrees =
            other.output_on(input).is_ok_and(|output| rule.accepts(input, answer, &output));
        if agrees && matches!(audit(other, input, answer, rule, Purpose::Case)?, Audit::Clean) {
            return Ok(None);
        }
    }
    Ok(Some(format!("the reference is at fault: {reason}")))
}

pub(super) fn confirm(parts: &Parts, case: &Case) -> Result<Option<String>> {
    let Case { input, rule, .. } = case;
    let Some(answer) = case.expected.answer() else { return Ok(None) };
    let error = |message| ProblemError::on(input, message);
    if let Some((_, reason)) = parts.validators.refusal(input, Purpose::Report)? {
        bail!(error(format!("the validator refused the input: {reason}")));
    }
    let reference = parts.reference()?;
    let name = reference.file_name();
    if let Decision::Wrong(reason) = rule.decide(input, answer, &answer.bytes()?)? {
        bail!(error(format!("the answer of {name} is itself rejected. {reason}")));
    }
    if reference.output_on(input).is_ok_and(|again| !rule.allows(input, answer, &again)) {
        bail!(error(format!("{name} gives different answers to one input")));
    }
    let mut witness = None;
    for other in parts.other_references().take(parts.witnesses) {
        let Ok(output) = other.output_on(input) else { continue };
        if !rule.allows(input, answer, &output) {
            bail!(error(format!("the references {name} and {} disagree", other.file_name())));
        }
        witness.get_or_insert_with(|| other.file_name().to_owned());
    }
    Ok(witness)
}
