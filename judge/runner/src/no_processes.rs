//! What stands for `processes.rs` where there is no `/proc`. There are no samples, so the time limit
//! is on the wall clock, memory is judged when the program ends, and only its process group is killed.

use std::io;

use rustix::process::Pid;

use crate::sample::Sample;

pub(crate) fn are_visible() -> bool {
    false
}

pub(crate) fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub(crate) fn kill_descendants() {}

pub(crate) fn exists(_id: i32) -> bool {
    false
}

pub(crate) fn sample(_helper: u32, _program: Option<Pid>, _memory_limit: u64) -> Sample {
    Sample::default()
}

/// Here a new program does not inherit its parent's peak.
pub(crate) fn own_peak_memory() -> u64 {
    0
}
