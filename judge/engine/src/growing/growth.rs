//! All that was grown for one problem.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::reads::HookedValidator;
use super::shape::{Scale, Shape};
use super::sizes::Size;
use crate::coverage::Bound;
use crate::data::Data;
use crate::programs::parts::Parts;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Growth {
    pub(crate) shapes: Vec<Shape>,
    /// The legal inputs that are not used.
    pub(crate) dropped: Vec<Dropped>,
    /// Why nothing could be tried, if so.
    pub(crate) obstacle: Option<String>,
    /// Whether every input has the same few values, so that none is large.
    pub(crate) is_bounded: bool,
    pub(super) sizes: Vec<Size>,
    /// Inputs that a reference was too slow for. A busy machine may have been the cause.
    pub(super) too_slow: Vec<(Shape, Scale)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Dropped {
    pub(crate) name: String,
    pub(crate) cause: Cause,
    pub(crate) reason: String,
}

/// Why a legal input has no answer that can be relied on.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Cause {
    /// A reference is too slow for it.
    Time,
    /// A reference needs too much memory or output.
    Size,
    /// The references crash or disagree.
    Doubt,
    /// A second build of a reference shows a fault in it.
    Audit,
}

impl Growth {
    pub(super) fn none(obstacle: &str) -> Self {
        Self { obstacle: Some(obstacle.into()), ..Self::default() }
    }

    pub(crate) fn bounds(&self) -> Vec<Bound> {
        let bound = |size: &Size| Bound {
            name: size.name.clone(),
            limit: size.bound.unwrap_or_default().unsigned_abs(),
            reached: 0,
        };
        self.sizes.iter().map(bound).collect()
    }

    /// Where the validator reads each size.
    pub(crate) fn places(&self) -> Vec<usize> {
        self.sizes.iter().map(|size| size.place).collect()
    }

    /// The greatest value that an input has for each size.
    pub(crate) fn measure(&self, parts: &Parts, input: &Data) -> Result<Vec<u64>> {
        let reads = HookedValidator::of_problem(parts)?.measure(input)?;
        Ok(self.sizes.iter().map(|size| reads.greatest(size.place).max(0).unsigned_abs()).collect())
    }
}
