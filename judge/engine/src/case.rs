//! An input, and all that is needed to judge a program on it.

use std::sync::Arc;

use anyhow::Result;
use gridjudge_differential::Origin;
use gridjudge_formats::{Spacing, Test, Visibility};

use crate::data::Data;
use crate::error::ProblemError;
use crate::rule::Rule;
use crate::score::Slot;

/// An input, and all that is needed to judge a program on it.
#[derive(Clone)]
pub struct Case {
    /// Where it came from.
    pub origin: Origin,
    /// The input.
    pub input: Data,
    /// What a program is held to.
    pub expected: Expected,
    /// What decides whether an output is as good as that.
    pub rule: Arc<Rule>,
    /// Whether a student may see it.
    pub visibility: Visibility,
    /// Its place in the tree of groups, once it is one of a command's stored tests.
    pub(crate) slot: Option<Arc<Slot>>,
}

/// What a program is held to on one case.
#[derive(Clone)]
pub enum Expected {
    /// An answer that defines what is right.
    Official(Data),
    /// A stored answer, which the reference must bear out.
    Claimed(Data),
    /// The reference has yet to say.
    Computed,
    /// What the reference said. Nothing else bears it out.
    Reference(Data),
    /// No answer can be had. Crashes and limits still count.
    ResourcesOnly,
    /// It is not run, because the reference ran out of time on it.
    TooSlow,
    /// It is not run, because its generator failed or made an illegal input.
    Defective(ProblemError),
}

impl Expected {
    /// For a stored input of a problem that has a reference.
    pub(crate) fn claimed(answer: Option<Data>) -> Self {
        answer.map_or(Self::Computed, Self::Claimed)
    }

    /// The right answer, if there is one.
    pub fn answer(&self) -> Option<&Data> {
        match self {
            Self::Official(answer) | Self::Claimed(answer) | Self::Reference(answer) => {
                Some(answer)
            }
            _ => None,
        }
    }

    /// Whether a program is run on the case.
    pub(crate) fn is_run(&self) -> bool {
        self.answer().is_some() || matches!(self, Self::ResourcesOnly)
    }
}

impl Case {
    /// An input that the reference has yet to answer.
    pub(crate) fn new(origin: Origin, input: Data, rule: &Arc<Rule>) -> Self {
        Self {
            origin,
            input,
            expected: Expected::Computed,
            rule: Arc::clone(rule),
            visibility: Visibility::Public,
            slot: None,
        }
    }

    /// A stored test. `expected` says what its answer file is worth.
    pub(crate) fn stored(
        origin: Origin,
        test: &Test,
        expected: fn(Option<Data>) -> Expected,
        rule: Arc<Rule>,
    ) -> Result<Self> {
        let answer = test.answer.as_deref().map(Data::file).transpose()?;
        Ok(Self {
            origin,
            input: Data::file(&test.input)?,
            expected: expected(answer),
            rule,
            visibility: test.visibility,
            slot: None,
        })
    }

    /// Whether its answer defines what is right.
    pub fn is_official(&self) -> bool {
        matches!(self.expected, Expected::Official(_))
    }

    /// An official test as it would have been saved on Unix, if it was saved otherwise and its rule
    /// does not make every byte count.
    pub(crate) fn as_on_unix(&self) -> Result<Option<Self>> {
        let is_exact = self.rule.comparison().is_some_and(|rule| rule.spacing == Spacing::Exact);
        let (Expected::Official(answer), false) = (&self.expected, is_exact) else {
            return Ok(None);
        };
        Ok(match (self.input.with_unix_line_ends()?, answer.with_unix_line_ends()?) {
            (None, None) => None,
            (input, tidy_answer) => Some(Self {
                input: input.unwrap_or_else(|| self.input.clone()),
                expected: Expected::Official(tidy_answer.unwrap_or_else(|| answer.clone())),
                ..self.clone()
            }),
        })
    }
}
