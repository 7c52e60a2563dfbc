//! Keeping line breaks in place under a validator that reads words and cannot see them.
//!
//! ```text
//! 2              cutting the first line leaves a count and one item to such a validator,
//! 1 7   →  1 7   but a program that reads lines would crash on it
//! ```

use std::collections::BTreeSet;

/// So many lines at the start must each be like the same line of the model.
const HEADER_LINES: usize = 3;
/// In a longer input, words do not add up by chance.
const SHORT_BYTES: usize = 4 << 10;
/// So many words at the start of a line may be counts.
const COUNTS: usize = 4;

/// What may explain how many words a line has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Length {
    Fixed(usize),
    /// This word of the first line counts them.
    First(usize),
    /// It counts one more, as for the parents in a tree.
    FirstLessOne(usize),
    /// This word of the line above counts them.
    Above(usize),
    /// This word of the line counts those after it.
    Own(usize),
}

/// What the lines of a model input are like.
pub(crate) struct Lines {
    header: Vec<Vec<Length>>,
    later: BTreeSet<Length>,
}

impl Lines {
    pub(super) fn of(model: &str) -> Self {
        let header = lengths(model).take(HEADER_LINES).collect();
        Self { header, later: lengths(model).skip(1).flatten().collect() }
    }

    pub(crate) fn fit(&self, input: &str) -> bool {
        let fits = |(line, own): (usize, Vec<Length>)| match self.header.get(line) {
            Some(model) => own.iter().any(|length| model.contains(length)),
            None => own.iter().any(|length| self.later.contains(length)),
        };
        input.len() > SHORT_BYTES || lengths(input).enumerate().all(fits)
    }
}

/// The input on one line, if it has several. Only a validator that reads words takes that.
pub fn on_one_line(input: &str) -> Option<String> {
    input.trim().contains('\n').then(|| input.trim().replace('\n', " ") + "\n")
}

fn lengths(input: &str) -> impl Iterator<Item = Vec<Length>> {
    let mut first = None;
    let mut above = [None; COUNTS];
    input.lines().map(move |line| {
        let mut words = line.split_whitespace();
        let count = line.split_whitespace().count();
        let own = [(); COUNTS].map(|()| words.next()?.parse::<usize>().ok());
        let mut lengths = vec![Length::Fixed(count)];
        for word in 0..COUNTS {
            let header = first.and_then(|first: [_; COUNTS]| first[word]);
            lengths.extend((header == Some(count)).then_some(Length::First(word)));
            lengths.extend((header == Some(count + 1)).then_some(Length::FirstLessOne(word)));
            lengths.extend((above[word] == Some(count)).then_some(Length::Above(word)));
            let is_counted = own[word].is_some() && own[word] == count.checked_sub(word + 1);
            lengths.extend(is_counted.then_some(Length::Own(word)));
        }
        first = first.or(Some(own));
        above = own;
        lengths
    })
}
