//! Keeping line breaks in place under a validator that reads words and cannot see them.
//!
//! ```text
//! 2              cutting the first line leaves a count and one item to such a validator,
//! 1 7   →  1 7   but a program that reads lines would crash on it
//! ```
//!
//! So an edit must also fit the layouts that all the generated samples fit.

use super::layout::{self, Layout};

/// What an edited input's lines must be like.
pub(crate) struct Lines {
    layouts: Vec<Layout>,
    original: String,
}

impl Lines {
    /// `None` if the validator sees line breaks itself. `samples` makes other legal inputs.
    pub(super) fn of(
        input: &str,
        is_legal: impl Fn(&str) -> bool,
        samples: impl FnOnce() -> Vec<String>,
    ) -> Option<Self> {
        let text = input.trim_end();
        let with = |at: usize, blank: &str| format!("{}{blank}{}\n", &text[..at], &text[at + 1..]);
        let joined =
            [text.find('\n'), text.rfind('\n')].into_iter().flatten().map(|at| with(at, " "));
        let split = text.find(' ').map(|at| with(at, "\n"));
        if !joined.chain(split).any(|other| is_legal(&other)) {
            return None;
        }
        let mut samples = samples();
        samples.push(input.into());
        Some(Self { layouts: layout::infer(&samples), original: input.into() })
    }

    pub(crate) fn fit(&self, input: &str) -> bool {
        if self.layouts.is_empty() {
            return keeps_counts(&self.original, input);
        }
        let rows = layout::rows(input);
        self.layouts.iter().all(|layout| layout.fits(&rows))
    }
}

/// Whether two inputs are laid out alike, and differ only in words that cannot be counts or commands.
fn keeps_counts(original: &str, edited: &str) -> bool {
    let before = layout::rows(original);
    let after = layout::rows(edited);
    let words = original.split_whitespace().count() as u64;
    let is_value =
        |word: &str| word.parse::<i64>().is_ok_and(|number| number.unsigned_abs() > words);
    let is_kept = |(old, new): (&Vec<&str>, &Vec<&str>)| {
        old.len() == new.len() && old.iter().zip(new).all(|(old, new)| old == new || is_value(old))
    };
    before.len() == after.len() && before.iter().zip(&after).all(is_kept)
}
