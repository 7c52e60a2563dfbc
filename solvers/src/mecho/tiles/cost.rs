//! Comparing what tiles have cost so far with what cells would have. It changes no answer.

use super::layout::Layout;
use super::search::Cells;

/// What both searches cost on tiles for each entry in the log and for each minute, and what they
/// cost on cells for each cell.
const ENTRY_COST: i64 = 9;
const MINUTE_COST: i64 = 24;
const CELL_COST: i64 = 4;
/// Cells are counted in one entry or tile out of so many.
const SAMPLE: usize = 7;

pub(super) struct Costs {
    /// How much tiles have saved, and are expected to save on the open ground still to come.
    saving: i64,
    cells_taken: i64,
    /// The entries and the minutes that have been counted.
    counted: (usize, usize),
    /// The thresholds grow with it, so small maps take both forms too, and test both.
    side: usize,
}

impl Costs {
    pub(super) fn new(Layout { grass, stride, .. }: &Layout, side: usize) -> Self {
        // In a corridor, straight or diagonal, a wall crosses one of any four tiles that meet.
        let is_open = |tile: usize| grass.get(tile).is_some_and(|bits| bits.count_ones() > 61);
        let in_field = |tile| [0, 1, *stride, stride + 1].into_iter().all(|by| is_open(tile + by));
        let open = 64
            * SAMPLE as i64
            * (0..grass.len()).step_by(SAMPLE).filter(|&tile| in_field(tile)).count() as i64;
        let expected = CELL_COST * (2 * open - estimate(grass, |&bits| bits));
        Self { saving: expected.max(4 * side as i64), cells_taken: 0, counted: (0, 0), side }
    }

    #[inline(always)]
    pub(super) fn is_due(&self, log: &[Cells]) -> bool {
        log.len() >= self.counted.0 + self.side
    }

    /// Whether starting again on cells is cheaper than going on.
    pub(super) fn prefers_cells(&mut self, log: &[Cells], minute: usize) -> bool {
        let (entries, minutes) = (&log[self.counted.0..], minute - self.counted.1);
        let cells = estimate(entries, |cells| cells.bits);
        self.saving +=
            CELL_COST * cells - ENTRY_COST * entries.len() as i64 - MINUTE_COST * minutes as i64;
        (self.cells_taken, self.counted) = (self.cells_taken + cells, (log.len(), minute));
        // Once the bees are well under way, their work would have to be done twice.
        let is_early = self.cells_taken < (self.side * self.side / 16) as i64;
        self.saving + if is_early { 0 } else { CELL_COST * self.cells_taken * 3 / 4 } < 0
    }
}

/// About how many bits are set in all.
fn estimate<T>(items: &[T], bits: impl Fn(&T) -> u64) -> i64 {
    let sample = items.iter().step_by(SAMPLE);
    let sampled = sample.len().max(1) as i64;
    sample.map(|item| i64::from(bits(item).count_ones())).sum::<i64>() * items.len() as i64
        / sampled
}
