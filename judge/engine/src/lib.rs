//! Judges a program on a problem: it looks for a case that the program fails, shrinks that case and
//! explains it. It prints nothing.
//!
//! A problem is anything that is [`Judged`]: a [`BuiltIn`] one, or a [`Package`] of files and programs.
//! Each [`Case`] says what is expected on it, and by which [`Rule`]. An error from any function means
//! that there is no verdict. Whatever runs a program needs Unix.

#![cfg_attr(not(unix), allow(dead_code, reason = "judging needs Unix"))]

mod built_in;
mod case;
mod cases;
mod coverage;
mod data;
mod departure;
mod error;
mod exported;
mod note;
mod problem;
mod rule;
mod score;
mod scorecard;

pub use built_in::BuiltIn;
pub use case::{Case, Expected};
pub use cases::{answered, stages};
pub use coverage::Bound;
pub use data::Data;
pub use exported::{Convention, Exported, ExportedProgram};
pub use note::{Note, NoteKind, counted};
pub use problem::{Judged, Legality, Purpose, Terms};
#[cfg(unix)]
pub use rule::DialogueRuling;
pub use rule::{Credit, Rule, Ruling};
pub use score::{GroupResult, Mark, Slot, TestResult};
pub use scorecard::{GroupScore, Scorecard};

#[cfg(unix)]
mod counterexample;
#[cfg(unix)]
mod failure;
#[cfg(unix)]
mod grader;
#[cfg(unix)]
mod groups;
#[cfg(unix)]
mod growing;
#[cfg(unix)]
mod notes;
#[cfg(unix)]
mod options;
#[cfg(unix)]
mod package;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod save;
#[cfg(unix)]
mod session;
#[cfg(unix)]
mod suite;
#[cfg(unix)]
mod testing;
#[cfg(unix)]
mod verify;
#[cfg(unix)]
mod worker;

#[cfg(unix)]
pub use {
    counterexample::Counterexample,
    error::keeping_input,
    failure::FailedRun,
    grader::Grader,
    options::{Options, Progress, Selection},
    package::Package,
    report::{Outcome, Report},
    save::{Saved, save},
    session::judge,
    suite::Unit,
    testing::Usage,
    verify::{Judgement, Status, Verified, verify},
};
