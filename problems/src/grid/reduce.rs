//! The edits from which each problem builds its proposals. Each keeps what the shrinker accepts.

use std::ops::Range;

use gridjudge_differential::{Shrinker, halvings};

use super::Grid;

/// How many places along one axis a cut of each width is tried.
const CUT_PLACES: usize = 8;
/// Into how many runs at most the cells are divided for blanking.
const MOST_RUNS: usize = 512;

/// Lowers a number: straight to the least few values, or else by ever smaller steps.
pub(crate) fn lower(
    value: &mut u32,
    min: u32,
    shrinker: &mut Shrinker<'_>,
    text: impl Fn(u32) -> String,
) {
    if let Some(tiny) =
        (min..*value).take(9).find(|&tiny| !shrinker.is_over() && shrinker.offer(text(tiny)))
    {
        *value = tiny;
        return;
    }
    for step in halvings(value.saturating_sub(min) as usize) {
        let step = step as u32;
        if *value >= min + step && !shrinker.is_over() && shrinker.offer(text(*value - step)) {
            *value -= step;
        }
    }
}

/// Runs of `width` indices, spread from one end of `length` to the other.
fn places(length: usize, width: usize) -> Vec<Range<usize>> {
    let last = length - width;
    let mut starts: Vec<usize> = (0..=CUT_PLACES).rev().map(|i| last * i / CUT_PLACES).collect();
    starts.dedup();
    starts.into_iter().map(|start| start..start + width).collect()
}

/// Which rows and columns a cut takes out together.
#[derive(Clone, Copy)]
pub(crate) enum Cut {
    Rows,
    Columns,
    /// As many rows as columns, to keep a grid square.
    Both,
}

/// Cuts out bands, widest first. `without` makes the cut and mends what it breaks.
pub(crate) fn cut<T: Copy>(
    grid: &mut Grid<T>,
    cut: Cut,
    shrinker: &mut Shrinker<'_>,
    without: impl Fn(&Grid<T>, &Range<usize>, &Range<usize>) -> Grid<T>,
    text: impl Fn(&Grid<T>) -> String,
) {
    let length = |grid: &Grid<T>| if let Cut::Columns = cut { grid.columns } else { grid.rows };
    for width in halvings(length(grid) - 1) {
        while width < length(grid) {
            let (bands, none) = (places(length(grid), width), places(0, 0));
            let (rows, columns) = match cut {
                Cut::Rows => (&bands, &none),
                Cut::Columns => (&none, &bands),
                Cut::Both => (&bands, &bands),
            };
            let accepted = (rows.iter())
                .flat_map(|rows| columns.iter().map(move |columns| (rows, columns)))
                .find_map(|(rows, columns)| {
                    let smaller = (!shrinker.is_over()).then(|| without(grid, rows, columns))?;
                    shrinker.offer(text(&smaller)).then_some(smaller)
                });
            let Some(smaller) = accepted else { break };
            *grid = smaller;
        }
    }
}

/// Replaces runs of cells by simpler ones, longest runs first.
pub(crate) fn blank<T: Copy + PartialEq>(
    grid: &mut Grid<T>,
    shrinker: &mut Shrinker<'_>,
    simpler: impl Fn(T) -> T,
    text: impl Fn(&Grid<T>) -> String,
) {
    let area = grid.cells.len();
    for width in halvings(2 * area - 1).take_while(|width| width * MOST_RUNS >= area) {
        for start in (0..area).step_by(width) {
            let run = start..area.min(start + width);
            if shrinker.is_over()
                || grid.cells[run.clone()].iter().all(|&cell| simpler(cell) == cell)
            {
                continue;
            }
            let mut plainer = grid.clone();
            plainer.cells[run].iter_mut().for_each(|cell| *cell = simpler(*cell));
            if shrinker.offer(text(&plainer)) {
                *grid = plainer;
            }
        }
    }
}
