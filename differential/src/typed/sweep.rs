//! The stages of a typed test, from tiny inputs to the greatest.
//!
//! ```text
//! tiny    a few thousand inputs with short lists; they also show how long a list may be
//! sweep   each length that matters, with each fill of a whole list
//! random  lengths on a log scale, and every length in turn, until the time is up
//! ```

use super::picker::{Fill, LongLists, Plan, log_uniform, scrambled};
use super::source::{Extent, LONGEST_LIST, Seed};
use crate::sizes;
use crate::stage::{Stage, StageKind};

const TINY_BATCHES: u64 = 96;
const TINY_BATCH: u64 = 32;
const RANDOM_BATCHES: u64 = 100_000;
/// A batch is one step of the core's search, which costs more than a trivial input does.
const RANDOM_BATCH: u64 = 256;
/// A prime, so that its multiples reach every length in a scattered order.
const STRIDE: u64 = 2_654_435_761;
/// Up to this length, every one is tried.
const EVERY_LENGTH: usize = 300;

/// Some inputs that are alike, apart from their seeds.
#[derive(Clone)]
pub(super) struct Batch {
    pub(super) first: Seed,
    /// It has no more than this, and fewer if they are large.
    pub(super) inputs: u64,
}

impl Batch {
    pub(super) fn one(seed: Seed) -> Self {
        Self { first: seed, inputs: 1 }
    }

    /// Makes a seed that of the next input.
    #[inline]
    pub(super) fn advance(seed: &mut Seed) {
        if let Seed::Plan(plan) = seed {
            plan.seed = scrambled(plan.seed);
        }
    }
}

/// Each stage and place has seeds of its own.
fn seed_of(seed: u64, kind: StageKind, place: u64) -> u64 {
    scrambled(scrambled(scrambled(seed) ^ kind as u64) ^ place)
}

pub(super) fn tiny(seed: u64) -> Stage<'static, Batch> {
    let kind = StageKind::SmallShapes;
    Stage::new(kind, TINY_BATCHES, move |place| {
        let plan = Plan {
            seed: seed_of(seed, kind, place),
            size: place as usize / 6,
            fill: None,
            long_lists: LongLists::Everywhere,
        };
        Ok(Batch { first: Seed::Plan(plan), inputs: TINY_BATCH })
    })
}

/// `extent` is the greatest among the tiny inputs.
pub(super) fn larger(seed: u64, extent: Extent) -> [Stage<'static, Batch>; 2] {
    let longest = extent.longest_allowed.min(LONGEST_LIST);
    let mut nestings: Vec<LongLists> = (0..=extent.depth.min(3)).map(LongLists::AtDepth).collect();
    nestings.extend((extent.depth > 0).then_some(LongLists::Everywhere));

    let plain = sizes::spread(1, longest).chain(1..=longest.min(EVERY_LENGTH));
    let plain = plain.flat_map(|size| [(size, Fill::Mixed), (size, Fill::Uniform)]);
    let edges =
        sizes::edges(1, longest).into_iter().flat_map(|size| Fill::ALL.map(|fill| (size, fill)));
    let mut steps: Vec<(usize, Fill)> = plain.chain(edges).collect();
    // Short lists fail in smaller ways, but the greatest must not be what a slow test has no time for.
    steps.sort_by_key(|&(size, _)| {
        (size > EVERY_LENGTH, size != longest || size <= EVERY_LENGTH, size)
    });
    let steps = steps.iter().flat_map(|step| nestings.iter().map(move |nesting| (step, nesting)));
    let batch = |((&(size, fill), &long_lists), place)| {
        let plan = Plan {
            seed: seed_of(seed, StageKind::Shapes, place),
            size,
            fill: Some(fill),
            long_lists,
        };
        Batch { first: Seed::Plan(plan), inputs: 4 }
    };
    let sweep = Stage::of(StageKind::Shapes, steps.zip(0..).map(batch).collect::<Vec<_>>());

    let offset = scrambled(seed) >> 32;
    let random = Stage::new(StageKind::Random, RANDOM_BATCHES, move |place| {
        let seed = seed_of(seed, StageKind::Random, place);
        let [kind, raw, nesting] = [1, 2, 3].map(|which| scrambled(seed ^ which));
        // Most lengths are long and slow, so the more there are, the more seldom their turn comes.
        let period = 2 + longest as u64 / 8192;
        let size = if place % period == 0 {
            (place / period * STRIDE + offset) % (longest as u64 + 1)
        } else {
            // The lesser of two gives short lists most of the time.
            log_uniform(kind, raw, longest as u64).min(log_uniform(kind >> 32, raw, longest as u64))
        } as usize;
        let long_lists = nestings[nesting as usize % nestings.len()];
        Ok(Batch {
            first: Seed::Plan(Plan { seed, size, fill: None, long_lists }),
            inputs: RANDOM_BATCH,
        })
    });
    [sweep, random]
}
