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
    /// How much more than cells the tiles may cost before they are in doubt.
    allowance: i64,
    /// Cells of grass, and those of them on open ground.
    grass: i64,
    open: i64,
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
        let grass = estimate(grass, |&bits| bits);
        let costs = Self { allowance: 0, grass, open, cells_taken: 0, counted: (0, 0), side };
        Self { allowance: costs.most_allowance(), ..costs }
    }

    /// What the open ground still to come should save. A front is narrow for a while even where it
    /// soon forks, so there is always a little.
    fn most_allowance(&self) -> i64 {
        let saving = CELL_COST * (2 * (self.open - self.cells_taken) - self.grass);
        saving.max((self.side * (4 + self.side / 10)) as i64)
    }

    #[inline(always)]
    pub(super) fn is_due(&self, log: &[Cells]) -> bool {
        log.len() >= self.counted.0 + self.side
    }

    /// Whether starting again on cells is cheaper than going on.
    pub(super) fn prefers_cells(&mut self, log: &[Cells], minute: usize) -> bool {
        let cost = |entries, minutes| ENTRY_COST * entries as i64 + MINUTE_COST * minutes as i64;
        let entries = &log[self.counted.0..];
        let cells = estimate(entries, |cells| cells.bits);
        let lately = cost(entries.len(), minute - self.counted.1);
        self.allowance = self.most_allowance().min(self.allowance + CELL_COST * cells - lately);
        (self.cells_taken, self.counted) = (self.cells_taken + cells, (log.len(), minute));
        // The bees' half of the cost so far is spent either way. The rest is only a guess from the
        // latest rate, so the further they have come, the clearer the gain must be.
        let rest = (self.grass - self.cells_taken) * lately / cells;
        let going_on = cost(log.len(), minute) / 2 + rest;
        self.allowance < 0 && going_on > CELL_COST * (self.grass + self.cells_taken / 2)
    }
}

/// About how many bits are set in all.
fn estimate<T>(items: &[T], bits: impl Fn(&T) -> u64) -> i64 {
    let sample = items.iter().step_by(SAMPLE);
    let sampled = sample.len().max(1) as i64;
    sample.map(|item| i64::from(bits(item).count_ones())).sum::<i64>() * items.len() as i64
        / sampled
}
