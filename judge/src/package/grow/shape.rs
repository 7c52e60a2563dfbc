//! A grown input, as the way to make it again.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::reads::HookedValidator;
use super::search::MOST_BYTES;
use super::stretch::Stretch;
use crate::package::Package;

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::package) struct Shape {
    pub(in crate::package) name: String,
    pub(in crate::package) about: String,
    pub(super) making: Making,
    /// The rest is filled in once it has been made.
    pub(in crate::package) is_large: bool,
    /// The greatest value of each of the problem's sizes.
    pub(super) sizes: Vec<i64>,
    pub(in crate::package) bytes: usize,
    pub(super) hash: u64,
    /// It is false only in a stress test, for an input that the reference cannot answer.
    pub(in crate::package) has_answer: bool,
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

#[derive(Clone, Copy, PartialEq, Eq)]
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

    /// Its greatest size.
    pub(in crate::package) fn side(&self) -> u32 {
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
        package: &Package,
        validator: HookedValidator<'_>,
    ) -> Result<Option<String>> {
        match self {
            Self::Backwards(plan) => validator.produce(plan, MOST_BYTES),
            Self::Stretched(name, stretch) => stretch.input(package.generator(name)?),
        }
    }
}
