//! A grown input, as the way to make it again.

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::plan::Plan;
use super::reads::HookedValidator;
use super::search::MOST_GROWN_BYTES;
use super::stretch::Stretch;
use crate::data::Data;
use crate::problem::Purpose;
use crate::programs::parts::Parts;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Shape {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(super) making: Making,
    /// The rest is filled in once it has been made.
    pub(crate) is_large: bool,
    /// The greatest value of each of the problem's sizes.
    pub(super) sizes: Vec<i64>,
    pub(crate) bytes: usize,
    pub(super) hash: u64,
    /// It is false only in a stress test, for an input that the reference cannot answer.
    pub(crate) has_answer: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Making {
    Backwards(Plan),
    /// By the generator with this name.
    Stretched(String, Stretch),
}

/// Shapes with the same sizes. If the references are too slow for the first, all are made smaller.
pub(super) struct Group {
    pub(super) scale: Scale,
    pub(super) shapes: Vec<Shape>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Scale {
    Small,
    Large,
    /// The real tests may never have had so many cases of such a size.
    ManyCases,
}

impl Shape {
    pub(super) fn new(name: &str, about: &str, making: Making) -> Self {
        let name = name.into();
        let about = about.into();
        Self {
            name,
            about,
            making,
            is_large: false,
            sizes: Vec::new(),
            bytes: 0,
            hash: 0,
            has_answer: true,
        }
    }

    /// Its input, or one like it with no size over `side`. That is legal, but no reference has tried it.
    pub(crate) fn input(&self, parts: &Parts, side: Option<u32>) -> Result<Data> {
        let most = side.map_or(i64::MAX, i64::from);
        let making = self.making.with_sizes(|size| size.min(most));
        let name = &self.name;
        match making.input(parts, HookedValidator::of_problem(parts)?)? {
            Some(input) if xxh3_64(&input.bytes()?) == self.hash => Ok(input),
            _ if side.is_none() => bail!("the grown input {name} could not be made again"),
            Some(input) if parts.validators.refusal(&input, Purpose::Candidate)?.is_none() => {
                Ok(input)
            }
            _ => bail!("the grown input {name} is not legal with no size over {most}"),
        }
    }

    /// Its greatest size.
    pub(crate) fn side(&self) -> u32 {
        let greatest = self.sizes.iter().copied().max().unwrap_or_default();
        u32::try_from(greatest.max(0)).unwrap_or(u32::MAX)
    }
}

impl Making {
    /// The same, with a new value for each size.
    pub(super) fn with_sizes(&self, size: impl Fn(i64) -> i64) -> Self {
        match self {
            Self::Backwards(plan) => Self::Backwards(plan.with_sizes(size)),
            Self::Stretched(name, stretch) => {
                Self::Stretched(name.clone(), stretch.with_sizes(size))
            }
        }
    }

    /// `None` if no input comes of it. The unchanged validator has not seen the input yet.
    pub(super) fn input(
        &self,
        parts: &Parts,
        validator: HookedValidator<'_>,
    ) -> Result<Option<Data>> {
        match self {
            Self::Backwards(plan) => validator.produce(plan, MOST_GROWN_BYTES),
            Self::Stretched(name, stretch) => {
                stretch.input(parts.generator(name).context("a generator is missing")?)
            }
        }
    }
}
