//! The core of differential testing. It knows no particular problem, and starts no process.
//!
//! | idea | here |
//! | --- | --- |
//! | a problem makes cases, answers them and knows which are legal | [`AnyProblem`], of which [`Problem`] is one kind |
//! | a schedule puts its cases in order | [`Schedule`] |
//! | a subject is what gets tested | [`Subject`] |
//! | an oracle says right, wrong or cannot tell | [`Oracle`] |
//! | a finding is a failure, shrunk | [`Finding`] |
//!
//! One loop, the [`Hunt`], joins them. [`check_solver`] runs it for a function:
//!
//! ```
//! use gridjudge_differential::{Method, Problem, check_solver, draw};
//!
//! fn count(input: &str) -> String {
//!     input.split(' ').count().to_string()
//! }
//!
//! static WORDS: Problem = Problem::new(
//!     "words",
//!     &[Method::new("fast", |input| Ok(count(input)))],
//!     &[Method::new("plain", |input| Ok(count(input)))],
//!     |source, side| vec!["a"; draw::number(source, 1, side) as usize].join(" "),
//! );
//!
//! let stops_at_three = |input: &str| input.split(' ').take(3).count().to_string();
//! let finding = check_solver(&WORDS, stops_at_three).unwrap_err();
//! assert_eq!(finding.smallest.input, "a a a a");
//! ```
//!
//! Outside this workspace, use these through `gridjudge-harness`, whose names are the stable ones.

#![deny(unsafe_code)]

pub mod draw;
pub mod fuzzing;

mod case;
mod check;
mod comparison;
mod declared;
mod error;
mod feature;
mod files;
mod finding;
mod functions;
mod generator;
mod guard;
mod hunt;
mod mistake;
mod note;
mod observer;
mod oracle;
mod output;
mod parallel;
mod problem;
mod recipe;
mod recording;
mod report;
mod schedule;
mod shrink;
mod shrinker;
mod solver;
mod stage;
mod subject;
mod tally;
mod test_folder;

pub use arbitrary::Unstructured;
pub use case::{Case, FuzzSize, Origin};
pub use check::{
    Checked, assert_problem, assert_solver, check, check_solver, check_solver_on, cross_check,
};
pub use comparison::{Comparison, LetterCase, Spacing, Tolerance, trimmed};
pub use declared::{COMMAND, Example, Method, Problem, Shape, SourceFile, name_program};
pub use error::{Failure, ProblemError};
pub use feature::Feature;
pub use files::{MAX_FILE_BYTES, decode, keep_input, read_text};
pub use finding::Finding;
pub use hunt::Hunt;
pub use mistake::Mistake;
pub use note::{Note, NoteKind};
pub use observer::Observer;
pub use oracle::{Disagreement, Oracle};
pub use output::{Difference, fits_screen, stored_difference};
pub use parallel::first_found;
pub use problem::{
    AnyProblem, Checker, Edits, FailedCase, Legality, Limits, Pitfalls, Profile, Reader, Sides,
};
pub use recipe::{Family, Recipe};
pub use recording::Choice;
pub use schedule::Schedule;
pub use shrinker::{Drawn, Recording, Shrinker, Way, halvings};
pub use solver::{Answer, Purpose, Solver, Source};
pub use stage::{Stage, StageKind};
pub use subject::{Confirmation, Effort, Subject, Verdict};
pub use tally::{Bound, Count, Coverage, Tally};
pub use test_folder::{Test, TestFolder, file_list};
