//! Shrinking the choices that a generator made. Whatever it makes of them is legal.
//!
//! ```text
//! 4 3  1 2  2 4  1 3      four vertices and three edges
//! 4 2  1 2       1 3      a count is lowered, and a span after it is deleted
//! 4 2  1 2       1 1      one choice is lowered
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use arbitrary::Unstructured;

use crate::generator::Generator;
use crate::recording::{Choice, encode, recording};
use crate::shrinker::{Shrinker, halvings};

/// In a long list of choices, each edit is tried at only so many places.
const PLACES: usize = 128;
/// Every value below this is tried, since a larger one may wrap around to the same choice.
const TINY: u32 = 12;
/// The bytes of input that may be generated in all, most of which are never run.
const MOST_WORK: usize = 100_000_000;

/// Offers what the generator makes of fewer and lower choices than those in `bytes`.
pub fn shrink_choices(generate: Generator<'_>, bytes: &[u8], shrinker: &mut Shrinker<'_>) {
    let (input, choices) = record(generate, bytes);
    let mut search = Search { generate, shrinker, choices, input, work: 0 };
    loop {
        let before = search.choices.clone();
        search.lower_counts();
        search.edit_spans(|choices, span| drop(choices.drain(span)));
        search.edit_spans(|choices, span| choices[span].iter_mut().for_each(|one| one.value = 0));
        search.lower_each();
        search.lower_equals();
        if search.choices == before {
            return;
        }
    }
}

/// The input, and choices that make it again.
fn record(generate: Generator<'_>, bytes: &[u8]) -> (String, Vec<Choice>) {
    let (input, choices) = recording(generate, bytes);
    // A generator that reads from both ends of its bytes needs them all.
    let is_exact = generate(&mut Unstructured::new(&encode(&choices))) == input;
    (input, if is_exact { choices } else { bytes.iter().copied().map(Choice::byte).collect() })
}

/// The first places, where counts usually are, and some spread over the rest.
fn places(range: Range<usize>) -> impl Iterator<Item = usize> {
    let rest = range.end.min(range.start + PLACES / 2)..range.end;
    range.take(PLACES / 2).chain(rest.clone().step_by(rest.len() / (PLACES / 2) + 1))
}

struct Search<'a, 'b> {
    generate: Generator<'a>,
    shrinker: &'a mut Shrinker<'b>,
    choices: Vec<Choice>,
    input: String,
    work: usize,
}

impl Search<'_, '_> {
    fn edited(&mut self, edit: impl FnOnce(&mut Vec<Choice>)) -> Option<(String, Vec<Choice>)> {
        if self.shrinker.is_over() || self.work > MOST_WORK {
            return None;
        }
        let mut choices = self.choices.clone();
        edit(&mut choices);
        self.work += self.input.len() + choices.len();
        (choices != self.choices).then(|| record(self.generate, &encode(&choices)))
    }

    /// Keeps an edit if its input is smaller and fails, or is the same from simpler choices.
    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<Choice>)) -> bool {
        let Some((input, choices)) = self.edited(edit) else { return false };
        let is_kept = match input == self.input {
            true => (choices.len(), &choices) < (self.choices.len(), &self.choices),
            false => self.shrinker.offer_generated(input.clone()),
        };
        if is_kept {
            (self.input, self.choices) = (input, choices);
        }
        is_kept
    }

    fn value(&self, at: usize) -> u32 {
        self.choices.get(at).map_or(0, |choice| choice.value)
    }

    /// A count is a choice that makes the generator read fewer when it is lowered. Lowering it alone
    /// drops the last items, so as many choices are deleted at each other place too.
    fn lower_counts(&mut self) {
        for at in places(0..self.choices.len()) {
            for step in halvings(self.value(at) as usize).map(|step| step as u32) {
                while self.value(at) >= step && self.lower_count(at, step) {}
            }
        }
    }

    fn lower_count(&mut self, at: usize, step: u32) -> bool {
        let length = self.choices.len();
        let read = self.edited(|choices| choices[at].value -= step).map(|edited| edited.1.len());
        let Some(read) = read.filter(|&read| read < length) else { return false };
        [read].into_iter().chain(places(at + 1..read)).any(|start| {
            self.attempt(|choices| {
                choices[at].value -= step;
                choices.drain(start..start + length - read);
            })
        })
    }

    fn edit_spans(&mut self, edit: fn(&mut Vec<Choice>, Range<usize>)) {
        for width in halvings(self.choices.len()).filter(|&width| width > 4).chain([4, 3, 2, 1]) {
            let stride = if width > 4 { width } else { 1 };
            for start in places(0..self.choices.len() / stride).map(|place| place * stride) {
                let span = start..start + width;
                while span.end <= self.choices.len()
                    && self.attempt(|choices| edit(choices, span.clone()))
                {}
            }
        }
    }

    fn lower_each(&mut self) {
        places(0..self.choices.len()).for_each(|at| self.lower(&[at]));
    }

    /// A vertex, say, may have to keep the same number wherever it appears.
    fn lower_equals(&mut self) {
        let mut groups: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        for (at, choice) in self.choices.iter().enumerate() {
            groups.entry(choice.value).or_default().push(at);
        }
        for group in groups.values().filter(|group| group.len() > 1).take(PLACES) {
            // The first may be a count that only happens to be equal.
            self.lower(group);
            self.lower(&group[1..]);
        }
    }

    /// Lowers these choices together: straight to a tiny value, or else by ever smaller steps.
    fn lower(&mut self, group: &[usize]) {
        let set = |search: &mut Self, value| {
            group.iter().all(|&at| search.value(at) > value)
                && search.attempt(|choices| group.iter().for_each(|&at| choices[at].value = value))
        };
        if !(0..TINY).any(|tiny| set(self, tiny)) {
            for step in halvings(self.value(group[0]) as usize) {
                set(self, self.value(group[0]).saturating_sub(step as u32));
            }
        }
    }
}
