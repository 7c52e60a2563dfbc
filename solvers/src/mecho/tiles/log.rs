//! What the bees took in each minute.
//!
//! A front takes about fifteen minutes to cross a tile, so the whole log would be three times the
//! size of the map. Far beyond contest size, it is therefore folded from time to time: only the set
//! of cells is kept, and the bees cross that set again whenever its minutes are wanted.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::ops::Range;

use super::search::{Cells, Search};
use crate::mecho::strategy::Strategy;

/// A run of minutes.
#[derive(Clone, Debug)]
pub(super) struct Page {
    first: u32,
    entries: Vec<Cells>,
    /// Where the entries of each minute start, and where the last ones end.
    bounds: Vec<u32>,
}

impl Page {
    fn new(first: u32) -> Self {
        Self { first, entries: Vec::new(), bounds: vec![0] }
    }

    #[inline(always)]
    pub(super) fn minutes(&self) -> Range<u32> {
        self.first..self.first + self.bounds.len() as u32 - 1
    }

    #[inline(always)]
    pub(super) fn taken_in(&self, minute: u32) -> &[Cells] {
        let place = (minute - self.first) as usize;
        &self.entries[self.bounds[place] as usize..self.bounds[place + 1] as usize]
    }

    /// Takes a step, as the next minute. The entries stay with the search until the page is done.
    #[inline(always)]
    fn record(&mut self, search: &mut Search) {
        search.step();
        self.bounds.push(search.log().len() as u32);
    }
}

/// Enough to make a page again.
#[derive(Clone, Debug)]
struct Folded {
    minutes: Range<u32>,
    /// What was taken in the first of them, and in all of them.
    front: Vec<Cells>,
    taken: Vec<Cells>,
}

impl Folded {
    /// Nothing is free in `search`, before or after.
    fn unfold(&self, search: &mut Search) -> Page {
        search.untouch(&self.taken);
        search.free(&self.taken);
        self.front.iter().for_each(|&cells| search.touch(cells));
        let mut page = Page::new(self.minutes.start);
        self.minutes.clone().for_each(|_| page.record(search));
        Page { entries: search.take_log(), ..page }
    }
}

/// Minute 0 holds the hives.
#[derive(Clone, Debug)]
pub(super) struct Log {
    stride: usize,
    strategy: Strategy,
    /// The entries after which a page may be folded.
    room: usize,
    folded: Vec<Folded>,
    /// For each tile, the grass and the hives that no folded page has.
    rest: Vec<u64>,
    latest: Page,
}

impl Log {
    pub(super) fn new(search: &Search, stride: usize, strategy: Strategy) -> Self {
        let room = strategy.page_entries(0);
        let rest = search.free_cells().collect();
        Self { stride, strategy, room, folded: Vec::new(), rest, latest: Page::new(0) }
    }

    /// Lets the bees spread for the next minute, and returns how many entries that made.
    #[inline(always)]
    pub(super) fn record(&mut self, search: &mut Search) -> usize {
        if search.log().len() > self.room {
            self.fold_if_full(search);
        }
        let before = search.log().len();
        self.latest.record(search);
        search.log().len() - before
    }

    pub(super) fn finish(&mut self, search: &mut Search) {
        self.latest.entries = search.take_log();
    }

    pub(super) fn last_minute(&self) -> u32 {
        self.latest.minutes().end - 1
    }

    #[cold]
    fn fold_if_full(&mut self, search: &mut Search) {
        let fronts = self.latest.bounds.windows(2).map(|pair| (pair[1] - pair[0]) as usize);
        self.room = self.strategy.page_entries(fronts.max().unwrap_or(0));
        if search.log().len() > self.room {
            self.fold(search);
        }
    }

    fn fold(&mut self, search: &mut Search) {
        let mut taken = Vec::new();
        for &Cells { tile, .. } in search.log() {
            let free = search.free_in(tile);
            let bits = std::mem::replace(&mut self.rest[tile as usize], free) - free;
            taken.extend((bits != 0).then_some(Cells { bits, tile }));
        }
        taken.shrink_to_fit();
        let minutes = self.latest.minutes();
        let front = search.log()[..self.latest.bounds[1] as usize].to_vec();
        search.clear_log();
        self.latest = Page::new(minutes.end);
        self.folded.push(Folded { minutes, front, taken });
    }

    /// The pages in order, from the one that has this minute. Each is made when it is asked for.
    pub(super) fn pages_from(&self, minute: u32) -> impl DoubleEndedIterator<Item = Cow<'_, Page>> {
        let mut spare = None;
        let folded = self.folded_from(minute).iter().map(move |folded| {
            let blank = || Search::new(repeat_n(0, self.rest.len()), self.stride);
            let search = spare.get_or_insert_with(blank);
            search.reserve_log(self.latest.entries.capacity());
            Cow::Owned(folded.unfold(search))
        });
        folded.chain([Cow::Borrowed(&self.latest)])
    }

    /// A search in which all that those pages and the later minutes take is free.
    pub(super) fn search_from(&self, minute: u32) -> Search {
        let mut search = Search::new(self.rest.iter().copied(), self.stride);
        self.folded_from(minute).iter().for_each(|folded| search.free(&folded.taken));
        search
    }

    fn folded_from(&self, minute: u32) -> &[Folded] {
        &self.folded[self.folded.partition_point(|folded| folded.minutes.end <= minute)..]
    }
}
