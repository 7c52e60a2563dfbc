//! How a case decides whether an output is right.

use anyhow::{Result, bail};
use gridjudge_formats::Comparison;

use crate::data::Data;

/// How a case decides whether an output is right.
pub enum Rule {
    /// It is compared with the answer, in the way that the user chose or by default.
    Chosen(Comparison),
    /// The same, in the way that the problem lays down.
    Given(Comparison),
    /// One like the answer is right. Others may be too, and nothing can tell which.
    Unknown(Comparison),
    /// A checker reads it.
    Checker(Box<dyn Checker>),
    /// An interactor talks to the program, and a checker may then read what the interactor wrote.
    #[cfg(unix)]
    Interactor(Box<dyn Interactor>, Option<Box<dyn Checker>>),
}

/// What a rule makes of an output.
#[derive(PartialEq, Eq)]
pub(crate) enum Decision {
    Right,
    /// With the reason, which may be empty.
    Wrong(String),
    Unknown,
}

/// Decides whether an output is right.
pub trait Checker: Send + Sync {
    /// `None` if `output` is as good as `answer`. Otherwise the reason, which may be empty.
    fn objection(&self, input: &Data, answer: &Data, output: &[u8]) -> Result<Option<String>>;
}

/// The other side of an interactive problem.
#[cfg(unix)]
pub trait Interactor: Send + Sync {
    /// Runs a program in dialogue, and gives its run. Only the interactor gets the input and the answer.
    /// The inner result is what the interactor wrote for a checker, or its reason for rejecting.
    fn converse(
        &self,
        program: &gridjudge_languages::Program,
        job: &gridjudge_runner::Job,
        input: &Data,
        answer: &Data,
    ) -> Result<(gridjudge_runner::Run, Result<Vec<u8>, String>)>;
}

impl Rule {
    /// How it compares outputs, if it does.
    pub fn comparison(&self) -> Option<Comparison> {
        match self {
            Self::Chosen(comparison) | Self::Given(comparison) | Self::Unknown(comparison) => {
                Some(*comparison)
            }
            _ => None,
        }
    }

    /// Fails if the user has chosen a comparison that this rule would overrule.
    pub(crate) fn ensure_takes(&self, chosen: Comparison) -> Result<()> {
        match self {
            _ if chosen == Comparison::default() => Ok(()),
            Self::Chosen(_) | Self::Unknown(_) => Ok(()),
            Self::Given(_) => {
                bail!("this problem has its own rule for comparing outputs, so it takes no other")
            }
            _ => {
                bail!("this problem has a checker, so it takes no other rule for comparing outputs")
            }
        }
    }

    /// With an interactor, `output` is what that wrote for a checker.
    pub(crate) fn decide(&self, input: &Data, answer: &Data, output: &[u8]) -> Result<Decision> {
        let objection = match self {
            Self::Chosen(rule) | Self::Given(rule) => {
                (!rule.accepts(&*answer.bytes()?, output)).then(String::new)
            }
            Self::Unknown(rule) if rule.accepts(&*answer.bytes()?, output) => None,
            Self::Unknown(_) => return Ok(Decision::Unknown),
            Self::Checker(checker) => checker.objection(input, answer, output)?,
            #[cfg(unix)]
            Self::Interactor(_, Some(checker)) => checker.objection(input, answer, output)?,
            #[cfg(unix)]
            Self::Interactor(_, None) => None,
        };
        Ok(objection.map_or(Decision::Right, Decision::Wrong))
    }

    /// Whether an output is known to be right. A checker that fails accepts nothing.
    pub(crate) fn accepts(&self, input: &Data, answer: &Data, output: &[u8]) -> bool {
        matches!(self.decide(input, answer, output), Ok(Decision::Right))
    }

    /// Whether an output may be right.
    pub(crate) fn allows(&self, input: &Data, answer: &Data, output: &[u8]) -> bool {
        matches!(self.decide(input, answer, output), Ok(Decision::Right | Decision::Unknown))
    }

    #[cfg(unix)]
    pub(crate) fn interactor(&self) -> Option<&dyn Interactor> {
        let Self::Interactor(interactor, _) = self else { return None };
        Some(&**interactor)
    }
}
