//! Statistics of times that were taken in pairs, so that drift affects both alike.

use serde::Serialize;

/// The middle value.
///
/// # Panics
///
/// If there is none.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median ratio of pairs, and an interval that holds the true one about 997 times in 1,000.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ratio {
    /// The interval's lower end.
    pub low: f64,
    /// The median.
    pub median: f64,
    /// The interval's upper end.
    pub high: f64,
    /// How many pairs there were.
    pub pairs: usize,
}

impl Ratio {
    /// By the sign test, which assumes nothing about the noise. More noise only widens it.
    ///
    /// # Panics
    ///
    /// If there are no pairs.
    pub fn of(new: &[f64], old: &[f64]) -> Self {
        let mut ratios: Vec<f64> = new.iter().zip(old).map(|(new, old)| new / old).collect();
        ratios.sort_by(f64::total_cmp);
        // The count below the true median has a standard deviation of half the root of the pairs.
        let (middle, reach) = (ratios.len() / 2, (9 * ratios.len() / 4).isqrt() + 1);
        let high = ratios[(middle + reach).min(ratios.len() - 1)];
        Self {
            low: ratios[middle.saturating_sub(reach)],
            median: ratios[middle],
            high,
            pairs: ratios.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_widens_the_interval_and_a_slowdown_moves_it() {
        let noisy = |offset: usize, by: f64| -> Vec<f64> {
            (0..100).map(|run| by * if (run * 7 + offset) % 10 < 3 { 3.0 } else { 1.0 }).collect()
        };
        assert!(Ratio::of(&noisy(0, 1.0), &noisy(5, 1.0)).low <= 1.0);
        assert!(Ratio::of(&noisy(0, 1.2), &noisy(5, 1.0)).low > 1.19);
    }
}
