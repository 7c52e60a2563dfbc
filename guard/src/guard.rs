//! Deciding, from pairs of times, which rows are surely slower than they were.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::pairs::Ratio;

/// How a comparison with a revision is made.
pub struct Guard<'a> {
    /// What the working tree is compared with.
    pub revision: &'a str,
    /// A row fails if it is surely slower by more than this.
    pub percent: u32,
    /// How many pairs a row gets. One that is clearly fine, or clearly slow, gets the fewest.
    pub pairs: RangeInclusive<usize>,
}

/// Times the rows given, once each, in the working tree (0) or the revision (1).
pub type Measure<'a> = &'a mut dyn FnMut(usize, &[&str]) -> Result<Vec<f64>>;

impl Guard<'_> {
    /// Prints a line for each row.
    ///
    /// # Errors
    ///
    /// A row is surely slower, or cannot be measured.
    pub fn run(&self, rows: &[&str], measure: Measure<'_>) -> Result<()> {
        let (Self { revision, percent, .. }, mut slower) = (self, Vec::new());
        for (row, Ratio { low, median, high }) in rows.iter().zip(self.ratios(rows, measure)?) {
            let word = if low > self.tolerance() {
                slower.push(format!("{row} takes {median:.2} times as long as at {revision}"));
                "slower"
            } else if median > self.tolerance() {
                "too noisy to tell"
            } else if high * self.tolerance() < 1.0 {
                "faster"
            } else {
                ""
            };
            println!(
                "{}",
                format!("{row:36} {median:.2}×  ({low:.2} to {high:.2})  {word}").trim_end()
            );
        }
        ensure!(slower.is_empty(), "{}", slower.join("\n"));
        println!(
            "None of {} rows is surely more than {percent}% slower than at {revision}.",
            rows.len()
        );
        Ok(())
    }

    fn tolerance(&self) -> f64 {
        1.0 + f64::from(self.percent) / 100.0
    }

    /// Among so many rows one may look slow by chance, but not twice running.
    fn ratios(&self, rows: &[&str], measure: Measure<'_>) -> Result<Vec<Ratio>> {
        let mut ratios = self.sample(rows, measure)?;
        let slow: Vec<usize> =
            (0..rows.len()).filter(|&row| ratios[row].low > self.tolerance()).collect();
        let again = self.sample(&Vec::from_iter(slow.iter().map(|&row| rows[row])), measure)?;
        slow.into_iter().zip(again).for_each(|(row, ratio)| ratios[row] = ratio);
        Ok(ratios)
    }

    fn sample(&self, rows: &[&str], measure: Measure<'_>) -> Result<Vec<Ratio>> {
        let mut times = vec![[Vec::new(), Vec::new()]; rows.len()];
        let mut open: Vec<usize> = (0..rows.len()).collect();
        for pair in 1..=*self.pairs.end() {
            let names: Vec<&str> = open.iter().map(|&row| rows[row]).collect();
            // The two take turns to go first.
            for side in [pair % 2, 1 - pair % 2].into_iter().filter(|_| !names.is_empty()) {
                for (&row, time) in open.iter().zip(measure(side, &names)?) {
                    times[row][side].push(time);
                }
            }
            open.retain(|&row| {
                let Ratio { low, median, .. } = Ratio::of(&times[row][0], &times[row][1]);
                let is_clear = low > self.tolerance() || median < self.tolerance().sqrt();
                pair < *self.pairs.start() || !is_clear
            });
        }
        Ok(times.iter().map(|[new, old]| Ratio::of(new, old)).collect())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Fifty rows, of which the first is slower by this factor. A third of all times are half as
    /// long again, as on a busy machine.
    fn verdict(factor: f64, seed: u64) -> Result<()> {
        let names: Vec<String> = (0..50).map(|row| format!("row-{row}")).collect();
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut measure = |side, rows: &[&str]| {
            let mut time = |row: &&str| {
                let noise =
                    rng.random_range(1.0..1.04) * if rng.random_bool(0.3) { 1.5 } else { 1.0 };
                noise * if (side, *row) == (0, "row-0") { factor } else { 1.0 }
            };
            Ok(rows.iter().map(&mut time).collect())
        };
        let guard = Guard { revision: "main", percent: 10, pairs: 11..=80 };
        guard.run(&Vec::from_iter(names.iter().map(String::as_str)), &mut measure)
    }

    #[test]
    fn noise_fails_nothing_and_a_slowdown_fails_its_own_row() {
        assert_eq!((0..100).find(|&seed| verdict(1.0, seed).is_err()), None);
        let found: Vec<String> =
            (0..100).filter_map(|seed| Some(verdict(1.2, seed).err()?.to_string())).collect();
        assert!(found.len() >= 90, "only {} of 100 runs found it", found.len());
        assert!(
            found.iter().all(|found| found.starts_with("row-0 takes 1.") && !found.contains('\n'))
        );
    }
}
