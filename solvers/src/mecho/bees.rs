//! The bees' multi-source BFS.

use super::cell::{self, HIVE, OPEN, STAMP, WALKABLE, WATCHED, stamp};
use super::search::{Arrival, Search};
use super::visit::Visit;
use super::{Forest, Unbounded, surge};

/// A forest over which the bees have spread: the half of the work that both methods share.
///
/// Its searches take `&mut self` only to mark cells. They can be called in any order, any number
/// of times.
///
/// # Example
///
/// ```
/// use gridjudge_solvers::mecho::{Bees, Forest};
///
/// let mut bees = Bees::spread(Forest::parse("3 2\nGMG\nGGD\nGGH\n")?);
/// assert!(bees.bear_escapes(2) && !bees.bear_escapes(3));
/// assert_eq!(bees.sweep(), bees.bisect());
/// # Ok::<(), gridjudge_solvers::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bees {
    /// Every grass cell is stamped.
    pub(super) forest: Forest,
    /// The grass next to the home that the bees take, with its minutes, earliest first.
    pub(super) doors: Vec<Visit>,
    /// The minute of the bear's cell, or `None` if the bees never get there.
    pub(super) bear_taken: Option<u32>,
}

impl Bees {
    /// Lets the bees spread until they hold every cell next to the home, or can go no further.
    ///
    /// # Complexity
    ///
    /// O(N²) time.
    pub fn spread(mut forest: Forest) -> Self {
        let mut doors = forest.neighbours(forest.home).to_vec();
        doors.retain(|&at| forest.cells[at] & WALKABLE != 0);
        for &at in doors.iter().chain([&forest.bear]) {
            forest.cells[at] |= WATCHED;
        }
        let mut watch = Watch { open_doors: doors, bear: forest.bear, ..Watch::default() };

        let (mut minute, mut width) = (0, memchr::memchr_iter(HIVE, &forest.cells).count());
        while width != 0 && !watch.is_over() {
            if surge::pays(width, forest.cells.len(), minute) {
                minute += 1;
                width = spread_by_surge(&mut forest, &mut watch, minute);
            } else {
                (minute, width) = spread_by_search(&mut forest, &mut watch, minute);
            }
        }
        // The bear is home before the last door falls, so to him all later minutes are alike.
        for cell in &mut forest.cells {
            *cell |= (*cell & OPEN).wrapping_neg() & stamp(minute);
        }
        let bear_taken = watch.bear_taken.or(watch.is_over().then_some(minute));
        Self { forest, doors: watch.taken_doors, bear_taken }
    }

    /// The first wait that is sure to fail because the bees have the bear or all his doors.
    pub(super) fn hopeless_wait(&mut self) -> Result<u32, Unbounded> {
        match (self.bear_taken, self.doors.last().copied()) {
            (Some(bear), Some(door)) => Ok(bear.min(door.minute())),
            (None, _) if self.bear_escapes(0) => Err(Unbounded),
            _ => Ok(0),
        }
    }

    /// The forest's cells, open for a new search.
    pub(super) fn reopened(&mut self) -> &mut Forest {
        cell::reopen(&mut self.forest.cells);
        &mut self.forest
    }
}

/// Notes the minutes of the watched cells as they fall.
#[derive(Default)]
struct Watch {
    open_doors: Vec<usize>,
    taken_doors: Vec<Visit>,
    bear: usize,
    bear_taken: Option<u32>,
}

impl Watch {
    #[cold]
    #[inline(never)]
    fn fell(&mut self, at: usize, minute: u32) {
        if at == self.bear {
            self.bear_taken = Some(minute);
        }
        if let Some(door) = self.open_doors.iter().position(|&door| door == at) {
            self.open_doors.swap_remove(door);
            self.taken_doors.push(Visit::new(at, minute));
        }
    }

    fn is_over(&self) -> bool {
        self.open_doors.is_empty()
    }
}

/// Takes the cells of one minute, and counts them.
fn spread_by_surge(forest: &mut Forest, watch: &mut Watch, minute: u32) -> usize {
    let width = surge::advance(&mut forest.cells, forest.stride, minute);
    for at in forest.neighbours(forest.home).into_iter().chain([forest.bear]) {
        if forest.cells[at] & STAMP == stamp(minute) {
            watch.fell(at, minute);
        }
    }
    width
}

/// Spreads from the cells taken at `minute` until the bees are done or a surge would be quicker.
/// Returns the minute reached and how many cells it took.
#[inline(never)]
fn spread_by_search(forest: &mut Forest, watch: &mut Watch, mut minute: u32) -> (u32, usize) {
    let (hive, grass) = (stamp(minute), stamp(minute) + WALKABLE);
    let sources = memchr::memchr3_iter(hive, grass, grass + WATCHED, &forest.cells)
        .map(|at| Visit::new(at, minute))
        .collect();
    let area = forest.cells.len();
    let mut search = Search::new(&mut forest.cells, forest.stride, sources);

    let take = |watch: &mut Watch, minute: u32, visit: Visit, cell: &mut u8| {
        *cell |= stamp(minute);
        if *cell & WATCHED != 0 {
            watch.fell(visit.at(), minute);
        }
    };
    while search.width() != 0 && !watch.is_over() && !surge::pays(search.width(), area, minute) {
        search.follow(|_, cell| {
            *cell |= stamp(minute);
            minute += 1;
            Some(0)
        });
        search.advance(|visit, cell| {
            take(watch, minute, visit, cell);
            Arrival::Expand(0)
        });
        minute += 1;
    }
    let width = search.width();
    search.advance(|visit, cell| {
        take(watch, minute, visit, cell);
        Arrival::Skip
    });
    (minute, width)
}
