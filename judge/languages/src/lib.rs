//! Turns a source into something to run. It knows no problem.
//!
//! A [`Builder`] takes a [`Submission`], and has its [`Language`] make a [`Program`]. Each language is
//! one file in `languages/`. An error from any function means that this machine could not do the job.
//! A source that does not compile is no error, but a [`Built::Refused`].

#![cfg(unix)]

/// A command line from words of any string-like types.
macro_rules! command {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}

pub mod errors;
pub mod sanitizer;

mod build;
mod builder;
mod cache;
mod code;
mod compile;
mod compilers;
mod definition;
mod diagnostics;
mod entry;
mod folders;
mod language;
mod languages;
mod neighbours;
mod program;
mod settings;
mod sources;
mod submission;
mod toolchain;
mod warm;

pub use builder::Builder;
pub use cache::Cache;
pub use compile::Memo;
pub use compilers::Compilers;
pub use definition::Variant;
pub use diagnostics::Warning;
pub use entry::{NoEntry, find_entry};
pub use folders::KeptFolder;
pub use language::Language;
pub use languages::HOOKS;
pub use program::{Built, Program};
pub use settings::{Heap, Settings, Standard, Use};
pub use submission::Submission;
pub use warm::{Warm, WarmOutput, WarmRun};
