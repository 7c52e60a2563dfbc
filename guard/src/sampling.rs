//! Taking pairs of times until it is clear which rows are slower than they were.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::project::{Side, Sides};
use crate::ratio::Ratio;
use crate::report::{Row, Verdict};

/// After the fewest pairs, rows that are still unclear get so long, or twice the time that those pairs took.
const PATIENCE: Duration = Duration::from_secs(45);

/// How a comparison with a revision is made.
pub struct Guard {
    /// A row fails if it is surely slower by more than this.
    pub percent: f64,
    /// How many pairs a row gets. One that is clearly fine, or clearly slow, gets the fewest.
    pub pairs: RangeInclusive<usize>,
}

/// Times the rows with these indexes, once each, on one side.
pub type Measure<'a> = &'a mut dyn FnMut(Side, &[usize]) -> Result<Vec<f64>>;

impl Guard {
    /// The ratio of each of so many rows.
    ///
    /// # Errors
    ///
    /// A row cannot be measured.
    pub fn ratios(&self, count: usize, measure: Measure<'_>) -> Result<Vec<Ratio>> {
        let mut ratios = self.sample(&Vec::from_iter(0..count), measure)?;
        // Among many rows one may look slow by chance, but not twice running.
        let slow: Vec<usize> =
            (0..count).filter(|&row| self.verdict(ratios[row]) == Verdict::Slower).collect();
        for (&row, ratio) in slow.iter().zip(self.sample(&slow, measure)?) {
            ratios[row] = ratio;
        }
        Ok(ratios)
    }

    /// A row of a report, with its verdict.
    pub fn row(&self, package: &str, target: &str, name: &str, ratio: Ratio) -> Row {
        let verdict = self.verdict(ratio);
        Row { package: package.into(), target: target.into(), name: name.into(), ratio, verdict }
    }

    fn verdict(&self, Ratio { low, high, .. }: Ratio) -> Verdict {
        let allowed = 1.0 + self.percent / 100.0;
        if low > allowed {
            Verdict::Slower
        } else if high > allowed {
            Verdict::Undecided
        } else if high * allowed < 1.0 {
            Verdict::Faster
        } else {
            Verdict::Fine
        }
    }

    fn sample(&self, rows: &[usize], measure: Measure<'_>) -> Result<Vec<Ratio>> {
        let mut times: Vec<Sides<Vec<f64>>> = vec![Sides::default(); rows.len()];
        let mut open: Vec<usize> = (0..rows.len()).collect();
        let started = Instant::now();
        let mut deadline = None;
        for pair in 1..=*self.pairs.end() {
            if open.is_empty() || deadline.is_some_and(|deadline| Instant::now() > deadline) {
                break;
            }
            let asked: Vec<usize> = open.iter().map(|&index| rows[index]).collect();
            let order = if pair % 2 == 0 { [Side::New, Side::Old] } else { [Side::Old, Side::New] };
            for side in order {
                for (&index, time) in open.iter().zip(measure(side, &asked)?) {
                    times[index][side].push(time);
                }
            }
            if pair >= *self.pairs.start() {
                deadline
                    .get_or_insert_with(|| Instant::now() + PATIENCE.max(2 * started.elapsed()));
                open.retain(|&index| {
                    self.verdict(Ratio::of(&times[index].new, &times[index].old))
                        == Verdict::Undecided
                });
            }
        }
        Ok(times.iter().map(|times| Ratio::of(&times.new, &times.old)).collect())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The verdicts of twenty rows, of which the first is slower by this factor. A third of all times are half
    /// as long again, as on a busy machine.
    fn verdicts(factor: f64, seed: u64) -> Vec<Verdict> {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut measure = |side, rows: &[usize]| {
            let time = |&row: &usize| {
                let noise =
                    rng.random_range(1.0..1.04) * if rng.random_bool(0.3) { 1.5 } else { 1.0 };
                noise * if (side, row) == (Side::New, 0) { factor } else { 1.0 }
            };
            Ok(rows.iter().map(time).collect())
        };
        let guard = Guard { percent: 10.0, pairs: 11..=400 };
        guard
            .ratios(20, &mut measure)
            .unwrap()
            .into_iter()
            .map(|ratio| guard.verdict(ratio))
            .collect()
    }

    #[test]
    fn noise_fails_nothing_and_a_slowdown_fails_its_own_row() {
        for seed in 0..100 {
            assert_eq!(verdicts(1.0, seed), [Verdict::Fine; 20], "seed {seed}");
            let slowed = verdicts(1.15, seed);
            assert_eq!(slowed[0], Verdict::Slower, "seed {seed}");
            assert_eq!(slowed[1..], [Verdict::Fine; 19], "seed {seed}");
        }
    }

    #[test]
    fn a_slowdown_of_just_what_is_allowed_is_seldom_decided() {
        let undecided = (0..100).filter(|&seed| verdicts(1.1, seed)[0] == Verdict::Undecided);
        assert!(undecided.count() >= 90);
    }
}
