//! What is measured, for both the timed benches and the gate on instruction counts.

#![forbid(unsafe_code)]

mod baseline;
mod stages;

pub use baseline::{Baseline, Counts, TOLERANCE_PERCENT};
pub use stages::{Job, STAGES, Stage};
