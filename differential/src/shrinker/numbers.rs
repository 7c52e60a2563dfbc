//! The passes that change related numbers together. They need a typed generator's signs and ranges.
//!
//! ```text
//! 3, 2     →  3, -1     a sign is turned
//! 2, 0, 2  →  0, 2, 0   two values are exchanged everywhere
//! 90, 91   →  10, 11    numbers are lowered by the same amount
//! 60, 40   →  0, 100    weight moves from one number to a later one
//! ```

use super::search::{Candidates, Search, TINY};
use super::steps::halvings;
use crate::recording::{Choice, Spelling};

/// Pairs are formed among the first and the last so many numbers.
const FEW: usize = 8;

impl<Input: Clone + PartialEq, C: Candidates<Input>> Search<'_, Input, C> {
    pub(super) fn on_related_numbers(&mut self) {
        for at in self.some_numbers() {
            self.turn_sign(at);
            self.rename(at);
            // An index may have to stay as far from a length, or from other indices, as it is.
            let least = self.value(at);
            let greater = (0..self.choices.len())
                .filter(|&other| self.is_number(other) && self.value(other) >= least);
            self.lower_alike(&greater.collect::<Vec<_>>());
        }
        let numbers = self.some_numbers();
        for (place, &first) in numbers.iter().enumerate() {
            for &second in &numbers[place + 1..] {
                self.lower_alike(&[first, second]);
                self.move_weight(first, second);
            }
        }
    }

    fn is_number(&self, at: usize) -> bool {
        self.choices.get(at).is_some_and(|choice| choice.spelling == Spelling::Signed)
    }

    fn some_numbers(&self) -> Vec<usize> {
        let mut numbers: Vec<usize> =
            (0..self.choices.len()).filter(|&at| self.is_number(at)).collect();
        // The longer the input, the more each try costs.
        let few = if numbers.len() > 500 { 2 } else { FEW };
        if numbers.len() > 2 * few {
            numbers.drain(few..numbers.len() - few);
        }
        numbers
    }

    fn turn_sign(&mut self, at: usize) {
        let value = self.value(at);
        for lower in (1..value.min(TINY)).chain([value.saturating_sub(1), value]) {
            let turn = |choices: &mut Vec<Choice>| {
                (choices[at].value, choices[at].is_negative) = (lower, !choices[at].is_negative)
            };
            if value > 0 && self.attempt(turn) {
                return;
            }
        }
    }

    /// Keys and vertices may only have to be equal or different.
    fn rename(&mut self, at: usize) {
        for lower in 0..self.value(at).min(TINY) {
            let Some(&Choice { value, most, .. }) =
                self.choices.get(at).filter(|choice| choice.value > lower)
            else {
                return;
            };
            self.attempt(|choices| {
                let alike = choices
                    .iter_mut()
                    .filter(|choice| choice.spelling == Spelling::Signed && choice.most == most);
                for choice in alike.filter(|choice| [lower, value].contains(&choice.value)) {
                    choice.value ^= lower ^ value;
                }
            });
        }
    }

    fn lower_alike(&mut self, group: &[usize]) {
        let least = |search: &Self| group.iter().map(|&at| search.value(at)).min().unwrap_or(0);
        for step in
            [least(self)].into_iter().chain(halvings(least(self) as usize).map(|step| step as u64))
        {
            while (1..=least(self)).contains(&step)
                && self.attempt(|choices| group.iter().for_each(|&at| choices[at].value -= step))
            {
            }
        }
    }

    /// The sum stays the same, or the two change places.
    fn move_weight(&mut self, from: usize, to: usize) {
        let whole = self.value(from);
        if whole == 0 || !self.is_number(to) {
            return;
        }
        self.attempt(|choices| choices.swap(from, to));
        for step in
            [self.value(from)].into_iter().chain(halvings(whole as usize).map(|step| step as u64))
        {
            while self.is_number(to)
                && (1..=self.value(from)).contains(&step)
                && self.attempt(|choices| shift(choices, from, to, step))
            {}
        }
    }
}

/// Past the end of its range, the second number wraps around as its type would.
fn shift(choices: &mut [Choice], from: usize, to: usize, step: u64) {
    let signed = |choice: Choice, value: u64| {
        if choice.is_negative { -i128::from(value) } else { value.into() }
    };
    let sum = signed(choices[to], choices[to].value) + signed(choices[from], step);
    let most = i128::from(choices[to].most);
    let sum = match choices[to].most {
        // The least value of a signed type is a power of two away from zero.
        half if half.is_power_of_two() && half >= 128 => (sum + most).rem_euclid(2 * most) - most,
        _ if sum > most => sum - most - 1,
        _ => sum.max(-most),
    };
    choices[from].value -= step;
    (choices[to].value, choices[to].is_negative) = (sum.unsigned_abs() as u64, sum < 0);
}
