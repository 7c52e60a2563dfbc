//! Mecho the bear (BOJ 5465, IOI 2009): how late he can leave for home.
//!
//! Let `b(c)` be the minute at which the bees take cell `c`. Count time in the bear's steps, `S`
//! to the minute: he may stand on `c` at time `t` only if `t < b(c)·S`.
//!
//! - [`bisect()`] searches for the longest wait, with one escape BFS a probe.
//! - [`sweep()`] plays the film backwards, once. The bees retreat, and the region from which the bear
//!   gets home grows out of `D`, a cell a step, waiting wherever it touches them. The minute in
//!   which it reaches `M` is the answer.
//!
//! ```text
//! S = 2     H G G M G D     b(c)        0 1 2 3 4 -
//!                           latest t    - 1 3 5 7 -      answer: 5 / S = 2
//! ```
//!
//! # Two forms
//!
//! Each search exists twice. On open ground it runs on tiles of 8×8 bits, and moves several cells
//! at once. In mazes and narrow corridors a tile would yield one cell at a time, so there it runs on
//! a queue of cells. The bees start on tiles, and go on with cells once that is clearly cheaper.

mod bees;
mod bisect;
mod cell;
mod cells;
mod forest;
mod guarantees;
mod parse;
mod strategy;
mod tiles;

pub use bees::Bees;
pub use forest::{Forest, Terrain};
#[doc(hidden)]
pub use strategy::{Strategy, Switch};

use thiserror::Error;

use crate::Limit;

/// The statement's limit on the side.
pub const SIDE: Limit = Limit::new("the side N", 1, 800);
/// The statement's limit on the bear's steps a minute.
pub const SPEED: Limit = Limit::new("the speed S", 1, 1000);

/// The bear has a way home and the bees never reach him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("there is no finite answer: the bees never reach M, so the bear can eat for ever")]
pub struct Unbounded;

/// A promise of the statement that a forest does not keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum BrokenGuarantee {
    /// Trees and hives cut the bear off from his home.
    #[error("no path of grass joins M to D")]
    NoWayHome,
    /// The bees never reach the bear.
    #[error("no path of grass joins M to a hive")]
    NoWayToHive,
}

/// The longest wait, in minutes, that the bear survives, or `None` if he cannot get home at all.
///
/// # Errors
///
/// [`Unbounded`], which the statement's guarantees rule out.
///
/// # Complexity
///
/// O(N²) time and memory.
///
/// # Example
///
/// ```
/// use gridjudge_solvers::mecho::{Forest, sweep};
///
/// let forest = Forest::parse("3 2\nGMG\nGGD\nGGH\n")?;
/// assert_eq!(sweep(forest), Ok(Some(2)));
/// # Ok::<(), gridjudge_solvers::ParseError>(())
/// ```
pub fn sweep(forest: Forest) -> Result<Option<u32>, Unbounded> {
    Bees::spread(forest).sweep()
}

/// The same answer as [`sweep()`], by the usual binary search.
///
/// # Errors
///
/// [`Unbounded`], which the statement's guarantees rule out.
///
/// # Complexity
///
/// O(N² log N) time.
///
/// # Example
///
/// ```
/// use gridjudge_solvers::mecho::{Forest, bisect};
///
/// let forest = Forest::parse("3 1\nHHG\nHGM\nDGG\n")?;
/// assert_eq!(bisect(forest), Ok(None));
/// # Ok::<(), gridjudge_solvers::ParseError>(())
/// ```
pub fn bisect(forest: Forest) -> Result<Option<u32>, Unbounded> {
    Bees::spread(forest).bisect()
}
