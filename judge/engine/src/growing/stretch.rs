//! Stretching a testlib generator: raising the draws that decide sizes and values until its input
//! meets the validator's bounds. What the generator guarantees by construction still holds then.
//! `build/hooks/draws.h` is the other side.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::reads::{HookedValidator, Kind, Reads};
use super::samples::{Samples, is_unbounded};
use super::search::MOST_GROWN_BYTES;
use super::sizes::Size;
use crate::data::Data;
use crate::programs::generator::Generator;
use crate::programs::hooks::{self, Hooked};

/// Generators are often quadratic, so a try gets only this long.
const TIME: Duration = Duration::from_millis(1500);
/// After so many tries that ran out of time or memory, a generator is left alone.
const MOST_OVERRUNS: u32 = 3;
/// A draw that is made more often than this in a small input decides no size.
const FEW_DRAWS: i64 = 8;

/// A generator's seed, and what is changed in its draws, by their places.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stretch {
    seed: u64,
    changes: BTreeMap<usize, Change>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Change {
    SetTo(i64),
    /// The upper end of the draw is replaced.
    UpTo(i64),
    HoldLeast,
    HoldGreatest,
}

#[derive(Default, Deserialize)]
struct Report {
    places: Vec<Draws>,
}

/// What was drawn at one mention of `rnd` in the source.
#[derive(Deserialize)]
struct Draws {
    number: usize,
    count: i64,
    first: i64,
}

/// A legal input from a stretched generator.
struct Outcome {
    stretch: Stretch,
    draws: Vec<Draws>,
    reads: Reads,
}

pub(super) struct Stretcher<'a> {
    generator: &'a Generator,
    validator: HookedValidator<'a>,
    samples: &'a Samples,
    sizes: &'a [Size],
    overruns: Cell<u32>,
}

impl Stretch {
    fn with(&self, place: usize, change: Change) -> Self {
        let mut stretch = self.clone();
        stretch.changes.insert(place, change);
        stretch
    }

    /// The same, with a new value for each size.
    pub(super) fn with_sizes(&self, size: impl Fn(i64) -> i64) -> Self {
        let mut stretch = self.clone();
        for change in stretch.changes.values_mut() {
            if let Change::SetTo(value) = change {
                *value = size(*value);
            }
        }
        stretch
    }

    /// The input, if the generator makes one in time.
    pub(super) fn input(&self, generator: &Generator) -> Result<Option<Data>> {
        let run = self.run(generator, 4 * TIME)?;
        Ok(run.filter(|run| run.exit.failure().is_none()).map(|run| run.stdout.into()))
    }

    fn run(&self, generator: &Generator, time: Duration) -> Result<Option<gridjudge_runner::Run>> {
        let Some(hooked) = Hooked::of(&generator.tool) else { return Ok(None) };
        let mut plan = format!("stretch {}", self.seed);
        for (place, change) in &self.changes {
            match change {
                Change::SetTo(value) => write!(plan, " {place} 1 {value}"),
                Change::UpTo(value) => write!(plan, " {place} 2 {value}"),
                Change::HoldLeast => write!(plan, " {place} 3 0"),
                Change::HoldGreatest => write!(plan, " {place} 4 0"),
            }?;
        }
        hooked.run(&plan, &generator.arguments_for(self.seed), &Data::default(), time).map(Some)
    }
}

impl<'a> Stretcher<'a> {
    pub(super) fn new(
        generator: &'a Generator,
        validator: HookedValidator<'a>,
        samples: &'a Samples,
        sizes: &'a [Size],
    ) -> Self {
        Self { generator, validator, samples, sizes, overruns: Cell::new(0) }
    }

    /// A large input from one seed, which chooses among the generator's modes, and its sizes.
    pub(super) fn stretch(&self, seed: u64) -> Result<Option<(Stretch, Reads)>> {
        let Some(mut small) = self.attempt(Stretch { seed, changes: BTreeMap::new() })? else {
            return Ok(None);
        };
        // Each size is first raised a little, to find the draw that decides it.
        let mut bounds = BTreeMap::new();
        for size in self.sizes {
            let Some(bound) = size.bound else { continue };
            let target = if size.counts_cases { 1 } else { self.trial_value(size, bound) };
            if let Some((draw, outcome)) = self.set_size(&small, size.place, target)? {
                small = outcome;
                if !size.counts_cases {
                    bounds.insert(draw, bound);
                }
            }
        }
        let Some(&greatest) = bounds.values().max() else { return Ok(None) };
        let widened = self.with_wide_values(&small)?;

        // Unlike sizes must often be scaled alike, and like ones must often be equal.
        let least = bounds.values().min().copied().unwrap_or(greatest);
        let mut tries = vec![(&widened, greatest), (&small.stretch, greatest), (&widened, least)];
        tries.extend([2, 10, 100].map(|divisor| (&widened, (greatest + divisor - 1) / divisor)));
        tries.dedup();
        for (start, common) in tries {
            let mut stretch = start.clone();
            for (&draw, &bound) in &bounds {
                if let Some(Change::SetTo(value)) = stretch.changes.get_mut(&draw) {
                    *value = bound.min(common).max(*value);
                }
            }
            if let Some(large) = self.attempt(stretch)? {
                return Ok(Some((large.stretch, large.reads)));
            }
        }
        Ok(None)
    }

    /// An input in which one size is at its bound, or at half of it. The others stay small, and so do
    /// the values.
    pub(super) fn stretch_one(&self, seed: u64, size: &Size) -> Result<Option<(Stretch, Reads)>> {
        let Some(start) = self.attempt(Stretch { seed, changes: BTreeMap::new() })? else {
            return Ok(None);
        };
        let bound = size.bound.unwrap_or_default();
        let target = self.trial_value(size, bound);
        let Some((draw, mut small)) = self.set_size(&start, size.place, target)? else {
            return Ok(None);
        };
        let usual = small.stretch.clone();
        for other in self.sizes.iter().filter(|other| other.place != size.place) {
            let least = self.samples.place(other.place).least.max(1);
            if let Some((_, lowered)) = self.set_size(&small, other.place, least)? {
                small = lowered;
            }
        }
        // Many cases must be tiny, or a right program may be too slow for them.
        let starts = [(&small.stretch, bound), (&usual, bound), (&small.stretch, (bound + 1) / 2)];
        for (start, value) in starts {
            if let Some(large) = self.attempt(start.with(draw, Change::SetTo(value)))? {
                return Ok(Some((large.stretch, large.reads)));
            }
        }
        Ok(None)
    }

    /// The same input with every draw that is made for each item held at one end, where that is
    /// legal. A parent that is drawn from the earlier vertices then gives a star or a path.
    pub(super) fn held(&self, large: &Stretch, is_greatest: bool) -> Result<Option<Stretch>> {
        let change = if is_greatest { Change::HoldGreatest } else { Change::HoldLeast };
        let trial = |stretch: &Stretch| stretch.with_sizes(|size| size.min(60));
        let Some(small) = self.attempt(trial(large))? else { return Ok(None) };
        let mut held = large.clone();
        for draws in small.draws.iter().filter(|draws| draws.count > FEW_DRAWS) {
            if !held.changes.contains_key(&draws.number) {
                let other = held.with(draws.number, change);
                if self
                    .attempt(trial(&other))?
                    .is_some_and(|outcome| outcome.reads.length >= small.reads.length / 2)
                {
                    held = other;
                }
            }
        }
        Ok((held != *large && self.attempt(held.clone())?.is_some()).then_some(held))
    }

    /// A value that is still small, but that no sample had if the bound allows.
    fn trial_value(&self, size: &Size, bound: i64) -> i64 {
        bound.min(2 * self.samples.place(size.place).greatest + 7)
    }

    /// Finds a draw that brings a size to this value.
    fn set_size(
        &self,
        from: &Outcome,
        place: usize,
        target: i64,
    ) -> Result<Option<(usize, Outcome)>> {
        let Some(read) = from.reads.place(place) else { return Ok(None) };
        let is_lowering = target <= self.samples.place(place).least.max(1);
        let is_free = |draws: &&Draws| {
            draws.count <= FEW_DRAWS.max(read.count)
                && !from.stretch.changes.contains_key(&draws.number)
        };
        let mut candidates: Vec<&Draws> = from.draws.iter().filter(is_free).collect();
        candidates.sort_by_key(|draws| draws.first.abs_diff(read.first));
        for draws in candidates.into_iter().take(FEW_DRAWS as usize) {
            let is_likely = draws.first.abs_diff(read.first) <= 1;
            // A size may be bounded by the sizes before it, and then can only follow its own upper end.
            for change in [Change::SetTo(target), Change::HoldGreatest] {
                let Some(outcome) = self.attempt(from.stretch.with(draws.number, change))? else {
                    continue;
                };
                let value = outcome.reads.greatest(place);
                let is_set = match change {
                    Change::SetTo(_) if is_lowering => {
                        value <= target && (is_likely || value < read.greatest)
                    }
                    Change::SetTo(_) => value >= target - 1,
                    _ => is_likely && !is_lowering && value > read.greatest,
                };
                if is_set {
                    return Ok(Some((draws.number, outcome)));
                }
            }
        }
        Ok(None)
    }

    /// Raises the upper end of each draw that decides a value with a fixed bound.
    fn with_wide_values(&self, small: &Outcome) -> Result<Stretch> {
        let mut stretch = small.stretch.clone();
        for read in &small.reads.places {
            let all = self.samples.places.iter().find(|place| place.number == read.number);
            let is_size = self.sizes.iter().any(|size| size.place == read.number);
            let has_fixed_bound =
                all.is_some_and(|all| all.high == read.high && !is_unbounded(all));
            if is_size
                || !has_fixed_bound
                || read.kind != Kind::Integer
                || read.greatest > read.high / 2
            {
                continue;
            }
            let is_like = |draws: &&Draws| draws.first == read.first || draws.count == read.count;
            for draws in small.draws.iter().filter(is_like).take(FEW_DRAWS as usize) {
                if stretch.changes.contains_key(&draws.number) {
                    continue;
                }
                let other = stretch.with(draws.number, Change::UpTo(read.high));
                let outcome = self.attempt(other.clone())?;
                if outcome
                    .is_some_and(|outcome| outcome.reads.greatest(read.number) > read.high / 8)
                {
                    stretch = other;
                    break;
                }
            }
        }
        Ok(stretch)
    }

    /// `None` unless the generator makes a legal input.
    fn attempt(&self, stretch: Stretch) -> Result<Option<Outcome>> {
        if self.overruns.get() >= MOST_OVERRUNS {
            return Ok(None);
        }
        let Some(run) = stretch.run(self.generator, TIME)? else { return Ok(None) };
        if run.exit.failure().is_some() || run.stdout.len() > MOST_GROWN_BYTES {
            self.overruns.set(self.overruns.get() + u32::from(run.time > TIME / 3));
            return Ok(None);
        }
        let reads = self.validator.measure(&run.stdout.clone().into())?;
        let draws = hooks::report::<Report>(&run).unwrap_or_default().places;
        Ok(reads.is_legal.then_some(Outcome { stretch, draws, reads }))
    }
}
