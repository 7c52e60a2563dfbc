//! Making numbers smaller, and words shorter and plainer.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::{self, Continue};

use super::text::{Offer, Place, Text, spans, without};
use crate::shrinker::steps::{halvings, places};

/// The numbers after the header at once, which keeps their order or their differences.
pub(super) fn lower_together(text: &Text<'_>, offer: Offer<'_>) -> ControlFlow<()> {
    let end = text.lines.len();
    let bodies =
        (0..end.min(3)).map(|first| first..end).chain(places(1..end).map(|line| line..line + 1));
    for lines in bodies {
        let group: Vec<Place> =
            text.places(lines).filter(|&at| text.number(at).is_some()).collect();
        let values = || group.iter().filter_map(|&at| text.number(at));
        let Some(least) = values().min().filter(|_| group.len() > 1) else { continue };
        for first in [0, 1] {
            offer(&|text| group.iter().for_each(|&at| text.set(at, first)))?;
            offer(&|text| text.rank(&group, first))?;
        }
        let changes: [&dyn Fn(i128) -> i128; 4] = [
            &|value| value.saturating_sub(least).saturating_add(1),
            &|value| value / 10 + value.signum(),
            &|value| value / 2,
            &|value| value - value / 2,
        ];
        for change in changes {
            offer(&|text| {
                group.iter().zip(values()).for_each(|(&at, value)| text.set(at, change(value)))
            })?;
        }
    }
    Continue(())
}

/// Each word that stands in several places, and then each word alone.
fn groups(text: &Text<'_>) -> Vec<Vec<Place>> {
    let all: Vec<Place> = text.places(0..text.lines.len()).collect();
    let mut equal: BTreeMap<&str, Vec<Place>> = BTreeMap::new();
    all.iter().for_each(|&at| equal.entry(text.word(at)).or_default().push(at));
    let equal: Vec<_> = equal.into_values().filter(|group| group.len() > 1).collect();
    let singles = places(0..all.len()).map(|index| vec![all[index]]);
    places(0..equal.len()).map(|index| equal[index].clone()).chain(singles).collect()
}

fn set_all(group: &[Place], value: impl ToString, offer: Offer<'_>) -> ControlFlow<()> {
    offer(&|text| group.iter().for_each(|&at| text.set(at, value.to_string())))
}

pub(super) fn lower_each(text: &Text<'_>, offer: Offer<'_>) -> ControlFlow<()> {
    for group in groups(text) {
        let Some(value) = text.number(group[0]) else { continue };
        let size = usize::try_from(value.unsigned_abs()).unwrap_or(usize::MAX);
        let steps = halvings(size).map(|step| value - value.signum() * step as i128);
        for lower in (0..10).chain([value / 10, value / 2]).chain(steps) {
            set_all(&group, lower, offer)?;
        }
    }
    Continue(())
}

/// Names, strings and decimals.
pub(super) fn shorten_words(text: &Text<'_>, offer: Offer<'_>) -> ControlFlow<()> {
    for group in groups(text) {
        let word = text.word(group[0]);
        if word.contains('.') && word.parse::<f64>().is_ok() {
            ["0", "1"].into_iter().try_for_each(|plain| set_all(&group, plain, offer))?;
        }
        for span in spans(word.chars().count()).filter(|span| span.len() < word.chars().count()) {
            set_all(&group, without(word, &span), offer)?;
        }
    }
    Continue(())
}

/// The letters of a string or of a grid's row become ones that come earlier, and that it has too.
pub(super) fn lower_letters(text: &Text<'_>, offer: Offer<'_>) -> ControlFlow<()> {
    let is_row = |&at: &Place| text.number(at).is_none() || at.0 > 0 && text.lines[at.0].len() == 1;
    let rows: Vec<Place> = text.places(0..text.lines.len()).filter(is_row).collect();
    let alphabet: BTreeSet<char> = rows.iter().flat_map(|&at| text.word(at).chars()).collect();
    for at in places(0..rows.len()).map(|index| rows[index]) {
        let letters: Vec<char> = text.word(at).chars().collect();
        for index in places(0..letters.len()) {
            for &lower in alphabet.range(..letters[index]).take(3) {
                let word = letters[..index].iter().chain([&lower]).chain(&letters[index + 1..]);
                set_all(&[at], String::from_iter(word), offer)?;
            }
        }
    }
    Continue(())
}
