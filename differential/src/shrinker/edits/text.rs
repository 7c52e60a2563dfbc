//! An input as lines of words.

use std::borrow::Cow;
use std::ops::{ControlFlow, Range};

use crate::shrinker::steps::{halvings, places};

/// Takes an edit, and breaks if the pass should end.
pub(super) type Offer<'a> = &'a mut dyn FnMut(&dyn Fn(&mut Text<'_>)) -> ControlFlow<()>;

/// A line, and a word in it.
pub(super) type Place = (usize, usize);

#[derive(Clone)]
pub(super) struct Text<'a> {
    pub(super) lines: Vec<Vec<Cow<'a, str>>>,
}

impl<'a> Text<'a> {
    pub(super) fn parse(input: &'a str) -> Self {
        let words = |line: &'a str| line.split_terminator(' ').map(Cow::Borrowed).collect();
        Self { lines: input.lines().map(words).collect() }
    }

    pub(super) fn print(&self) -> String {
        self.lines.iter().map(|line| line.join(" ") + "\n").collect()
    }

    pub(super) fn word(&self, (line, word): Place) -> &str {
        &self.lines[line][word]
    }

    /// A word with a leading zero is a row of digits, and no number.
    pub(super) fn number(&self, (line, word): Place) -> Option<i128> {
        let word = self.lines.get(line)?.get(word)?;
        word.parse().ok().filter(|_| word.len() == 1 || !word.starts_with('0'))
    }

    pub(super) fn set(&mut self, (line, word): Place, value: impl ToString) {
        self.lines[line][word] = value.to_string().into();
    }

    /// The words of these lines.
    pub(super) fn places(&self, lines: Range<usize>) -> impl Iterator<Item = Place> {
        lines.flat_map(|line| (0..self.lines[line].len()).map(move |word| (line, word)))
    }

    /// How many words a line has, or how many letters if it has one word.
    pub(super) fn width(&self, line: usize) -> usize {
        match &self.lines[line][..] {
            [word] => word.chars().count(),
            words => words.len(),
        }
    }

    pub(super) fn cut_columns(&mut self, line: usize, span: &Range<usize>) {
        match &mut self.lines[line][..] {
            [word] => *word = without(word, span).into(),
            _ => drop(self.lines[line].drain(span.clone())),
        }
    }

    /// Replaces the numbers at these places by their ranks, from `first` up.
    pub(super) fn rank(&mut self, places: &[Place], first: i128) {
        let mut values: Vec<i128> = places.iter().filter_map(|&place| self.number(place)).collect();
        values.sort_unstable();
        values.dedup();
        for &place in places {
            if let Some(value) = self.number(place) {
                self.set(place, first + values.partition_point(|&other| other < value) as i128);
            }
        }
    }
}

pub(super) fn without(word: &str, span: &Range<usize>) -> String {
    word.chars().take(span.start).chain(word.chars().skip(span.end)).collect()
}

/// What to cut from so many items: all but the first few, and then ever shorter runs.
pub(super) fn spans(items: usize) -> impl Iterator<Item = Range<usize>> {
    let kept = (0..usize::BITS).map(|log| 1 << log).take_while(move |&kept| kept < items);
    let runs = halvings(items).flat_map(move |width| {
        let starts = places(0..items.div_ceil(width)).map(move |index| index * width);
        starts.map(move |start| start..items.min(start + width))
    });
    kept.map(move |kept| kept..items).chain(runs)
}
