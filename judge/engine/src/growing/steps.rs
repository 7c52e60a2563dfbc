//! The steps of growing, in order.

use std::collections::HashSet;
use std::thread;

use anyhow::Result;

use super::growth::Growth;
use super::reads::HookedValidator;
use super::samples::Samples;
use super::search::Search;
use super::vet::Vetter;
use super::{backwards, sizes, stretching};
use crate::error::ProblemError;
use crate::problem::{Judged, Purpose};
use crate::programs::generator::Generator;
use crate::programs::parts::Parts;
use crate::programs::tool::Tool;

/// So many generated inputs are samples, beside the fixed cases.
const SAMPLES: u64 = 48;
const SAMPLE_BYTES: usize = 256 << 10;
/// So many generators are stretched.
const GENERATORS: usize = 2;
/// No size has a greater bound than this in a condition.
const GREATEST_LITERAL: i64 = 20_000_000;

pub(super) fn grow(parts: &Parts, problem: &dyn Judged, tool: &Tool) -> Result<Growth> {
    (parts.show)("building what growing needs");
    let generators: Vec<&Generator> =
        parts.built_generators().filter(|one| one.tool.uses_testlib()).take(GENERATORS).collect();
    thread::scope(|scope| {
        for reference in &parts.references {
            scope.spawn(|| reference.unbuilt().is_none().then(|| reference.audited().is_ok()));
        }
        let Some(validator) = HookedValidator::of(tool) else {
            return Ok(Growth::none("the validator does not build with gridjudge's hooks"));
        };
        (parts.show)("growing inputs");
        let samples = samples(problem, validator)?;
        if samples.each.is_empty() {
            return Ok(Growth::none("no small input could be read through gridjudge's hooks"));
        }
        let source = tool.builder.text();
        let mut sizes = sizes::find(validator, &samples, &source)?;
        // With no size to raise, a generator is not stretched and need not be built again.
        let generators = &generators[..if sizes.is_empty() { 0 } else { generators.len() }];
        for generator in generators {
            scope.spawn(|| generator.tool.hooked());
        }
        let is_bounded = sizes.is_empty() && samples.have_the_same_reads();
        let search = Search::new(validator, &samples);
        let mut groups = backwards::groups(&search, &mut sizes, &literals(&source))?;
        sizes.retain(|size| size.bound.is_some());
        let stretched = stretching::groups(generators, validator, &samples, &sizes, &groups)?;
        groups.extend(stretched);

        let vetter = Vetter::new(parts, &sizes)?;
        let growth = if vetter.lacks_sanitizers()? {
            Growth::none(
                "a reference does not build with the sanitizers, whose libraries may be missing",
            )
        } else {
            vetter.vet(&groups)?
        };
        Ok(Growth { sizes, is_bounded, ..growth })
    })
}

fn samples(problem: &dyn Judged, validator: HookedValidator<'_>) -> Result<Samples> {
    let mut inputs = Vec::new();
    for recipe in (0..SAMPLES).map_while(|index| problem.random_recipe(0, index)) {
        let case = ProblemError::tolerated(problem.generate(&recipe, Purpose::Candidate))?;
        inputs.extend(case.map(|case| case.input));
    }
    for case in problem.tests().iter().filter(|case| case.input.size() <= SAMPLE_BYTES) {
        inputs.extend(ProblemError::tolerated(problem.normalized(&case.input))?);
    }
    let mut seen = HashSet::new();
    let mut each = Vec::new();
    for input in inputs.iter().filter(|input| seen.insert(input.bytes().ok())) {
        each.extend(Some(validator.watch(input)?).filter(|reads| reads.is_legal));
    }
    Ok(Samples::new(each))
}

/// The whole numbers in a source, in rising order.
fn literals(source: &str) -> Vec<i64> {
    let source = source.replace('\'', "");
    let words = source.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let number = |word: &str| {
        word.trim_end_matches(['L', 'l', 'U', 'u'])
            .parse::<f64>()
            .ok()
            .filter(|_| word.starts_with(|first: char| first.is_ascii_digit()))
    };
    let mut literals: Vec<i64> = words.filter_map(number).map(|number| number as i64).collect();
    literals.retain(|literal| (2..=GREATEST_LITERAL).contains(literal));
    literals.sort_unstable();
    literals.dedup();
    literals
}
