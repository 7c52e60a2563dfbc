//! Times two builds in pairs, and decides which benches are surely slower. It knows no particular bench.
//!
//! [`compare()`] does the whole job for a Cargo project's Criterion benches:
//!
//! 1. `project` copies the working tree and the revision, with `git` and `mirror`.
//! 2. `checkout` builds the bench targets that `targets` finds in each copy.
//! 3. `criterion` lists their benches, and times them briefly.
//! 4. `sampling` takes those times in pairs, until the `ratio` of each bench is clear.
//! 5. `report` prints the result.

#![forbid(unsafe_code)]

mod checkout;
mod compare;
mod criterion;
mod git;
mod mirror;
mod project;
mod ratio;
mod report;
mod sampling;
mod targets;
mod tool;

pub use checkout::{Checkout, Executable};
pub use compare::{Observer, Request, compare};
pub use project::{Project, Side, Sides};
pub use ratio::{Ratio, median};
pub use report::{Report, Row, Skipped, Verdict};
pub use sampling::{Guard, Measure};
