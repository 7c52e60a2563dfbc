//! A problem's cases in order, and their answers.

use anyhow::{Context, Result, bail};
use gridjudge_differential::{Difference, Order, Origin, Stage, StageKind, stored_difference};
use gridjudge_formats::{Comparison, Test, decode};

use crate::case::{Case, Expected};
use crate::data::Data;
use crate::error::ProblemError;
use crate::problem::{Judged, Purpose};

/// The problem's stored cases, the user's, and then the generated ones. The reference has answered none.
pub fn stages<'a>(
    problem: &'a dyn Judged,
    order: Order,
    added: &[Test],
) -> Result<Vec<Stage<'a, Case>>> {
    let added: Vec<Case> = added.iter().map(|test| problem.added(test)).collect::<Result<_>>()?;
    let stored =
        [Stage::of(StageKind::Stored, problem.tests()), Stage::of(StageKind::Added, added)];
    let stored = stored.map(|stage| stage.map(move |case| normalized(problem, case)));
    let generated = order.stages(problem).into_iter();
    let generated =
        generated.map(|stage| stage.map(move |recipe| problem.generate(&recipe, Purpose::Case)));
    Ok(stored.into_iter().chain(generated).filter(|stage| stage.len > 0).collect())
}

/// An official test is given as it is stored. Any other file must be legal, once it is tidied.
fn normalized(problem: &dyn Judged, case: Case) -> Result<Case> {
    if case.is_official() || !matches!(case.origin, Origin::Fixed(_) | Origin::Test(_)) {
        return Ok(case);
    }
    Ok(Case {
        input: problem.normalized(&case.input).with_context(|| case.origin.to_string())?,
        ..case
    })
}

/// Gives a case the reference's answer, if it needs that. It is an error if a stored one differs.
pub fn answered(problem: &dyn Judged, case: Case) -> Result<Case> {
    if !matches!(case.expected, Expected::Computed | Expected::Claimed(_)) {
        return Ok(case);
    }
    let mut answer =
        problem.answer(&case.input, Purpose::Case).with_context(|| case.origin.to_string());
    if answer.is_err()
        && case.origin.recipe().is_some()
        && case.input.bytes()?.trim_ascii().is_empty()
    {
        answer = answer.context("the generator printed nothing");
    }
    let expected = match (&case.expected, answer?) {
        (Expected::Claimed(claim), Some(answer)) => {
            ensure_claim_is_right(problem, &case, claim, &answer)?;
            Expected::Claimed(answer)
        }
        (Expected::Claimed(claim), None) => {
            Expected::Claimed(claim.with_unix_line_ends()?.unwrap_or_else(|| claim.clone()))
        }
        (_, answer) => answer.map_or(Expected::TooSlow, Expected::Reference),
    };
    Ok(Case { expected, ..case })
}

/// A wrong stored answer would condemn a right program, or shows that the reference is wrong.
fn ensure_claim_is_right(
    problem: &dyn Judged,
    case: &Case,
    claim: &Data,
    answer: &Data,
) -> Result<()> {
    let right = answer.bytes()?;
    let stored = claim.with_unix_line_ends()?.unwrap_or_else(|| claim.clone()).bytes()?;
    // A user's answer file may be as untidy as an input.
    let difference = if case.origin.is_test() {
        stored_difference(&decode(&right), &decode(&stored))
    } else {
        Comparison::default().first_difference(&*right, &*stored)
    };
    let Some(Difference { line, column }) =
        difference.filter(|_| !case.rule.allows(&case.input, answer, &stored))
    else {
        return Ok(());
    };
    let file =
        claim.path().map_or_else(|| case.origin.to_string(), |path| path.display().to_string());
    let reference = problem.methods()?[0];
    let message = format!(
        "{file}: line {line}, column {column}: this is not the right answer, according to `{reference}`"
    );
    bail!(ProblemError { message, input: None })
}
