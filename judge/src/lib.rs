//! An offline judge for any problem: it builds a program, looks for a case that the program fails,
//! shrinks that case and explains it. It prints nothing.
//!
//! It also has the second kind of problem, the [`Package`], which is made of programs on disk.
//!
//! It needs Unix, and its [`Sandbox`] needs Linux. Programs are started by a copy of your own executable, so
//! `main` must call [`serve_if_helper`] before anything else.

#![cfg(unix)]

mod build;
mod cases;
mod counterexample;
mod coverage;
mod executor;
mod explain;
mod fault;
mod grader;
mod interrupt;
mod judged;
mod language;
mod options;
mod package;
mod report;
mod runner;
mod sandbox;
mod save;
mod session;
mod style;
mod trial;
mod verify;
mod warm;

pub use build::{Cache, Submission};
pub use counterexample::Counterexample;
pub use fault::{FailedRun, Fault};
pub use grader::Grader;
pub use interrupt::defer_interrupts;
pub use judged::Judged;
pub use language::Language;
pub use options::{Options, Progress};
pub use package::{Exported, ExportedProgram, Package, Stress};
pub use report::{Outcome, Report};
pub use runner::{
    Breach, Dialogue, Ends, Exit, NamedFiles, Run, Speaker, Turn, megabytes, serve_if_helper,
};
pub use sandbox::Sandbox;
pub use save::{Saved, save};
pub use session::{judge, keeping_input};
pub use style::Style;
pub use trial::Usage;
pub use verify::{Status, Verified, verify};
