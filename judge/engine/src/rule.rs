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
pub(crate) enum Decision {
    Right(Credit),
    /// With the reason, which may be empty.
    Wrong(String),
    Unknown,
}

/// How much of a test's worth an output that is accepted gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Credit {
    /// All of it.
    Full,
    /// This share, from 0 to 1.
    Share(f64),
    /// So many points, in its place.
    Points(f64),
}

/// The credit for an output, or else the reason for rejecting it, which may be empty.
pub type Ruling<Accepted = Credit> = Result<Accepted, String>;

/// An interactor's ruling. With the credit comes what it wrote for a checker.
#[cfg(unix)]
pub type DialogueRuling = Ruling<(Credit, Vec<u8>)>;

/// Decides whether an output is right.
pub trait Checker: Send + Sync {
    /// What it makes of `output`, given an answer that is right.
    fn ruling(&self, input: &Data, answer: &Data, output: &[u8]) -> Result<Ruling>;
}

/// The other side of an interactive problem.
#[cfg(unix)]
pub trait Interactor: Send + Sync {
    /// Runs a program in dialogue, and gives its run. Only the interactor gets the input and the answer.
    fn converse(
        &self,
        program: &gridjudge_languages::Program,
        job: &gridjudge_runner::Job,
        input: &Data,
        answer: &Data,
    ) -> Result<(gridjudge_runner::Run, DialogueRuling)>;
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
        let ruling = match self {
            Self::Chosen(rule) | Self::Given(rule) | Self::Unknown(rule)
                if rule.accepts(&*answer.bytes()?, output) =>
            {
                Ok(Credit::Full)
            }
            Self::Chosen(_) | Self::Given(_) => Err(String::new()),
            Self::Unknown(_) => return Ok(Decision::Unknown),
            Self::Checker(checker) => checker.ruling(input, answer, output)?,
            #[cfg(unix)]
            Self::Interactor(_, Some(checker)) => checker.ruling(input, answer, output)?,
            #[cfg(unix)]
            Self::Interactor(_, None) => Ok(Credit::Full),
        };
        Ok(ruling.map_or_else(Decision::Wrong, Decision::Right))
    }

    /// Whether an output is known to be right. A checker that fails accepts nothing.
    pub(crate) fn accepts(&self, input: &Data, answer: &Data, output: &[u8]) -> bool {
        matches!(self.decide(input, answer, output), Ok(Decision::Right(_)))
    }

    /// Whether an output may be right.
    pub(crate) fn allows(&self, input: &Data, answer: &Data, output: &[u8]) -> bool {
        matches!(self.decide(input, answer, output), Ok(Decision::Right(_) | Decision::Unknown))
    }

    #[cfg(unix)]
    pub(crate) fn interactor(&self) -> Option<&dyn Interactor> {
        let Self::Interactor(interactor, _) = self else { return None };
        Some(&**interactor)
    }
}
