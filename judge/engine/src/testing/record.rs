//! What the runs of one program have shown so far.

use std::time::Duration;

use gridjudge_differential::Origin;
use gridjudge_formats::{Fault, Visibility};
use gridjudge_languages::WarmOutput;
use gridjudge_runner::Run;

use super::clock::Clock;
use crate::case::Case;
use crate::coverage::Coverage;
use crate::failure::FailedRun;
use crate::rule::Credit;
use crate::score::{Runs, TestRun};

/// Warm runs differ by this much by chance.
const TIME_NOISE: Duration = Duration::from_millis(20);
const MEMORY_NOISE_BYTES: u64 = 4 << 20;

/// The time and memory that a program took.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// The slowest case that passed.
    pub slowest: Option<(Duration, Origin, Visibility)>,
    /// In bytes, among the cases that passed.
    pub peak_memory: u64,
    /// The most time that a case had taken when it was stopped for that.
    pub over_time: Option<Duration>,
    /// The same for memory, in bytes.
    pub over_memory: Option<u64>,
    /// Each way in which it failed a case.
    pub(crate) faults: Vec<Fault>,
}

#[derive(Default)]
pub(crate) struct Record {
    pub(crate) usage: Usage,
    pub(crate) coverage: Coverage,
    /// The last run of each stored test.
    pub(crate) runs: Runs,
    /// The first case that failed once and then passed, and was not held against the program.
    pub(crate) forgiven: Option<(Case, Fault)>,
    /// The shortest case on which its output could not be judged, and how many there were.
    pub(crate) undecided: Option<(Case, u64)>,
    /// Whether there are warm runs, and they have given the same results as fresh ones.
    pub(crate) trusts_warm: bool,
    /// Of the run that gave the verdict. Later failures are only counted.
    pub(super) failing_seed: Option<u32>,
    last_seed: u32,
    /// The greatest costs among the warm runs that were then measured in a fresh process.
    warm_time: Duration,
    warm_memory: u64,
    /// The broken limits, on small cases and on large ones.
    pub(super) overruns: [u64; 2],
    pub(super) clock: Clock,
}

impl Record {
    pub(crate) fn new(seed: u64) -> Self {
        Self { trusts_warm: true, last_seed: (seed as u32).wrapping_mul(7919), ..Self::default() }
    }

    /// A hash seed that no run has had.
    pub(crate) fn new_seed(&mut self) -> u32 {
        self.last_seed = self.last_seed.wrapping_add(1);
        self.last_seed
    }

    /// Whether a warm run may be the slowest or the largest so far. Its case must then be measured in a
    /// fresh process.
    pub(super) fn raises_costs(&mut self, warm: &WarmOutput) -> bool {
        // A warm process has a size of its own, which the first run shows.
        if self.warm_memory == 0 && warm.memory <= self.usage.peak_memory {
            self.warm_memory = warm.memory;
        }
        // An earlier warm run may have been slow only for waiting for a processor.
        let slowest = self.usage.slowest.as_ref().map_or(Duration::ZERO, |slowest| slowest.0);
        let raises = warm.time > TIME_NOISE.max(self.warm_time.min(slowest).mul_f64(1.1))
            || warm.memory > self.warm_memory + MEMORY_NOISE_BYTES.max(self.warm_memory / 10);
        if raises {
            self.warm_time = self.warm_time.max(warm.time);
            self.warm_memory = self.warm_memory.max(warm.memory);
        }
        raises
    }

    /// Does nothing unless the case is a stored test.
    pub(super) fn note_run(&mut self, case: &Case, run: TestRun) {
        if let Some(slot) = &case.slot {
            self.runs.insert(slot.run, run);
        }
    }

    pub(super) fn note_credit(&mut self, case: &Case, credit: Credit, time: Duration, memory: u64) {
        self.note_run(case, TestRun { ending: Ok(credit), time, memory, is_doubtful: false });
    }

    pub(super) fn note_pass(&mut self, run: &Run, case: &Case) {
        let usage = &mut self.usage;
        usage.peak_memory = usage.peak_memory.max(run.memory);
        if usage.slowest.as_ref().is_none_or(|slowest| run.time > slowest.0) {
            usage.slowest = Some((run.time, case.origin.clone(), case.visibility));
        }
    }

    pub(super) fn note_undecided(&mut self, case: &Case) {
        let (shortest, count) = self.undecided.get_or_insert_with(|| (case.clone(), 0));
        let order =
            |case: &Case| (case.input.size(), case.origin.recipe().map(|recipe| recipe.seed));
        if order(case) < order(shortest) {
            *shortest = case.clone();
        }
        *count += 1;
    }

    /// Returns whether it broke a limit.
    pub(super) fn note_failure(&mut self, failure: &FailedRun) -> bool {
        let usage = &mut self.usage;
        if !usage.faults.contains(&failure.fault) {
            usage.faults.push(failure.fault);
        }
        match failure.fault {
            Fault::Time => usage.over_time = usage.over_time.max(Some(failure.run.time)),
            Fault::Memory => usage.over_memory = usage.over_memory.max(Some(failure.run.memory)),
            Fault::Output => {}
            Fault::WrongAnswer | Fault::Crash => return false,
        }
        true
    }
}
