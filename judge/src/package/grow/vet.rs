//! Deciding whether a grown input may be used.
//!
//! A validator can be looser than its statement, and the references then tend to overflow, disagree or
//! run out of time. So an input is used only if every reference answers it cleanly and all agree.

use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::{AnyProblem, Limits, Oracle, ProblemError, Purpose};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::reads::HookedValidator;
use super::shape::{Group, Making, Scale, Shape};
use super::sizes::Size;
use crate::build::Variant;
use crate::fault::Fault;
use crate::package::Package;
use crate::package::tool::Tool;
use crate::runner::Job;
use crate::{explain, interrupt, language};

/// A right program may be slower than the quickest reference, so that must need no more than this
/// share of the limit. The second is for an input of many cases.
const TIME_SHARE: f64 = 0.5;
const MANY_CASES_TIME_SHARE: f64 = 0.2;
/// The sanitizers make a program several times slower, and larger.
const SANITIZED: Limits = Limits { time: Duration::from_secs(10), memory: 3 << 30 };
/// If the references are too slow for a group, its sizes are divided by each of these in turn.
const SMALLER: [(i64, &str); 3] = [(2, "half"), (10, "tenth"), (100, "hundredth")];
/// A size up to this is never cut: it costs little, and may have no smaller legal value.
const SHORT_SIDE: i64 = 10;

pub(super) struct Vetter<'a> {
    pub(super) package: &'a Package,
    pub(super) validator: HookedValidator<'a>,
    pub(super) sizes: &'a [Size],
    /// Each that builds, with its build for the sanitizers if it is C or C++.
    pub(super) references: Vec<(&'a Tool, Option<Job>)>,
}

pub(super) enum Vetted {
    Usable(Shape),
    /// No legal input came of it, or not the same one twice.
    Illegal,
    /// A reference is too slow or too large for it, as this says.
    TooHard(String),
    /// The references cast doubt on it, as this says.
    Doubtful(String),
}

impl Vetter<'_> {
    /// Each shape's name, and what became of it.
    pub(super) fn group(&self, group: &Group) -> Result<Vec<(String, Vetted)>> {
        let mut shapes = group.shapes.clone();
        let mut results = Vec::new();
        if group.scale != Scale::Small {
            let mut smaller = SMALLER.into_iter();
            loop {
                let first = shapes.remove(0);
                let vetted = self.shape(&first, group.scale)?;
                let is_too_hard = matches!(vetted, Vetted::TooHard(_));
                let is_doubtful = matches!(vetted, Vetted::Doubtful(_));
                results.push((first.name.clone(), vetted));
                // A reference's array is often one item too short for the very bound.
                if is_doubtful
                    && let Vetted::Usable(shape) = self.shape(&one_less(&first), group.scale)?
                {
                    results.push((shape.name.clone(), Vetted::Usable(shape)));
                    shapes = shapes.iter().map(one_less).collect();
                }
                if !is_too_hard {
                    break;
                }
                let Some((divisor, word)) = smaller.next() else { return Ok(results) };
                shapes = group.shapes.iter().map(|shape| divided(shape, divisor, word)).collect();
            }
        }
        let vet = |shape: &Shape| Ok((shape.name.clone(), self.shape(shape, group.scale)?));
        results.extend(shapes.par_iter().map(vet).collect::<Result<Vec<_>>>()?);
        Ok(results)
    }

    fn shape(&self, shape: &Shape, scale: Scale) -> Result<Vetted> {
        let package = self.package;
        package.show(&format!("trying the grown input {}", shape.name));
        let Some(input) = shape.making.input(package, self.validator)? else {
            return Ok(Vetted::Illegal);
        };
        if !matches!(ProblemError::tolerated(package.refusal(&input, Purpose::Case))?, Some(None)) {
            return Ok(Vetted::Illegal);
        }
        // A generator may have another source of chance than testlib's.
        if matches!(shape.making, Making::Stretched(..))
            && shape.making.input(package, self.validator)?.as_ref() != Some(&input)
        {
            return Ok(Vetted::Illegal);
        }
        let has_answer = match self.doubt(&input, scale)? {
            None => true,
            // A brute force is not meant for such an input, which can still show time, memory and crashes.
            Some(_) if package.folder.is_none() && scale != Scale::Small => false,
            Some(doubt) => return Ok(doubt),
        };
        let reads = self.validator.measure(&input)?;
        Ok(Vetted::Usable(Shape {
            is_large: scale != Scale::Small,
            sizes: self.sizes.iter().map(|size| reads.greatest(size.place)).collect(),
            bytes: input.len(),
            hash: xxh3_64(input.as_bytes()),
            has_answer,
            ..shape.clone()
        }))
    }

    /// Why the references' answer to an input cannot be relied on, if it cannot.
    fn doubt(&self, input: &str, scale: Scale) -> Result<Option<Vetted>> {
        let oracle = Oracle::new(self.package, 0);
        let mut first: Option<(&str, String)> = None;
        for (reference, _) in &self.references {
            interrupt::check()?;
            let name = reference.file_name();
            let mut job = reference.job(Purpose::Case)?;
            job.limits = language::limits(Some(reference.language()), self.package.profile.limits);
            if first.is_none() {
                let share =
                    if scale == Scale::ManyCases { MANY_CASES_TIME_SHARE } else { TIME_SHARE };
                job.limits.time = job.limits.time.mul_f64(share);
            }
            let run = reference.program()?.run(&job, input)?;
            match Fault::of(&run, job.limits) {
                Some(Fault::Time) => {
                    return Ok(Some(Vetted::TooHard(format!(
                        "{name} took over {} s",
                        job.limits.time.as_secs_f64()
                    ))));
                }
                Some(Fault::Memory | Fault::Output) => {
                    return Ok(Some(Vetted::TooHard(format!(
                        "{name} broke the limit on memory or output"
                    ))));
                }
                None if !run.stderr.has_uncaught_error() => {}
                _ => return Ok(Some(Vetted::Doubtful(format!("{name} crashed")))),
            }

            let (first_name, answer) = first.get_or_insert_with(|| (name, run.stdout.clone()));
            if !oracle.accepts(input, answer, &run.stdout) {
                let reason = if *first_name == name {
                    format!("the checker refused the answer of {name}")
                } else {
                    format!("{first_name} and {name} disagreed")
                };
                return Ok(Some(Vetted::Doubtful(reason)));
            }
        }
        self.sanitizers_doubt(input)
    }

    fn sanitizers_doubt(&self, input: &str) -> Result<Option<Vetted>> {
        for (reference, sanitized) in &self.references {
            let Some(job) = sanitized else { continue };
            interrupt::check()?;
            let name = reference.file_name();
            let run = reference.program()?.run(job, input)?;
            match Fault::of(&run, job.limits) {
                None => {}
                Some(Fault::Crash) => {
                    return Ok(Some(Vetted::Doubtful(format!("the sanitizers stopped {name}"))));
                }
                Some(_) => {
                    return Ok(Some(Vetted::TooHard(format!(
                        "{name} was too slow or too large under the sanitizers"
                    ))));
                }
            }
        }
        Ok(None)
    }
}

/// `None` for a language that has no sanitizers, and if their libraries are missing.
pub(super) fn sanitized(reference: &Tool) -> Result<Option<Job>> {
    let Some(job) = reference.builder.variant(Variant::SanitizedQuickly)? else { return Ok(None) };
    let mut job = explain::with_sanitizer_options(job);
    job.limits = SANITIZED;
    job.output = reference.job(Purpose::Case)?.output;
    Ok(Some(job))
}

fn one_less(shape: &Shape) -> Shape {
    Shape::new(
        &format!("{}-less-one", shape.name),
        &format!("one less than {}", shape.about),
        shape.making.with_sizes(|size| if size > SHORT_SIDE { size - 1 } else { size }),
    )
}

fn divided(shape: &Shape, divisor: i64, word: &str) -> Shape {
    let size = |size: i64| if size > SHORT_SIDE { (size - 1) / divisor + 1 } else { size };
    Shape::new(
        &format!("{}-{word}", shape.name),
        &format!("a {word} of {}", shape.about),
        shape.making.with_sizes(size),
    )
}
