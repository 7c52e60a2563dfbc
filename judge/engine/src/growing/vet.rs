//! Deciding whether a grown input may be used.
//!
//! A validator can be looser than its statement, and the references then tend to overflow, disagree or
//! run out of time. So an input is used only if every reference answers it cleanly and all agree.

use std::collections::HashSet;

use anyhow::Result;
use gridjudge_formats::{Allowances, Fault, Growing, TimeLimit};
use gridjudge_runner::{Limits, interrupt};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use xxhash_rust::xxh3::xxh3_64;

use super::growth::{Cause, Dropped, Growth};
use super::reads::HookedValidator;
use super::shape::{Group, Making, Scale, Shape};
use super::sizes::Size;
use crate::data::Data;
use crate::error::ProblemError;
use crate::failure::fault_of;
use crate::problem::Purpose;
use crate::programs::audit::{Audit, audit};
use crate::programs::parts::Parts;
use crate::programs::tool::Tool;

/// A right program may be slower than the quickest reference, so that must need no more than this
/// share of the limit. The second is for an input of many cases.
const TIME_SHARE: f64 = 0.5;
const MANY_CASES_TIME_SHARE: f64 = 0.2;
/// If the references are too slow for a group, its sizes are divided by each of these in turn.
const SMALLER: [(i64, &str); 3] = [(2, "half"), (10, "tenth"), (100, "hundredth")];
/// A size up to this is never cut: it costs little, and may have no smaller legal value.
const SHORT_SIDE: i64 = 10;

pub(super) struct Vetter<'a> {
    parts: &'a Parts,
    validator: HookedValidator<'a>,
    sizes: &'a [Size],
    threads: ThreadPool,
}

/// What became of a legal input.
struct Vetted {
    shape: Shape,
    scale: Scale,
    /// Why the references' answer to it cannot be relied on, if it cannot.
    doubt: Option<(Cause, String)>,
}

impl<'a> Vetter<'a> {
    pub(super) fn new(parts: &'a Parts, sizes: &'a [Size]) -> Result<Self> {
        let threads = ThreadPoolBuilder::new().num_threads(parts.jobs).build()?;
        Ok(Self { parts, validator: HookedValidator::of_problem(parts)?, sizes, threads })
    }

    pub(super) fn lacks_sanitizers(&self) -> Result<bool> {
        for reference in self.references().filter(|tool| tool.builder.has_variants()) {
            if reference.audited()?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn vet(&self, groups: &[Group]) -> Result<Growth> {
        let results: Result<Vec<_>> =
            self.threads.install(|| groups.par_iter().map(|group| self.group(group)).collect());
        let mut growth = Growth::default();
        let mut hashes = HashSet::new();
        for vetted in results? {
            // If the shortest of a group is still too slow, so are the others.
            let too_slow =
                vetted.iter().filter(|one| one.has(Cause::Time)).min_by_key(|one| one.shape.bytes);
            growth.too_slow.extend(too_slow.map(|one| (one.shape.clone(), one.scale)));
            for one in vetted {
                if !self.is_usable(&one) {
                    growth.dropped.extend(one.doubt.map(|(cause, reason)| Dropped {
                        name: one.shape.name,
                        cause,
                        reason,
                    }));
                } else if hashes.insert(one.shape.hash) {
                    growth.shapes.push(one.shape);
                }
            }
        }
        Ok(growth)
    }

    /// Whether a reference is too slow for each of these now.
    pub(super) fn are_too_slow(&self, shapes: &[(Shape, Scale)]) -> Result<bool> {
        let again = |(shape, scale): &(Shape, Scale)| {
            Ok(self.shape(shape, *scale)?.is_some_and(|one| one.has(Cause::Time)))
        };
        let results: Result<Vec<bool>> =
            self.threads.install(|| shapes.par_iter().map(again).collect());
        Ok(!results?.contains(&false))
    }

    /// A brute force is not meant for a large input, which can still show time, memory and crashes.
    fn is_usable(&self, vetted: &Vetted) -> bool {
        vetted.doubt.is_none()
            || self.parts.growing == Growing::Required && vetted.scale != Scale::Small
    }

    fn group(&self, group: &Group) -> Result<Vec<Vetted>> {
        let mut shapes = group.shapes.clone();
        let mut results = Vec::new();
        let mut smaller = SMALLER.into_iter();
        // The first of a large group decides the sizes of the others.
        while group.scale != Scale::Small
            && let Some(first) = self.shape(&shapes.remove(0), group.scale)?
        {
            let cause =
                first.doubt.as_ref().filter(|_| !self.is_usable(&first)).map(|doubt| doubt.0);
            let lowered = one_less(&first.shape);
            results.push(first);
            if let Some(Cause::Time | Cause::Size) = cause {
                let Some((divisor, word)) = smaller.next() else { return Ok(results) };
                shapes = group.shapes.iter().map(|shape| divided(shape, divisor, word)).collect();
                continue;
            }
            // A reference's array is often one item too short for the very bound.
            if cause.is_some()
                && let Some(lowered) =
                    self.shape(&lowered, group.scale)?.filter(|one| one.doubt.is_none())
            {
                results.push(lowered);
                shapes = shapes.iter().map(one_less).collect();
            }
            break;
        }
        let others: Result<Vec<_>> =
            shapes.par_iter().map(|shape| self.shape(shape, group.scale)).collect();
        results.extend(others?.into_iter().flatten());
        Ok(results)
    }

    /// `None` if no legal input comes of it, or not the same one twice.
    fn shape(&self, shape: &Shape, scale: Scale) -> Result<Option<Vetted>> {
        let parts = self.parts;
        (parts.show)(&format!("trying the grown input {}", shape.name));
        let Some(input) = shape.making.input(parts, self.validator)? else { return Ok(None) };
        if !matches!(
            ProblemError::tolerated(parts.validators.refusal(&input, Purpose::Case))?,
            Some(None)
        ) {
            return Ok(None);
        }
        // A generator may have another source of chance than testlib's.
        let bytes = input.bytes()?;
        if matches!(shape.making, Making::Stretched(..))
            && shape
                .making
                .input(parts, self.validator)?
                .map(|again| again.bytes())
                .transpose()?
                .as_ref()
                != Some(&bytes)
        {
            return Ok(None);
        }
        let doubt = self.doubt(&input, scale)?;
        let reads = self.validator.measure(&input)?;
        let shape = Shape {
            is_large: scale != Scale::Small,
            sizes: self.sizes.iter().map(|size| reads.greatest(size.place)).collect(),
            bytes: bytes.len(),
            hash: xxh3_64(&bytes),
            has_answer: doubt.is_none(),
            ..shape.clone()
        };
        Ok(Some(Vetted { shape, scale, doubt }))
    }

    fn references(&self) -> impl Iterator<Item = &Tool> {
        self.parts.references.iter().map(|tool| &**tool).filter(|tool| tool.unbuilt().is_none())
    }

    fn doubt(&self, input: &Data, scale: Scale) -> Result<Option<(Cause, String)>> {
        let rule = &self.parts.rule;
        let mut first: Option<(&str, Data)> = None;
        for reference in self.references() {
            interrupt::check()?;
            let name = reference.file_name();
            let mut job = reference.job(Purpose::Case)?;
            job.limits = self.limits_of(reference);
            if first.is_none() {
                let share =
                    if scale == Scale::ManyCases { MANY_CASES_TIME_SHARE } else { TIME_SHARE };
                job.limits.time = job.limits.time.mul_f64(share);
            }
            let run = reference.program()?.run(&job, input)?;
            match fault_of(&run, job.limits) {
                Some(Fault::Time) => {
                    return Ok(Some((
                        Cause::Time,
                        format!("{name} took over {} s.", job.limits.time.as_secs_f64()),
                    )));
                }
                Some(Fault::Memory | Fault::Output) => {
                    return Ok(Some((
                        Cause::Size,
                        format!("{name} broke the limit on memory or output."),
                    )));
                }
                None if !reference.has_crashed(&run, &[]) => {}
                _ => return Ok(Some((Cause::Doubt, format!("{name} crashed.")))),
            }

            let (first_name, answer) =
                first.get_or_insert_with(|| (name, run.stdout.clone().into()));
            if !rule.allows(input, answer, &run.stdout) {
                let reason = if *first_name == name {
                    format!("the checker refused the answer of {name}.")
                } else {
                    format!("{first_name} and {name} disagreed.")
                };
                return Ok(Some((Cause::Doubt, reason)));
            }
        }
        let Some((_, answer)) = first else { return Ok(None) };
        for reference in self.references() {
            match audit(reference, input, &answer, rule, Purpose::Report)? {
                Audit::Clean => {}
                Audit::Doubt(reason) => return Ok(Some((Cause::Audit, reason))),
                Audit::Unfinished => {
                    return Ok(Some((
                        Cause::Time,
                        format!(
                            "{} was too slow or too large under the sanitizers.",
                            reference.file_name()
                        ),
                    )));
                }
            }
        }
        Ok(None)
    }

    /// What a submission in its language would get.
    fn limits_of(&self, reference: &Tool) -> Limits {
        let TimeLimit::Stated(time) = self.parts.limits.time else {
            return reference.builder.limits();
        };
        let limits = Limits { time, memory: self.parts.limits.memory };
        if self.parts.allowances == Allowances::Boj {
            reference.language().with_allowance(limits)
        } else {
            limits
        }
    }
}

impl Vetted {
    fn has(&self, cause: Cause) -> bool {
        self.doubt.as_ref().is_some_and(|doubt| doubt.0 == cause)
    }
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
