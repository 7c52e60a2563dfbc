//! Smaller deserts.

use gridjudge_solvers::tornado::SAND;

use super::sand::{Sand, read, text};
use crate::grid::reduce::{self, Cut};
use gridjudge_differential::Shrinker;

/// Piles are lowered one by one only once there are this few.
const FEW_PILES: usize = 100;

pub(super) fn edit(input: &str, shrinker: &mut Shrinker<'_>) {
    let Some(mut sand) = read(input) else { return };
    // Peeling keeps each cell's place on the spiral, which no other cut does.
    while sand.rows > 3 {
        let inner =
            Sand::new(sand.rows - 2, sand.rows - 2, |(row, column)| sand[(row + 1, column + 1)]);
        if !shrinker.offer(text(&inner)) {
            break;
        }
        sand = inner;
    }
    reduce::cut(&mut sand, Cut::Both, shrinker, Sand::without, text);
    reduce::blank(&mut sand, shrinker, |_| 0, text);

    let piles: Vec<usize> = (0..sand.cells.len()).filter(|&index| sand.cells[index] > 0).collect();
    for &index in piles.iter().filter(|_| piles.len() <= FEW_PILES) {
        let mut amount = sand.cells[index];
        reduce::lower(&mut amount, SAND.min, shrinker, |amount| {
            let mut lower = sand.clone();
            lower.cells[index] = amount;
            text(&lower)
        });
        sand.cells[index] = amount;
    }
    if piles.len() <= FEW_PILES / 10 {
        merge(&sand, &piles, shrinker);
    }
}

/// Two piles that fail only together often fail as one.
fn merge(sand: &Sand, piles: &[usize], shrinker: &mut Shrinker<'_>) {
    for (&from, &to) in piles.iter().flat_map(|from| piles.iter().map(move |to| (from, to))) {
        let mut merged = sand.clone();
        merged.cells[from] = 0;
        merged.cells[to] = SAND.max.min(merged.cells[to] + sand.cells[from]);
        if shrinker.offer(text(&merged)) {
            return;
        }
    }
}
