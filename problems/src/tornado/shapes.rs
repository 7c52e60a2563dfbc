//! The tornado's named inputs.

use gridjudge_solvers::tornado::SAND;
use rand::RngExt;

use super::sand::{Sand, odd, text};
use crate::random::{Rng, rng};
use gridjudge_differential::Shape;

pub(super) const SHAPES: &[Shape] = &[
    Shape {
        name: "random",
        about: "every amount equally likely",
        build: |side, seed| at_random(side, seed, |rng| rng.random_range(0..=SAND.max)),
    },
    Shape {
        name: "maximum",
        about: "1000 everywhere: the largest piles, answer and file",
        build: |side, _| rings(side, |_| SAND.max),
    },
    Shape { name: "empty", about: "no sand: the answer is 0", build: |side, _| rings(side, |_| 0) },
    Shape {
        name: "single-pile",
        about: "one pile next to the centre, whose last grains ride the whole spiral",
        build: |side, _| {
            let (side, middle) = (odd(side), odd(side) / 2);
            text(&Sand::new(side, side, |at| if at == (middle, middle - 1) { SAND.max } else { 0 }))
        },
    },
    Shape {
        name: "grains",
        about: "amounts under 10, so nearly every share rounds down",
        build: |side, seed| at_random(side, seed, |rng| rng.random_range(0..10)),
    },
    Shape {
        name: "mixed-lengths",
        about: "numbers of one to four digits, equally often: unpredictable to parse",
        build: |side, seed| {
            at_random(side, seed, |rng| match rng.random_range(0..4_u32) {
                3 => SAND.max,
                power => rng.random_range(10_u32.pow(power)..10_u32.pow(power + 1)),
            })
        },
    },
    Shape {
        name: "rim",
        about: "sand only on the outer ring: arrays one short, and a last leg that stops early",
        build: |side, _| rings(side, |ring| if ring == 0 { SAND.max } else { 0 }),
    },
];

/// Calls `amount` for each cell, with its distance from the edge.
fn rings(side: usize, mut amount: impl FnMut(usize) -> u32) -> String {
    let side = odd(side);
    let from_edge = |index: usize| index.min(side - 1 - index);
    text(&Sand::new(side, side, |(row, column)| amount(from_edge(row).min(from_edge(column)))))
}

fn at_random(side: usize, seed: u64, amount: fn(&mut Rng) -> u32) -> String {
    let mut rng = rng(seed);
    rings(side, |_| amount(&mut rng))
}
