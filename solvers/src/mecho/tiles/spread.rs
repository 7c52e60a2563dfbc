//! The bees' BFS, which gives up on a map where tiles are slower than cells.

use super::TileBees;
use super::layout::Layout;
use super::search::{Cells, Search};
use crate::mecho::Forest;

/// What a run costs for each entry in the log, and for each minute, where a run on cells costs
/// `CELL_COST` for each cell.
const ENTRY_COST: i64 = 9;
const MINUTE_COST: i64 = 24;
const CELL_COST: i64 = 4;
/// Cells are counted in one entry or tile out of so many.
const SAMPLE: usize = 7;

impl TileBees {
    pub(in crate::mecho) fn spread(forest: &Forest) -> Option<Self> {
        let layout = Layout::new(forest);
        let cell = |at| layout.cell(forest, at);
        let (bear, home) = (cell(forest.bear), cell(forest.home));
        let mut open_doors: Vec<Cells> = forest.doors().into_iter().map(cell).collect();
        let mut search = Search::new(&layout.grass, layout.stride);
        // Room that is never written costs nothing. A log that nearly fills it saves no time.
        let room = forest.cells.len() / 2;
        let mut log = Vec::with_capacity(room);

        search.free(&layout.hives);
        layout.hives.iter().for_each(|&hives| search.touch(hives));
        search.step(&mut log);
        log.clear();
        let (mut ends, mut bear_taken) = (vec![0], None);

        // These grow with the side, so small maps take both forms too, and test both.
        let batch = forest.stride;
        let (mut lead, mut counted) = (expected_lead(&layout.grass).max(4 * batch as i64), (0, 0));
        while !search.is_idle() && !open_doors.is_empty() {
            search.step(&mut log);
            let minute = ends.len();
            ends.push(log.len() as u32);
            if bear_taken.is_none() && !search.is_free(bear) {
                bear_taken = Some(minute as u32);
            }
            while open_doors.pop_if(|door| !search.is_free(*door)).is_some() {}

            if log.len() >= counted.0 + batch {
                let (entries, minutes) = (&log[counted.0..], minute - counted.1);
                lead += CELL_COST * estimate(entries, |cells| cells.bits);
                lead -= ENTRY_COST * entries.len() as i64 + MINUTE_COST * minutes as i64;
                if lead < 0 || log.len() > room - room / 16 {
                    return None;
                }
                counted = (log.len(), minute);
            }
        }
        // The bear is home before the last door falls, so to him all later minutes are alike.
        let bear_taken = bear_taken.or(open_doors.is_empty().then_some(ends.len() as u32 - 1));
        search.restart();
        Some(Self { untaken: search, log, ends, speed: forest.speed, bear, home, bear_taken })
    }
}

/// What tiles should save on the whole map, so that a corridor on the way to a field is sat out.
fn expected_lead(grass: &[u64]) -> i64 {
    // A tile with a wall across it has fewer.
    let open = estimate(grass, |&bits| if bits.count_ones() > 56 { bits } else { 0 });
    CELL_COST * (2 * open - estimate(grass, |&bits| bits))
}

/// About how many bits are set in all.
fn estimate<T>(items: &[T], bits: impl Fn(&T) -> u64) -> i64 {
    let sample = items.iter().step_by(SAMPLE);
    let sampled = sample.len().max(1) as i64;
    sample.map(|item| i64::from(bits(item).count_ones())).sum::<i64>() * items.len() as i64
        / sampled
}
