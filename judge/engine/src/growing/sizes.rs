//! Finding which of a validator's reads are sizes, and their bounds.
//!
//! A place is a size if the input grows with its value, or if it bounds the values of a list, as the
//! number of vertices does.

use std::collections::HashSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::plan::{Fill, Plan, Relation};
use super::reads::{HookedValidator, Kind, Place, Reads};
use super::samples::{Samples, is_unbounded};

/// For a run that has only small values, and for one that must get past the greatest first line.
const SMALL_BYTES: usize = 1 << 20;
const LARGE_BYTES: usize = 8 << 20;
/// A place is raised by each set of steps in turn, while the others stand so far above their least.
/// The later ones are for a size that another bounds from below or from above.
const STEPS: [([i64; 3], i64); 3] = [([1, 2, 3], 3), ([4, 8, 12], 3), ([4, 8, 12], 12)];
/// What validators call the number of test cases, in lower case.
const CASE_COUNTS: [&str; 2] = ["t", "tc"];

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Size {
    pub(super) place: usize,
    pub(super) name: String,
    /// `None` if only a condition bounds it, until a search has found that.
    pub(super) bound: Option<i64>,
    /// Whether it is the number of test cases in an input.
    pub(super) counts_cases: bool,
}

impl Size {
    /// Whether an input has it at half of its bound or more.
    pub(super) fn is_near(&self, reads: &Reads) -> bool {
        self.bound.is_some_and(|bound| reads.greatest(self.place) >= bound - bound / 2)
    }
}

pub(super) fn find(
    validator: HookedValidator<'_>,
    samples: &Samples,
    source: &str,
) -> Result<Vec<Size>> {
    let mut sizes = Vec::new();
    for place in &samples.places {
        if is_size(validator, samples, place)? {
            let is_alone = place.first_line == 0
                && samples.places.iter().filter(|any| any.first_line == 0).count() == 1;
            let counts_cases = match place.kind {
                Kind::Integer => is_alone && is_named_for_cases(place, source),
                Kind::Loop => samples.places.len() > 2,
                Kind::Real | Kind::Text => false,
            };
            sizes.push(Size { place: place.number, name: name(place), bound: None, counts_cases });
        }
    }

    // A bound may depend on an earlier size, so it is read with every size at its greatest.
    let mut plan = uniform(samples, 3);
    for size in sizes.iter().filter(|size| !is_unbounded(samples.place(size.place))) {
        plan = plan.with(size.place, |rule| rule.cap = i64::MAX);
    }
    let reads = validator.survey(&plan, LARGE_BYTES)?;
    for size in &mut sizes {
        let place = samples.place(size.place);
        let high = reads.place(size.place).map_or(0, |place| place.high).max(place.high);
        size.bound = (!is_unbounded(place)).then_some(high);
    }
    Ok(sizes)
}

fn is_size(validator: HookedValidator<'_>, samples: &Samples, place: &Place) -> Result<bool> {
    let is_item = place.count > 3 * samples.each.len() as i64;
    // A number from a short range, on many lines, chooses among kinds of line.
    let is_selector = place.kind == Kind::Integer && is_item && place.high < 10;
    if place.kind == Kind::Real || is_selector {
        return Ok(false);
    }
    if counts_items(samples, place) {
        return Ok(true);
    }
    for (steps, others) in STEPS {
        let plan = uniform(samples, others);
        let mut runs = Vec::new();
        for step in steps {
            let plan = plan.with(place.number, |rule| rule.cap = start(place).saturating_add(step));
            runs.push(validator.survey(&plan, SMALL_BYTES)?);
        }
        let rises = |measure: &dyn Fn(&Reads) -> i64| {
            runs.windows(2).all(|pair| measure(&pair[0]) < measure(&pair[1]))
        };
        let bounds = |other: &Place| {
            other.count > place.count
                && rises(&|reads| reads.place(other.number).map_or(0, |own| own.high))
        };
        if rises(&|reads| reads.length as i64) || samples.places.iter().any(bounds) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether, in every sample, it is read once and says how often another place is read. This finds
/// the side of a grid whose made-up rows the validator refuses before it has read them all.
fn counts_items(samples: &Samples, place: &Place) -> bool {
    let values: HashSet<i64> =
        samples.each.iter().map(|reads| reads.greatest(place.number)).collect();
    let count = |reads: &Reads, number: usize| reads.place(number).map_or(0, |own| own.count);
    let is_counted = |other: &Place| {
        samples.each.iter().all(|reads| {
            count(reads, place.number) == 1
                && count(reads, other.number) == reads.greatest(place.number)
        })
    };
    values.len() >= 3 && samples.places.iter().any(is_counted)
}

/// Every value but the ends of an edge stands so far above its least.
fn uniform(samples: &Samples, step: i64) -> Plan {
    let mut plan = samples.plan();
    let edges: Vec<usize> = plan
        .rules
        .iter()
        .filter(|(_, rule)| rule.fill == Fill::Tree)
        .map(|(&number, _)| number)
        .collect();
    for (&number, rule) in &mut plan.rules {
        // A validator may never end on a graph with a loop.
        if edges.contains(&rule.partner.unwrap_or(number)) {
            continue;
        }
        if rule.fill != Fill::Words {
            rule.fill = Fill::Greatest;
        }
        rule.floor = i64::MIN;
        rule.cap = start(samples.place(number)).saturating_add(step);
        rule.parity = None;
        rule.partner = None;
        rule.ties.retain(|tie| tie.relation == Relation::Equal);
    }
    plan
}

fn start(place: &Place) -> i64 {
    place.low.max(0)
}

fn is_named_for_cases(place: &Place, source: &str) -> bool {
    let name = String::from_utf8_lossy(&place.name).to_lowercase();
    let says_so = name.contains("test") || name.contains("case") || name.contains("set");
    CASE_COUNTS.contains(&name.as_str()) || says_so || source.contains("setTestCase")
}

/// The validator's name for it, without an index.
fn name(place: &Place) -> String {
    let name = String::from_utf8_lossy(&place.name);
    let name = name.split('[').next().unwrap_or_default().trim();
    let line = place.source_line;
    match place.kind {
        Kind::Text if name.is_empty() => format!("the length on the validator's line {line}"),
        Kind::Text => format!("the length of {name}"),
        _ if name.is_empty() => format!("the count on the validator's line {line}"),
        _ => name.into(),
    }
}
