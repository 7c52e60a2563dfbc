//! The steps of growing, in order.

use std::collections::HashSet;
use std::thread;

use anyhow::Result;
use gridjudge_differential::{AnyProblem, ProblemError, Purpose, Reader};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::reads::HookedValidator;
use super::samples::Samples;
use super::search::Search;
use super::shape::Group;
use super::vet::{self, Vetted, Vetter};
use super::{Growth, backwards, sizes, stretching};
use crate::package::Package;
use crate::package::generator::Generator;
use crate::package::tool::Tool;
use crate::runner::Job;

/// So many generated inputs are samples, beside the fixed cases.
const SAMPLES: u64 = 48;
const SAMPLE_BYTES: usize = 256 << 10;
/// So many generators are stretched.
const GENERATORS: usize = 2;
/// No size has a greater bound than this in a condition.
const GREATEST_LITERAL: i64 = 20_000_000;

pub(super) fn grow(package: &Package, tool: &Tool) -> Result<Growth> {
    package.show("building what growing needs");
    let generators: Vec<&Generator> =
        package.built_generators().filter(|one| one.tool.uses_testlib()).take(GENERATORS).collect();
    thread::scope(|scope| {
        let building: Vec<_> = package
            .references
            .iter()
            .map(|reference| scope.spawn(move || built(reference)))
            .collect();

        let Some(validator) = HookedValidator::of(tool) else {
            return Ok(Growth::none("the validator does not build with gridjudge's hooks"));
        };
        package.show("growing inputs");
        let samples = samples(package, validator)?;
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
        let search = Search::new(validator, &samples);
        let mut groups = backwards::groups(&search, &mut sizes, &literals(&source))?;
        sizes.retain(|size| size.bound.is_some());
        let stretched = stretching::groups(generators, validator, &samples, &sizes, &groups)?;
        groups.extend(stretched);

        let mut references = Vec::new();
        for thread in building {
            references.extend(thread.join().expect("building does not panic")?);
        }
        let lacks_sanitizers =
            |(tool, job): &(&Tool, Option<Job>)| tool.builder.has_variants() && job.is_none();
        if references.iter().any(lacks_sanitizers) {
            let obstacle =
                "a reference does not build with the sanitizers, whose libraries may be missing";
            return Ok(Growth { sizes, ..Growth::none(obstacle) });
        }
        let vetter = Vetter { package, validator, sizes: &sizes, references };
        let growth = ThreadPoolBuilder::new()
            .num_threads(package.jobs)
            .build()?
            .install(|| vetted(&vetter, &groups))?;
        Ok(Growth { sizes, ..growth })
    })
}

/// A reference that builds here, and its build for the sanitizers.
fn built(reference: &Tool) -> Result<Option<(&Tool, Option<Job>)>> {
    if reference.unbuilt().is_some() {
        return Ok(None);
    }
    Ok(Some((reference, vet::sanitized(reference)?)))
}

fn samples(package: &Package, validator: HookedValidator<'_>) -> Result<Samples> {
    let mut inputs = Vec::new();
    for recipe in (0..SAMPLES).map_while(|index| package.random_recipe(0, index)) {
        let case = ProblemError::tolerated(package.generate(&recipe, Purpose::Candidate))?;
        inputs.extend(case.map(|case| case.input));
    }
    for case in package.examples().into_cases() {
        let case = case?;
        if case.input.len() > SAMPLE_BYTES {
            continue;
        }
        let input = ProblemError::tolerated(package.normalized(&case.input, Reader::Contestant))?;
        inputs.extend(input.map(String::from));
    }
    let mut seen = HashSet::new();
    let mut each = Vec::new();
    for input in inputs.iter().filter(|input| seen.insert(*input)) {
        each.extend(Some(validator.watch(input)?).filter(|reads| reads.is_legal));
    }
    Ok(Samples::new(each))
}

fn vetted(vetter: &Vetter<'_>, groups: &[Group]) -> Result<Growth> {
    let results = groups.par_iter().map(|group| vetter.group(group)).collect::<Result<Vec<_>>>()?;
    let mut growth = Growth::default();
    let mut hashes = HashSet::new();
    for (name, vetted) in results.into_iter().flatten() {
        match vetted {
            Vetted::Usable(shape) if hashes.insert(shape.hash) => growth.shapes.push(shape),
            Vetted::Usable(_) | Vetted::Illegal => {}
            Vetted::TooHard(reason) | Vetted::Doubtful(reason) => {
                growth.dropped.push((name, reason))
            }
        }
    }
    Ok(growth)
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
