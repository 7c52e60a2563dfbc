//! The bees' BFS, for as long as tiles are quicker than cells.

use super::TileBees;
use super::cost::Costs;
use super::layout::Layout;
use super::log::Log;
use super::search::{Cells, Search};
use crate::mecho::Forest;
use crate::mecho::strategy::{PAGE_ENTRIES, Strategy, Switch};

impl TileBees {
    /// Also returns the switch to cells and the forest, if the bees are to go on there.
    pub(in crate::mecho) fn spread(
        forest: Forest,
        strategy: Strategy,
    ) -> (Self, Option<(Switch, Forest)>) {
        let layout = Layout::new(&forest);
        let (speed, longest_walk) = (forest.speed, forest.longest_walk());
        let (bear, home) = (layout.cell(forest.bear), layout.cell(forest.home));
        let doors: Vec<Cells> = forest.doors().into_iter().map(|at| layout.cell(at)).collect();
        let (grass, hives) = layout.grass_and_hives(&forest);
        let mut costs = Costs::new(&grass, layout.stride, forest.stride);
        let mut search = Search::new(grass.into_iter(), layout.stride);
        search.free(&hives);
        hives.into_iter().for_each(|hives| search.touch(hives));

        // Room that is never written costs nothing. Few maps that suit tiles need more.
        search.reserve_log((forest.cells.len() / 3).min(PAGE_ENTRIES + PAGE_ENTRIES / 8));
        let mut log = Log::new(&search, layout.stride, strategy);
        let (mut open_doors, mut bear_taken) = (doors.clone(), None);
        let mut end_of_walks = u32::MAX;
        let entries_to_stay = strategy.entries_to_stay(forest.cells.len());
        let mut forest = Some(forest);
        let on_cells = loop {
            let entries = log.record(&mut search);
            let minute = log.last_minute();
            if bear_taken.is_none() && !search.is_free(bear) {
                bear_taken = Some(minute);
                end_of_walks = minute + longest_walk;
            }
            while open_doors.pop_if(|door| !search.is_free(*door)).is_some() {}
            let may_stop = minute >= end_of_walks && strategy.stops_early(entries);
            let is_over = search.is_idle() || open_doors.is_empty() || may_stop;
            if search.log().len() > entries_to_stay {
                forest = None;
            }
            let switch = match strategy {
                Strategy::Cheapest if is_over => None,
                Strategy::Cheapest => costs.switch(search.log(), entries, minute),
                Strategy::Forced { switch, .. } => switch.filter(|switch| switch.minute == minute),
            };
            let on_cells = switch.and_then(|switch| Some((switch, forest.take()?)));
            if is_over || on_cells.is_some() {
                break on_cells;
            }
        };
        // The bear is home by now or never, so to him all later minutes are alike.
        let bear_taken = bear_taken.or(open_doors.is_empty().then(|| log.last_minute()));
        log.finish(&mut search);
        let untaken = search.into_free_cells();
        (Self { layout, log, untaken, speed, bear, home, doors, bear_taken }, on_cells)
    }
}
