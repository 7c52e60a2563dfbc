//! Smaller maps.

use std::ops::Range;

use gridjudge_solvers::mecho::SPEED;

use super::map::{BEAR, GRASS, HIVE, HOME, Map, TREE, read, text};
use crate::grid::reduce::{self, Cut};
use gridjudge_differential::Shrinker;

pub(super) fn edit(input: &str, shrinker: &mut Shrinker<'_>) {
    let Some((mut map, mut speed)) = read(input) else { return };
    reduce::cut(&mut map, Cut::Both, shrinker, without, |map| text(map, speed));
    reduce::lower(&mut speed, SPEED.min, shrinker, |speed| text(&map, speed));
    for clutter in [HIVE, TREE] {
        let cleared = |cell| if cell == clutter { GRASS } else { cell };
        reduce::blank(&mut map, shrinker, cleared, |map| text(map, speed));
    }
}

/// Cuts the map. The bear, the home or the last hive, if cut away, move to the edge of the cut.
pub(super) fn without(map: &Map, rows: &Range<usize>, columns: &Range<usize>) -> Map {
    let mut smaller = map.without(rows, columns);
    let last = smaller.rows - 1;
    let closed_up = |index: usize, cut: &Range<usize>| {
        (index - (index.clamp(cut.start, cut.end) - cut.start)).min(last)
    };
    for needed in [HIVE, HOME, BEAR] {
        if !smaller.cells.contains(&needed)
            && let Some(index) = map.cells.iter().position(|&cell| cell == needed)
        {
            let (row, column) = map.position(index);
            let nearest = (closed_up(row, rows), closed_up(column, columns));
            let mut around = std::iter::once(nearest).chain(smaller.neighbours(nearest));
            let free = around.find(|&at| matches!(smaller[at], GRASS | TREE));
            smaller[free.unwrap_or(nearest)] = needed;
        }
    }
    smaller
}
