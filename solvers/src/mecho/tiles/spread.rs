//! The bees' BFS, which gives up on a map where tiles are slower than cells.

use super::TileBees;
use super::cost::Costs;
use super::layout::Layout;
use super::search::{Cells, Search};
use crate::mecho::Forest;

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

        let mut costs = Costs::new(&layout, forest.stride);
        while !search.is_idle() && !open_doors.is_empty() {
            search.step(&mut log);
            let minute = ends.len();
            ends.push(log.len() as u32);
            if bear_taken.is_none() && !search.is_free(bear) {
                bear_taken = Some(minute as u32);
            }
            while open_doors.pop_if(|door| !search.is_free(*door)).is_some() {}
            if costs.is_due(&log)
                && (costs.prefers_cells(&log, minute) || log.len() > room - room / 16)
            {
                return None;
            }
        }
        // The bear is home before the last door falls, so to him all later minutes are alike.
        let bear_taken = bear_taken.or(open_doors.is_empty().then_some(ends.len() as u32 - 1));
        search.restart();
        Some(Self { untaken: search, log, ends, speed: forest.speed, bear, home, bear_taken })
    }
}
