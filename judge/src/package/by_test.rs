//! A setting that may differ from one test to another.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use gridjudge_differential::read_text;
use xxhash_rust::xxh3::xxh3_128;

use super::validator::with_plain_line_ends;

pub(super) struct ByTest<T> {
    /// All different. Usually there is only one.
    values: Vec<T>,
    /// By the hash of an input, the places of its values. It is empty if there is only one.
    places: HashMap<u128, Vec<usize>>,
}

impl<T: Default> Default for ByTest<T> {
    fn default() -> Self {
        Self { values: vec![T::default()], places: HashMap::new() }
    }
}

impl<T: PartialEq> ByTest<T> {
    /// Takes each test's input file and its value.
    pub(super) fn new<'a>(tests: impl IntoIterator<Item = (&'a Path, T)>) -> Result<Self> {
        let mut values = Vec::new();
        let mut files = Vec::new();
        for (file, value) in tests {
            let place = values.iter().position(|known| *known == value).unwrap_or(values.len());
            if place == values.len() {
                values.push(value);
            }
            files.push((file, place));
        }
        let mut places: HashMap<u128, Vec<usize>> = HashMap::new();
        for (file, place) in files.into_iter().filter(|_| values.len() > 1) {
            let input = with_plain_line_ends(&read_text(file)?);
            places.entry(xxh3_128(input.as_bytes())).or_default().push(place);
        }
        Ok(Self { values, places })
    }

    /// The values of the tests that have this input. An input that is no test gets them all.
    pub(super) fn of(&self, input: &str) -> Vec<&T> {
        if self.is_uniform() {
            return self.values.iter().collect();
        }
        match self.places.get(&xxh3_128(input.as_bytes())) {
            Some(places) => places.iter().map(|&place| &self.values[place]).collect(),
            None => self.values.iter().collect(),
        }
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.values.len() == 1
    }
}
