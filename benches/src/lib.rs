//! What is measured, and the means of measuring it that the bench commands share.

#![forbid(unsafe_code)]

mod baseline;
mod cycles;
mod revision;
mod stages;

pub mod whole;

pub use baseline::{Baseline, Counts, TOLERANCE_PERCENT};
pub use cycles::{PARTS, Part, accept, cycles};
pub use revision::{build, conclude, working_tree};
pub use stages::{Job, STAGES, Stage};
