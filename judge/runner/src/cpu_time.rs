//! Adding up the processor time of all of a program's processes.
//!
//! The kernel adds a child's time to its parent's, unless the parent ignores SIGCHLD. So the time of
//! each process is also noted here: at every sample and, in the sandbox, as the process exits.

use std::collections::HashMap;
use std::time::Duration;

use crate::sample::{Sample, TICK};

/// The kernel's total may lag by a process that is being reaped, so it must be short so many times.
const SAMPLES_TO_BE_SURE: u32 = 3;

#[derive(Default)]
pub(crate) struct CpuTime {
    alive: HashMap<i32, Seen>,
    /// Of the processes that have gone.
    gone: Seen,
    kernels_total: Duration,
    /// For how many samples in a row that total has been short.
    short_samples: u32,
}

#[derive(Default)]
struct Seen {
    measured: Duration,
    /// A child that lives less than a tick is mostly missed, so one that is met stands for its tick.
    estimated: Duration,
}

impl CpuTime {
    /// Notes the last reading of a process.
    #[cfg(any(target_os = "linux", test))]
    pub(crate) fn note_exit(&mut self, id: i32, own: Duration) {
        self.alive.insert(id, Seen { measured: own, estimated: Duration::ZERO });
    }

    /// `exists` says whether a process is still there. A sample can miss one that changes its parent.
    pub(crate) fn add(&mut self, sample: &Sample, exists: impl Fn(i32) -> bool) {
        for process in &sample.processes {
            let seen = self.alive.entry(process.id).or_default();
            if process.own > seen.measured {
                seen.measured = process.own;
                seen.estimated += TICK.mul_f64(process.share);
            }
        }
        for (_, seen) in self.alive.extract_if(|&id, _| !exists(id)) {
            self.gone.measured += seen.measured;
            self.gone.estimated += seen.estimated.saturating_sub(seen.measured);
        }

        let total = sample.processor();
        self.kernels_total = self.kernels_total.max(total);
        // The kernel rounds each process's total for its children down, by up to two ticks.
        let rounding = 2 * TICK * sample.processes.len() as u32;
        if self.short_samples < SAMPLES_TO_BE_SURE {
            let is_short = self.measured() > total + rounding;
            self.short_samples = if is_short { self.short_samples + 1 } else { 0 };
        }
    }

    /// `reaped` is the kernel's total once everything has ended, and zero before that.
    pub(crate) fn total(&self, reaped: Duration) -> Duration {
        let mut noted = self.measured();
        if self.short_samples == SAMPLES_TO_BE_SURE {
            noted += self.gone.estimated;
        }
        noted.max(self.kernels_total).max(reaped)
    }

    fn measured(&self) -> Duration {
        self.gone.measured + self.alive.values().map(|seen| seen.measured).sum::<Duration>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample::ProcessTime;

    const MILLISECOND: Duration = Duration::from_millis(1);

    /// For 100 ticks, a parent runs ten children of a millisecond each, and a sample meets the tenth.
    fn total(is_waited_for: bool, are_exits_seen: bool) -> Duration {
        let mut time = CpuTime::default();
        for tick in 0..100 {
            for child in (10 * tick..10 * tick + 10).filter(|&child| are_exits_seen && child > 1) {
                time.note_exit(child - 1, MILLISECOND);
            }
            let children = TICK * tick as u32 * u32::from(is_waited_for);
            let parent = ProcessTime { id: -1, children, ..ProcessTime::default() };
            let id = 10 * tick + 9;
            let child = ProcessTime { id, own: MILLISECOND, share: 1.0, ..ProcessTime::default() };
            let sample = Sample { processes: vec![parent, child], ..Sample::default() };
            time.add(&sample, |other| other == id || other == -1);
        }
        time.total(Duration::ZERO)
    }

    #[test]
    fn short_lived_children_count_once_whether_or_not_they_are_waited_for() {
        for (is_waited_for, are_exits_seen) in
            [(true, true), (true, false), (false, true), (false, false)]
        {
            let total = total(is_waited_for, are_exits_seen).as_millis();
            assert!((990..=1000).contains(&total), "{is_waited_for} {are_exits_seen}: {total}");
        }
    }
}
