//! Running a hooked validator, and what it reports. `build/hooks/watch.h` is the other side.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::plan::Plan;
use crate::data::Data;
use crate::programs::checker::KATTIS_ACCEPTS;
use crate::programs::hooks::{self, Hooked};
use crate::programs::parts::Parts;
use crate::programs::tool::Tool;

/// No validator needs this long, unless made-up values have led it into an endless loop.
const TIME: Duration = Duration::from_secs(5);

/// What a validator read in one run.
#[derive(Default, Deserialize)]
pub(super) struct Reads {
    /// Whether it ended by accepting the input.
    #[serde(skip)]
    pub(super) is_legal: bool,
    /// The values and the letters, which grow with every size.
    pub(super) length: u64,
    /// Whether it was stopped for making too many bytes.
    pub(super) is_too_long: bool,
    /// In the order of their first reads.
    pub(super) places: Vec<Place>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Integer,
    Real,
    /// Its value is its length.
    Text,
    /// A test for the end of the input. Its value is how often the input went on.
    Loop,
}

/// What was read at one mention of `inf` in the source.
#[derive(Clone, Deserialize)]
pub(super) struct Place {
    pub(super) number: usize,
    pub(super) kind: Kind,
    pub(super) name: Vec<u8>,
    pub(super) source_line: usize,
    pub(super) count: i64,
    /// The widest bounds that it was read with.
    pub(super) low: i64,
    pub(super) high: i64,
    pub(super) least: i64,
    pub(super) greatest: i64,
    pub(super) first: i64,
    pub(super) last: i64,
    pub(super) odd: i64,
    /// The line of the input on which it was first read.
    pub(super) first_line: i64,
    /// When it was last read.
    pub(super) moment: i64,
    pub(super) repeats_on_line: bool,
    /// How many of its values were in their list already, and how many pairs its lists had.
    pub(super) repeats: i64,
    pub(super) pairs: i64,
    /// How often its value was less than, equal to and greater than the last one of another place.
    pub(super) comparisons: BTreeMap<usize, [i64; 3]>,
    pub(super) letters: Vec<u8>,
    /// A few of its texts.
    pub(super) words: Vec<Vec<u8>>,
}

impl Reads {
    pub(super) fn place(&self, number: usize) -> Option<&Place> {
        self.places.iter().find(|place| place.number == number)
    }

    /// Zero if nothing was read there.
    pub(super) fn greatest(&self, number: usize) -> i64 {
        self.place(number).map_or(0, |place| place.greatest)
    }
}

/// A validator whose reads can be seen, or made to produce values.
#[derive(Clone, Copy)]
pub(super) struct HookedValidator<'a>(Hooked<'a>);

impl<'a> HookedValidator<'a> {
    pub(super) fn of(tool: &'a Tool) -> Option<Self> {
        Hooked::of(tool).map(Self)
    }

    pub(super) fn of_problem(parts: &'a Parts) -> Result<Self> {
        let hooked = parts.validators.all.first().and_then(|validator| Self::of(&validator.tool));
        hooked.context("the validator no longer builds with gridjudge's hooks")
    }

    /// Reads an input, and compares its values with each other.
    pub(super) fn watch(self, input: &Data) -> Result<Reads> {
        Ok(self.run("watch", input)?.0)
    }

    /// Reads an input more quickly, with no comparisons, letters or words.
    pub(super) fn measure(self, input: &Data) -> Result<Reads> {
        Ok(self.run("measure", input)?.0)
    }

    /// Makes up values as if every condition held, to see how much is read.
    pub(super) fn survey(self, plan: &Plan, most_bytes: usize) -> Result<Reads> {
        Ok(self.run(&format!("survey {most_bytes} {plan}"), &Data::default())?.0)
    }

    /// As [`produce`](Self::produce), but prints nothing.
    pub(super) fn dry_run(self, plan: &Plan, most_bytes: usize) -> Result<Reads> {
        Ok(self.run(&format!("dry-run {most_bytes} {plan}"), &Data::default())?.0)
    }

    /// The input that the validator makes up by this plan, if it finds no fault with it.
    pub(super) fn produce(self, plan: &Plan, most_bytes: usize) -> Result<Option<Data>> {
        let (reads, input) = self.run(&format!("produce {most_bytes} {plan}"), &Data::default())?;
        Ok(reads.is_legal.then_some(input))
    }

    fn run(self, plan: &str, input: &Data) -> Result<(Reads, Data)> {
        let run = self.0.run(plan, &[], input, TIME)?;
        let mut reads: Reads = hooks::report(&run).unwrap_or_default();
        reads.is_legal = matches!(run.exit.code(), Some(0 | KATTIS_ACCEPTS));
        Ok((reads, run.stdout.into()))
    }
}
