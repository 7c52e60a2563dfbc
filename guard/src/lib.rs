//! Times two builds in pairs, and decides which benches are surely slower. It knows no particular bench.

#![forbid(unsafe_code)]

mod guard;
mod pairs;

pub use guard::{Guard, Measure};
pub use pairs::{Ratio, median};
