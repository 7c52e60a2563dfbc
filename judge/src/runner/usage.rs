//! Adding samples up to a program's time and memory.

use std::time::Duration;

use super::tree::Sample;

/// How often time and memory are looked at. Most runs end before the first look.
pub(super) const TICK: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(super) struct Meter {
    processor: Duration,
    asleep: Duration,
    pub(super) memory: u64,
    was_asleep: bool,
    /// Whether any look saw the program, and whether any failed to.
    seen: bool,
    missed: bool,
}

impl Meter {
    /// `interval` is the time since the last look.
    pub(super) fn add(&mut self, sample: Option<Sample>, interval: Duration) {
        let Some(Sample { processor, memory, runnable }) = sample else {
            self.missed = true;
            return;
        };
        if !runnable {
            // A late look means that we were starved. It shows a long sleep only if the program
            // was asleep at the last look too, and has not run since.
            let slept_through = self.was_asleep && processor <= self.processor;
            self.asleep += if slept_through { interval } else { interval.min(2 * TICK) };
        }
        self.processor = self.processor.max(processor);
        self.memory = self.memory.max(memory);
        self.was_asleep = !runnable;
        self.seen = true;
    }

    /// Processor time plus time asleep. Where sleep cannot be seen, the wall clock stands for both.
    pub(super) fn time(&self, processor: Duration, wall: Duration) -> Duration {
        if self.missed && !self.seen {
            wall.max(processor)
        } else {
            self.processor.max(processor) + self.asleep
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn without_samples_processor_time_is_not_added_to_the_wall_clock() {
        let mut usage = Meter::default();
        usage.add(None, 3 * SECOND);
        assert_eq!(usage.time(2 * SECOND, 3 * SECOND), 3 * SECOND);
    }

    #[test]
    fn a_sleep_counts_in_full_however_late_the_looks_but_a_wait_for_a_processor_does_not() {
        for (runnable, expected) in [(false, 2 * SECOND + 2 * TICK), (true, Duration::ZERO)] {
            let mut usage = Meter::default();
            (0..3).for_each(|_| usage.add(Some(Sample { runnable, ..Sample::default() }), SECOND));
            assert_eq!(usage.time(Duration::ZERO, 3 * SECOND), expected);
        }
    }
}
