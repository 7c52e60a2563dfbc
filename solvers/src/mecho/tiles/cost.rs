//! Comparing what tiles have cost so far with what cells would have. It changes no answer.

use super::search::Cells;
use crate::mecho::strategy::Switch;

/// What both searches cost on tiles for each entry in the log and for each minute, and what they
/// cost on cells for each cell.
const ENTRY_COST: i64 = 14;
const MINUTE_COST: i64 = 12;
const CELL_COST: i64 = 8;
/// In one corridor with no forks, the branches of the search on cells are predicted.
const CORRIDOR_CELL_COST: i64 = 5;
/// Cells are counted in one entry or tile out of so many.
const SAMPLE: usize = 7;

#[derive(Default)]
pub(super) struct Costs {
    /// How much more than cells the tiles may cost before they are in doubt.
    allowance: i64,
    /// How much less than cells they have cost in all.
    saved: i64,
    /// Cells of grass, and those of them on open ground.
    grass: i64,
    open: i64,
    cells_taken: i64,
    /// The entries since the last count, and the minute of that count.
    uncounted: usize,
    counted_at: u32,
    /// The thresholds grow with it.
    side: usize,
}

impl Costs {
    pub(super) fn new(grass: &[u64], stride: usize, side: usize) -> Self {
        // In a corridor, straight or diagonal, a wall crosses one of any four tiles that meet.
        let is_open = |tile: usize| grass.get(tile).is_some_and(|bits| bits.count_ones() > 61);
        let in_field = |tile| [0, 1, stride, stride + 1].into_iter().all(|by| is_open(tile + by));
        let open = 64
            * SAMPLE as i64
            * (0..grass.len()).step_by(SAMPLE).filter(|&tile| in_field(tile)).count() as i64;
        let grass = estimate(grass, grass.len(), |&bits| bits);
        let costs = Self { grass, open, side, ..Self::default() };
        Self { allowance: costs.most_allowance(), ..costs }
    }

    /// What the open ground still to come should save. A front is narrow for a while even where it
    /// soon forks, so there is always a little.
    fn most_allowance(&self) -> i64 {
        let saving = CELL_COST * (2 * (self.open - self.cells_taken) - self.grass);
        saving.max((self.side * (4 + self.side / 16)) as i64)
    }

    /// The switch, if cells are cheaper from here on. This minute has added `entries` to the log.
    #[inline(always)]
    pub(super) fn switch(&mut self, log: &[Cells], entries: usize, minute: u32) -> Option<Switch> {
        self.uncounted += entries;
        (self.uncounted >= self.side && self.prefers_cells(log, minute))
            .then_some(Switch { minute, sweep_returns: self.saved > self.grass / 2 })
    }

    #[cold]
    fn prefers_cells(&mut self, log: &[Cells], minute: u32) -> bool {
        let entries = std::mem::take(&mut self.uncounted);
        let minutes = minute - std::mem::replace(&mut self.counted_at, minute);
        let latest = &log[log.len().saturating_sub(entries)..];
        let cells = estimate(latest, entries, |cells| cells.bits);
        let lately = ENTRY_COST * entries as i64 + MINUTE_COST * i64::from(minutes);
        let is_corridor = entries < 3 * minutes as usize;
        let saving = cells * if is_corridor { CORRIDOR_CELL_COST } else { CELL_COST } - lately;
        self.allowance = self.most_allowance().min(self.allowance + saving);
        (self.saved, self.cells_taken) = (self.saved + saving, self.cells_taken + cells);
        // The rest is a guess from the latest rate, and must pay for stamping the cells taken.
        let loss_ahead = (self.grass - self.cells_taken) * -saving / cells;
        self.allowance < 0 && loss_ahead > 2 * self.cells_taken
    }
}

/// About how many bits are set in `count` items like these.
fn estimate<T>(items: &[T], count: usize, bits: impl Fn(&T) -> u64) -> i64 {
    let sample = items.iter().step_by(SAMPLE);
    let sampled = sample.len() as i64;
    sample.map(|item| i64::from(bits(item).count_ones())).sum::<i64>() * count as i64 / sampled
}
