//! An optimized function and an optimized data structure, each tested against a plain one.

#[cfg(feature = "comparisons")]
pub mod comparisons;

use std::collections::VecDeque;
use std::ops::Range;

/// The greatest value in each window of this width.
pub fn window_max(values: &[i64], width: usize) -> Vec<i64> {
    // The places of the values that no later one has reached.
    let mut leaders = VecDeque::new();
    let mut greatest = Vec::new();
    for (at, &value) in values.iter().enumerate() {
        while leaders.pop_back_if(|last| values[*last] <= value).is_some() {}
        leaders.push_back(at);
        leaders.pop_front_if(|first| *first + width <= at);
        if at + 1 >= width {
            greatest.push(values[leaders[0]]);
        }
    }
    greatest
}

/// A list of numbers that can be changed and summed in logarithmic time. It is a Fenwick tree.
pub struct Sums(Vec<i64>);

impl Sums {
    /// So many zeros.
    pub fn new(length: usize) -> Self {
        Self(vec![0; length])
    }

    /// Adds to one number.
    pub fn add(&mut self, mut at: usize, amount: i64) {
        while at < self.0.len() {
            self.0[at] += amount;
            at |= at + 1;
        }
    }

    /// The sum of some numbers.
    pub fn sum(&self, range: Range<usize>) -> i64 {
        self.before(range.end) - self.before(range.start)
    }

    fn before(&self, mut end: usize) -> i64 {
        let mut sum = 0;
        while end > 0 {
            sum += self.0[end - 1];
            end &= end - 1;
        }
        sum
    }
}
