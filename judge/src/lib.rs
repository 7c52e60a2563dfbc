//! An offline judge for any [`Problem`](gridjudge_harness::Problem): it builds a program, looks for
//! a case that the program fails, shrinks that case and explains it. It prints nothing. A
//! problem may also be made of [`Programs`].
//!
//! It needs Unix, and is not a sandbox. Programs are started by a copy of your own executable, so
//! `main` must call [`serve_if_helper`] before anything else.
//!
//! ```no_run
//! use gridjudge_harness::problems::MECHO;
//! use gridjudge_judge::{Options, Submission, judge, serve_if_helper};
//!
//! # fn main() -> anyhow::Result<()> {
//! if let Some(served) = serve_if_helper() {
//!     return served;
//! }
//! let report = judge(&MECHO, &Submission::Source("my.cpp".into()), &Options::default(), &|_| {})?;
//! println!("{}", report.outcome.code());
//! # Ok(())
//! # }
//! ```

#![cfg(unix)]

mod blame;
mod build;
mod counterexample;
mod coverage;
mod executor;
mod explain;
mod grader;
mod interrupt;
mod language;
mod options;
mod problem;
mod programs;
mod released;
mod report;
mod runner;
mod save;
mod session;
mod trial;
mod verdict;
mod warm;

pub use build::Cache;
pub use counterexample::Counterexample;
pub use grader::Grader;
pub use gridjudge_differential::Count;
pub use interrupt::defer_interrupts;
pub use language::Language;
pub use options::{Options, Submission};
pub use programs::{Legality, Programs, Standing, Stress, Style, Verified};
pub use released::{judge, save};
pub use report::{Note, NoteKind, Outcome, Report, Tally, megabytes};
pub use runner::{Ends, Exit, Limits, NamedFiles, Run, serve_if_helper};
pub use save::Saved;
pub use verdict::{Failure, Fault};

/// Called for each run of a program, with what the judge is doing.
pub type Progress<'a> = &'a (dyn Fn(&str) + Sync);
