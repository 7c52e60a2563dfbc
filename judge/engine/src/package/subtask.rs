//! A package as seen from one group of its tests. A counterexample must keep that group's limits, or it would
//! show nothing about a program that was written for them.

use gridjudge_differential::{AnyProblem, Case, Edits, Origin, Profile, Recipe, Recording};
use gridjudge_formats::Flags;

use super::Package;
use crate::problem::Purpose;

pub(super) struct Subtask<'a> {
    pub(super) package: &'a Package,
    pub(super) flags: &'a Flags,
}

impl AnyProblem for Subtask<'_> {
    fn is_legal(&self, input: &str) -> bool {
        let validators = &self.package.parts.validators;
        matches!(validators.refusal_with(self.flags, &input.into(), Purpose::Candidate), Ok(None))
    }

    fn profile(&self) -> Profile {
        self.package.profile()
    }

    fn stored_samples(&self) -> Vec<String> {
        self.package.stored_samples()
    }

    fn edits(&self) -> Edits {
        self.package.edits()
    }

    // Only stored tests have groups.

    fn random_recipe(&self, _: u64, _: u64) -> Option<Recipe> {
        None
    }

    fn shapes(&self) -> Vec<String> {
        Vec::new()
    }

    fn small_shapes(&self, _: u64) -> Vec<Recipe> {
        Vec::new()
    }

    fn candidate(&self, _: &Recipe) -> Option<Case> {
        None
    }

    fn record(&self, _: &Origin) -> Option<Recording<'_, String>> {
        None
    }
}
