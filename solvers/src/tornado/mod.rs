//! The sand tornado (BOJ 20057): how much sand leaves the grid, in one pass along the spiral.
//!
//! ```text
//! .  .  2  .  .    outward: rings that the tornado has yet to visit
//! . 10  7  1  .
//! 5  α  y  x  .    ← the leg
//! . 10  7  1  .
//! .  .  2  .  .    inward: rings that it has left for good
//! ```
//!
//! Three things keep a move cheap:
//!
//! - Sand that falls inward never moves again and is never lost, so it is not stored. Only the last
//!   two moves of a leg reach cells that are still to come, around the corner. The grid has a
//!   margin of two cells for those, so no move tests an edge.
//! - Sand that falls outward lands on the next two legs that go the same way. So it is kept in a
//!   list for each of them, and worked out for a whole leg at once. What is left there is lost.
//! - That leaves a move only α and the five percent, which travel in registers.
//!
//! # Why sixteen bits are enough
//!
//! Replace α, which is at most `⌊55p/100⌋ + 9` for a pile `p`, by that bound. Every share then
//! grows with the pile, so a desert with 1000 on every cell bounds every other desert cell by
//! cell, and the largest side bounds the rest because all spirals begin alike. The test
//! `no_cell_outgrows_the_share_table` runs that one case to the end.

mod desert;
mod parse;
mod shares;
mod spiral;

pub use desert::Desert;
pub use spiral::sand_lost;

use crate::Limit;

/// The statement's limit on the side, which must also be odd.
pub const SIDE: Limit = Limit::new("the side N", 3, 499);
/// The statement's limit on each cell.
pub const SAND: Limit = Limit::new("an amount of sand", 0, 1000);
