//! Finding plans by which a validator, run backwards, makes a legal input.
//!
//! The search is bounded by the values that it has made up, and not by time, so that every machine
//! finds the same plans.

use std::cell::Cell;
use std::cmp::Reverse;

use anyhow::Result;

use super::plan::{Fill, Plan, Rule};
use super::reads::{HookedValidator, Kind, Place, Reads};
use super::samples::{Samples, as_edges};
use super::sizes::Size;

/// No grown input is longer.
pub(super) const MOST_GROWN_BYTES: usize = 32 << 20;
const SHORT_BYTES: usize = 256 << 10;
/// The values that one part of the search may make up. Starting a process counts as some.
const MOST_WORK: u64 = 30_000_000;
const START_WORK: u64 = 10_000;
/// A plan is mended in so many steps at most, each of which gets the validator further.
const MENDING_STEPS: usize = 5;
/// The work of one such step. The later a run fails, the fewer ways to mend it are tried.
const MENDING_WORK: u64 = 3_000_000;
/// A run that makes up more values than this is costly.
const COSTLY_LENGTH: u64 = 50_000;
/// The greatest legal size is found to within one part in so many, where runs are costly.
const PRECISION: i64 = 30;

pub(super) struct Search<'a> {
    validator: HookedValidator<'a>,
    pub(super) samples: &'a Samples,
    work: Cell<u64>,
}

impl<'a> Search<'a> {
    pub(super) fn new(validator: HookedValidator<'a>, samples: &'a Samples) -> Self {
        Self { validator, samples, work: Cell::new(0) }
    }

    /// Once the work is spent, only a short input can be legal.
    pub(super) fn dry_run(&self, plan: &Plan) -> Result<Reads> {
        let work = self.work.get();
        if work > 2 * MOST_WORK {
            return Ok(Reads::default());
        }
        let reads = self
            .validator
            .dry_run(plan, if work > MOST_WORK { SHORT_BYTES } else { MOST_GROWN_BYTES })?;
        // A run with no report has crashed or hung, which may have taken long.
        let cost = if reads.places.is_empty() { MOST_WORK / 20 } else { cost(&reads) };
        self.work.set(work + START_WORK + cost);
        Ok(reads)
    }

    /// Gives the next part of the search its own share of work.
    pub(super) fn start_again(&self) {
        self.work.set(0);
    }

    pub(super) fn is_legal(&self, plan: &Plan) -> Result<bool> {
        Ok(self.dry_run(plan)?.is_legal)
    }

    /// The plan itself if it is legal, or else a legal one with some rules changed. Its sizes stay
    /// at least half as great.
    pub(super) fn mend(&self, plan: &Plan) -> Result<Option<Plan>> {
        let mut plan = plan.clone();
        let mut reads = self.dry_run(&plan)?;
        for _ in 0..MENDING_STEPS {
            if reads.is_legal || reads.is_too_long {
                break;
            }
            let tries = (MENDING_WORK / (START_WORK + cost(&reads))).max(2) as usize;
            let mut best: Option<(Plan, Reads)> = None;
            for other in self.alternatives(&plan, &reads).into_iter().take(tries) {
                let outcome = self.dry_run(&other)?;
                if has_shrunk(&plan, &reads, &outcome) {
                    continue;
                }
                if outcome.is_legal {
                    return Ok(Some(other));
                }
                let furthest = best.as_ref().map_or(reads.length, |(_, reads)| reads.length);
                // A run may get a little further by luck.
                if outcome.length > furthest + furthest / 4 {
                    best = Some((other, outcome));
                }
            }
            let Some(further) = best else { break };
            (plan, reads) = further;
        }
        Ok(reads.is_legal.then_some(plan))
    }

    /// Raises some sizes of a legal plan together, each to its bound or as far as stays legal.
    pub(super) fn raise(&self, plan: &Plan, sizes: &[&Size]) -> Result<Plan> {
        let cap = |size: &&Size| plan.rules[&size.place].cap;
        let raised = |plan: &Plan, common: i64| {
            let mut plan = plan.clone();
            for size in sizes {
                let target = common.min(size.bound.unwrap_or_default()).max(cap(size));
                plan = plan.with(size.place, |rule| rule.cap = target);
            }
            plan
        };
        let mut high = sizes.iter().filter_map(|size| size.bound).max().unwrap_or_default();
        if raised(plan, high) == *plan {
            return Ok(plan.clone());
        }
        if let Some(greatest) = self.mend(&raised(plan, high))? {
            return Ok(greatest);
        }

        let mut low = sizes.iter().map(cap).min().unwrap_or_default().max(1);
        let mut length = 0;
        // One step up is quick to try, and often fails at once where a product or a sum is at its bound.
        let mut middle = low + 1 + low / PRECISION;
        while middle < high && (length < COSTLY_LENGTH || high - low > low / PRECISION) {
            let reads = self.dry_run(&raised(plan, middle))?;
            if reads.is_legal {
                low = middle;
                length = reads.length;
            } else {
                high = middle;
            }
            middle = ((i128::from(low) * i128::from(high)).isqrt() as i64).max(low + 1);
        }
        Ok(if length == 0 { plan.clone() } else { raised(plan, low) })
    }

    /// Plans with one thing changed. Those that lose the least variety come first, and among them
    /// those for the places that were read last.
    fn alternatives(&self, plan: &Plan, reads: &Reads) -> Vec<Plan> {
        let samples = self.samples;
        let mut places: Vec<&Place> =
            samples.places.iter().filter(|place| reads.place(place.number).is_some()).collect();
        places.sort_by_key(|place| Reverse(reads.place(place.number).map(|own| own.moment)));

        let mut all_tied = plan.clone();
        let mut all_distinct = plan.clone();
        let mut changes: Vec<(usize, Plan)> = Vec::new();
        for place in places {
            let number = place.number;
            let tie = |rule: &mut Rule| rule.ties = samples.all_ties(place);
            let narrow = |rule: &mut Rule| {
                rule.floor = place.least;
                rule.cap = place.greatest;
            };
            let filled = |fill| plan.with(number, |rule| rule.fill = fill);
            let mut offer = |rank, other| changes.push((rank, other));
            offer(0, plan.with(number, tie));
            if plan.rules[&number].is_size {
                continue;
            }
            all_tied = all_tied.with(number, tie);
            if place.kind == Kind::Text {
                offer(2, filled(Fill::Greatest));
                offer(3, filled(Fill::Words));
                offer(5, plan.with(number, |rule| rule.letter_fill = Fill::Least));
                continue;
            }
            if plan.second_of(number).is_some() {
                offer(2, plan.with(number, as_edges));
                offer(2, all_tied.with(number, as_edges));
                offer(5, plan.with(number, as_edges).with(number, |rule| rule.fill = Fill::Star));
            }
            offer(2, filled(Fill::Distinct));
            if place.repeats_on_line {
                offer(2, filled(Fill::DistinctInLine));
            }
            if place.repeats == 0 && plan.rules[&number].fill == Fill::Random {
                all_distinct = all_distinct.with(number, |rule| rule.fill = Fill::Distinct);
            }
            offer(2, all_tied.with(number, |rule| rule.fill = Fill::Distinct));
            offer(
                2,
                all_tied
                    .with(number, |rule| rule.floor = place.least.min(place.low.saturating_add(1))),
            );
            offer(3, plan.with(number, narrow));
            offer(4, filled(Fill::Rising));
            offer(4, filled(Fill::Falling));
            offer(4, filled(Fill::Random));
            offer(5, filled(Fill::Least));
            offer(5, filled(Fill::Greatest));
        }
        changes.push((1, all_tied));
        // A validator that checks several lists at the end gets no further when only one is mended.
        changes.push((1, all_distinct));
        changes.sort_by_key(|(rank, _)| *rank);
        changes.into_iter().map(|(_, other)| other).filter(|other| other != plan).collect()
    }
}

fn has_shrunk(plan: &Plan, before: &Reads, after: &Reads) -> bool {
    let mut sizes = plan.rules.iter().filter(|(_, rule)| rule.is_size);
    sizes.any(|(&place, _)| {
        let reached = after.place(place).map_or(i64::MAX, |own| own.greatest);
        reached < before.greatest(place) / 2
    })
}

/// A letter costs less than a number.
fn cost(reads: &Reads) -> u64 {
    reads.places.iter().map(|place| place.count.unsigned_abs()).sum::<u64>() + reads.length / 8
}
