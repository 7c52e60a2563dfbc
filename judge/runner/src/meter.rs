//! Adding samples up to the time that a program slept, and the time on its wall clock.

use std::time::Duration;

use crate::sample::{State, TICK};

/// While a program waits for a processor, its wall clock goes so many times slower. So a busy machine
/// does not end a run, and every run still ends.
const SLOWDOWN: u32 = 20;

#[derive(Default)]
pub(crate) struct Meter {
    pub(crate) asleep: Duration,
    /// The wall clock, without the time on a processor.
    pub(crate) off_processor: Duration,
    /// Its processor time at the last look, if it was asleep then.
    asleep_at: Option<Duration>,
}

impl Meter {
    /// `interval` is the time since the last look, and `processor` the program's total.
    pub(crate) fn add(&mut self, state: State, processor: Duration, interval: Duration) {
        let is_asleep = state <= State::OnStream;
        // A late look means that the judge was starved. It shows a long sleep only if the program
        // was asleep at the last look too, and has not run since.
        let slept_through = is_asleep && self.asleep_at == Some(processor);
        let interval = if slept_through { interval } else { interval.min(2 * TICK) };
        if is_asleep {
            self.asleep += interval;
        }
        self.off_processor += if state == State::Running { interval / SLOWDOWN } else { interval };
        self.asleep_at = is_asleep.then_some(processor);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn only_a_sleep_is_time_and_a_wait_for_a_processor_hardly_moves_the_wall_clock() {
        let long_sleep = 2 * SECOND + 2 * TICK;
        for (state, asleep, off_processor) in [
            (State::Asleep, long_sleep, long_sleep),
            (State::Delayed, Duration::ZERO, 6 * TICK),
            (State::Running, Duration::ZERO, 6 * TICK / SLOWDOWN),
        ] {
            let mut meter = Meter::default();
            (0..3).for_each(|_| meter.add(state, Duration::ZERO, SECOND));
            assert_eq!((meter.asleep, meter.off_processor), (asleep, off_processor));
        }
    }
}
