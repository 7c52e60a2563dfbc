//! The numbers by which a problem describes an input.

use std::ops::RangeInclusive;

/// A number that describes an input, such as its side or its answer.
#[derive(Clone, Debug)]
pub struct Feature {
    /// As a sentence would call it: "N", or "the number of hives".
    pub name: &'static str,
    measure: Measure,
    setter: Option<(Setter, RangeInclusive<i64>)>,
}

#[derive(Clone, Copy, Debug)]
enum Measure {
    Header(usize),
    Answer,
    Input(fn(&str) -> i64),
}

#[derive(Clone, Copy, Debug)]
enum Setter {
    Header(usize),
    Edit(fn(&str, i64) -> Option<String>),
}

impl Feature {
    /// A number worked out from an input that is spelled as the judge would.
    pub const fn new(name: &'static str, measure: fn(&str) -> i64) -> Self {
        Self { name, measure: Measure::Input(measure), setter: None }
    }

    /// The answer, for a problem whose answer is one number.
    pub const fn answer() -> Self {
        Self { name: "the answer", measure: Measure::Answer, setter: None }
    }

    /// The number at this place in the first line, counted from 0. It can be set to any value in
    /// the range by rewriting it; a side needs [`with_setter`](Self::with_setter) instead.
    pub const fn header(name: &'static str, place: usize, range: RangeInclusive<i64>) -> Self {
        Self { name, measure: Measure::Header(place), setter: Some((Setter::Header(place), range)) }
    }

    /// Sets a function that changes this feature to a value in the range, and as little else as it
    /// can. The judge uses it to find where a failure begins.
    #[must_use]
    pub const fn with_setter(
        self,
        set: fn(&str, i64) -> Option<String>,
        range: RangeInclusive<i64>,
    ) -> Self {
        Self { setter: Some((Setter::Edit(set), range)), ..self }
    }

    /// Its value, for an input and the right answer to it.
    pub fn of(&self, input: &str, answer: &str) -> Option<i64> {
        match self.measure {
            Measure::Header(place) => input.split_whitespace().nth(place)?.parse().ok(),
            Measure::Answer => answer.trim().parse().ok(),
            Measure::Input(measure) => Some(measure(input)),
        }
    }

    /// The values that it can be set to, if it can be set.
    pub fn range(&self) -> Option<RangeInclusive<i64>> {
        self.setter.as_ref().map(|(_, range)| range.clone())
    }

    /// The input with this feature changed, if it can be. The result may be illegal.
    pub fn set(&self, input: &str, value: i64) -> Option<String> {
        let changed = match self.setter.as_ref().filter(|(_, range)| range.contains(&value))?.0 {
            Setter::Edit(set) => set(input, value)?,
            Setter::Header(place) => {
                let (header, rows) = input.split_once('\n')?;
                let mut numbers: Vec<String> = header.split(' ').map(String::from).collect();
                *numbers.get_mut(place)? = value.to_string();
                format!("{}\n{rows}", numbers.join(" "))
            }
        };
        (self.of(&changed, "") == Some(value)).then_some(changed)
    }
}
