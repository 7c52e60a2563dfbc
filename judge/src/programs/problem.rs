//! Programs as the judge's problem.

use std::path::Path;

use anyhow::{Context, Result, bail};
use gridjudge_differential::{self as differential, Case, Origin};

use super::Programs;
use super::tool::{Purpose, Tool, build_all};
use crate::blame::{blame, unless_blamed};
use crate::problem::Problem;
use crate::trial::TimeBound;
use crate::{Failure, Language, Limits, Note, Options, Outcome, Tally};

impl Problem for Programs {
    fn core(&self) -> &dyn differential::Problem {
        self
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn usual_run(&self) -> (u64, TimeBound) {
        (Self::DEFAULT_CASES, TimeBound::Total(Self::DEFAULT_TIME))
    }

    fn language_of(&self, source: &Path) -> Option<Language> {
        self.folder.as_ref()?.language_of(source)
    }

    fn takes_newest_cpp(&self) -> bool {
        self.folder.is_some()
    }

    /// A folder can do without a generator that does not build here, and an AC says so.
    fn prepare(&self, options: &Options) -> Result<()> {
        let makers = || self.generator_tools();
        let judges = || self.validator.iter().chain(self.checker_tool());
        build_all(makers().chain(judges()).chain([self.first_reference()?]));
        self.reference()?;
        judges().try_for_each(|tool| tool.program().map(drop))?;
        let has_fixed = self.folder.as_ref().is_some_and(|folder| !folder.fixed.is_empty());
        let is_needed =
            self.folder.is_none() || !has_fixed && makers().all(|tool| tool.program().is_err());
        makers().filter(|_| is_needed).try_for_each(|tool| tool.program().map(drop))?;
        self.prove(self.first_cases(options))
    }

    fn comparison(&self) -> Option<differential::Comparison> {
        self.checker.is_none().then_some(self.comparison)
    }

    fn solve(&self, input: &str) -> Result<String> {
        self.reference()?.output(input, Purpose::Trial)
    }

    fn accepts(&self, input: &str, expected: &str, actual: &str) -> Result<bool> {
        Ok(self.objection(input, expected, actual)?.is_none())
    }

    /// Everything that the verdict rests on is run once more, in fresh processes.
    fn confirm(&self, failure: &Failure, origin: &dyn Origin) -> Result<Option<&'static str>> {
        let (Failure { input, expected, .. }, reference) = (failure, self.reference()?);
        let confirm = || {
            self.ensure_legal_afresh(input)?;
            if let Some(reason) = self.objection(input, expected, expected)? {
                let judge = self.checker_tool().map_or("--tolerance".into(), Tool::to_string);
                bail!(blame(
                    format!("{judge} rejects the answer of {reference} itself. {reason}"),
                    input
                ));
            }
            let differs = |tool: &Tool| -> Result<Option<bool>> {
                let Some(answer) = unless_blamed(tool.output_afresh(input))? else {
                    return Ok(None);
                };
                // A checker fails on an answer that is better than the reference's.
                Ok(Some(unless_blamed(self.accepts(input, expected, &answer))? != Some(true)))
            };
            if differs(reference)? == Some(true) {
                bail!(blame(format!("{reference} gives different answers to one input"), input));
            }
            let others = self.references.iter().filter(|other| other.path() != reference.path());
            for other in others.filter(|other| other.program().is_ok()) {
                match differs(other)? {
                    Some(true) => {
                        let names = [reference, other].map(Tool::name).join(" and ");
                        bail!(blame(format!("the references {names} disagree"), input));
                    }
                    // The released type has no room for an owner, and a run confirms only twice.
                    Some(false) => return Ok(Some(&*other.name().leak())),
                    None => {}
                }
            }
            Ok(None)
        };
        confirm().with_context(|| format!("no verdict on a case that came from {origin}"))
    }

    fn random(&self, seed: u64, index: u64) -> Option<Case> {
        // A generator may read its seed as an `int`.
        let origin = self.nth(seed % (1 << 30), index)?;
        let input = self.generators[origin.generator].generate(origin.seed, Purpose::Trial).ok()?;
        differential::Rules::is_legal(self, &input).then(|| Case::new(origin, input))
    }

    fn conclude(&self, outcome: &mut Outcome, tally: &Tally) -> Result<Vec<Note>> {
        match outcome {
            Outcome::Accepted => self.notes_on_acceptance(tally),
            Outcome::Failed(found) => self.notes_on_failure(found),
            Outcome::CompileError(_) => Ok(Vec::new()),
        }
    }
}
