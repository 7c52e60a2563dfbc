//! Which form the searches take. No choice here changes an answer.

/// So many entries of the bees' log, 7.5 MiB, are kept in full. No contest map has more.
pub(super) const PAGE_ENTRIES: usize = 5 << 17;

/// A folded page keeps a few fronts' worth of entries, so it must hold many more to be worth folding.
const PAGE_FRONTS: usize = 32;

/// How the bees choose between tiles and cells.
#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    /// By what each form has cost so far.
    Cheapest,
    /// As told, so that a test reaches every form on any map.
    Forced {
        /// `None` stays on tiles.
        switch: Option<Switch>,
        /// The log is folded whenever it has more entries than this.
        page_entries: usize,
    },
}

/// The bees' move from tiles to cells.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    /// The last minute on tiles. Minute 0 only places the hives.
    pub minute: u32,
    /// Whether the sweep returns to tiles when it comes back to that minute.
    pub sweep_returns: bool,
}

impl Strategy {
    /// Whether bees that are no longer needed stop on tiles, after a minute of so many entries.
    /// In a lone corridor they go on until they switch, since cells suit the bear's searches there.
    pub(super) fn stops_early(self, entries: usize) -> bool {
        entries > 2 || matches!(self, Self::Forced { .. })
    }

    /// Only fronts too wide to fold make a log longer than this, and by then they have most of the map.
    /// The bees then stay on tiles, so that the forest's cells can be freed.
    pub(super) fn entries_to_stay(self, cells: usize) -> usize {
        match self {
            Self::Cheapest => (2 * PAGE_ENTRIES).max(cells / 8),
            Self::Forced { .. } => usize::MAX,
        }
    }

    /// For a page whose longest minute has so many entries.
    pub(super) fn page_entries(self, front: usize) -> usize {
        match self {
            Self::Cheapest => PAGE_ENTRIES.max(PAGE_FRONTS * front),
            Self::Forced { page_entries, .. } => page_entries,
        }
    }
}
