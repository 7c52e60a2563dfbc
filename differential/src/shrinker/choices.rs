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
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::search::{Candidates, Drawn, Search, TINY};
use super::steps::{MUTATED_BYTES, PLACES, halvings, places};
use crate::generator::Generator;
use crate::recording::{Choice, Spelling, encode, recording};

/// A fraction is lowered by only so many ever smaller steps.
const FRACTION_STEPS: usize = 4;
/// How often the choices after each count are changed at random, at a dead end.
const MUTATIONS: usize = 100;

type Replay<'a, Input> = Box<dyn Fn(&[Choice]) -> Option<Drawn<Input>> + 'a>;

/// What a generator made and chose, and a way to have it choose otherwise.
pub struct Recording<'a, Input> {
    /// What it made.
    pub input: Input,
    /// What it chose.
    pub choices: Vec<Choice>,
    /// Has it make these choices, each no higher than it can be, and then zeros.
    pub replay: Replay<'a, Input>,
    /// Whether all that it makes is legal, so that no validator need be asked.
    pub is_trusted: bool,
}

impl<'a, Input: PartialEq> Recording<'a, Input> {
    /// Of a function that reads these bytes.
    pub(crate) fn of_function(
        generate: impl Fn(&mut Unstructured<'_>) -> Input + 'a,
        bytes: &[u8],
    ) -> Self {
        let (input, choices) = record(&generate, bytes);
        let replay = Box::new(move |choices: &[Choice]| Some(record(&generate, &encode(choices))));
        Self { input, choices, replay, is_trusted: true }
    }
}

/// Offers what the generator makes of fewer and lower choices. Returns whether it got to the end of those.
pub(crate) fn shrink_choices<Input: Clone + PartialEq>(
    recording: Recording<'_, Input>,
    shrinker: &mut impl Candidates<Input>,
) -> bool {
    let Recording { input, choices, replay, is_trusted } = recording;
    Search { replay: &*replay, is_trusted, shrinker, choices, input, work: 0 }.run()
}

/// The input, and choices that make it again.
fn record<Input: PartialEq>(generate: Generator<'_, Input>, bytes: &[u8]) -> Drawn<Input> {
    let (input, choices) = recording(generate, bytes);
    // A generator that reads from both ends of its bytes needs them all.
    let is_exact = generate(&mut Unstructured::new(&encode(&choices))) == input;
    (input, if is_exact { choices } else { bytes.iter().copied().map(Choice::byte).collect() })
}

impl<Input: Clone + PartialEq, C: Candidates<Input>> Search<'_, Input, C> {
    fn run(mut self) -> bool {
        while !self.is_over() {
            let before = self.progress();
            self.on_each_list();
            self.raise_items();
            self.lower_counts();
            self.edit_spans(|choices, span| drop(choices.drain(span)));
            self.edit_spans(|choices, span| choices[span].iter_mut().for_each(|one| one.value = 0));
            self.lower_each();
            self.lower_equals();
            self.swap_neighbours();
            self.raise_fractions();
            self.on_related_numbers();
            if self.progress() == before && !self.mutate() {
                break;
            }
        }
        !self.is_over()
    }

    /// All that shows progress. A fraction can nearly always be lowered a little more, which is none.
    fn progress(&self) -> (Input, usize, Vec<Choice>) {
        let exact =
            self.choices.iter().copied().filter(|choice| choice.spelling != Spelling::Fraction);
        (self.input.clone(), self.choices.len(), exact.collect())
    }

    fn is_fraction(&self, at: usize) -> bool {
        self.choices.get(at).is_some_and(|choice| choice.spelling == Spelling::Fraction)
    }

    fn steps(&self, at: usize) -> impl Iterator<Item = u64> + use<Input, C> {
        let most = if self.is_fraction(at) { FRACTION_STEPS } else { usize::MAX };
        halvings(self.value(at) as usize).take(most).map(|step| step as u64)
    }

    /// A count is a choice that makes the generator read fewer when it is lowered. Lowering it alone
    /// drops the last items, so as many choices are deleted at each other place too.
    fn lower_counts(&mut self) {
        for at in places(0..self.choices.len()) {
            for step in self.steps(at) {
                while self.value(at) >= step && self.lower_count(at, step) {}
            }
        }
    }

    /// How many choices are read once this one is lowered, if that is fewer.
    fn read_after_lowering(&mut self, at: usize, step: u64) -> Option<usize> {
        let read = self.edited(|choices| choices[at].value -= step)?.1.len();
        (read < self.choices.len()).then_some(read)
    }

    /// The smallest failure may not be a part of this one. So a count is lowered, and some of the
    /// choices after it are replaced by others of their kind.
    fn mutate(&mut self) -> bool {
        if C::size(&self.input) > MUTATED_BYTES {
            return false;
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let length = self.choices.len();
        let is_count =
            |&at: &usize| self.value(at) > 0 && self.read_after_lowering(at, 1).is_some();
        let counts: Vec<usize> = places(0..length).filter(is_count).take(4).collect();
        counts.iter().cycle().take(MUTATIONS * counts.len()).any(|&at| {
            self.attempt(|choices| {
                choices[at].value -= 1;
                for to in at + 1..length {
                    let from = choices[random.random_range(0..length)];
                    if from.spelling == choices[to].spelling && random.random_ratio(1, 2) {
                        choices[to] = from;
                    }
                }
            })
        })
    }

    fn lower_count(&mut self, at: usize, step: u64) -> bool {
        let length = self.choices.len();
        let Some(read) = self.read_after_lowering(at, step) else { return false };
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

    /// A value may be needed somewhere, and cost less in the next place.
    fn swap_neighbours(&mut self) {
        for at in places(1..self.choices.len()) {
            if let Some(&[first, second]) = self.choices.get(at - 1..=at)
                && first.spelling == second.spelling
                && first.value > second.value
            {
                self.attempt(|choices| choices.swap(at - 1, at));
            }
        }
    }

    /// In `random() < 0.3`, it is a high fraction that adds nothing.
    fn raise_fractions(&mut self) {
        for at in places(0..self.choices.len()) {
            if self.is_fraction(at) {
                self.attempt(|choices| choices[at].value = u64::MAX);
            }
        }
    }

    /// A vertex, say, may have to keep the same number wherever it appears.
    fn lower_equals(&mut self) {
        let mut groups: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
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
        let tiny = if self.is_fraction(group[0]) { 1 } else { TINY };
        if !(0..tiny).any(|tiny| set(self, tiny)) {
            for step in self.steps(group[0]) {
                set(self, self.value(group[0]).saturating_sub(step));
            }
        }
    }
}
