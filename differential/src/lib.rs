//! The core of differential testing. It knows no particular problem, and starts no process.
//!
//! | for cases of any type | here |
//! | --- | --- |
//! | a stage is a run of cases | [`Stage`] |
//! | a subject is what gets tested | [`Subject`] |
//! | the one loop runs a subject on stages | [`search()`] |
//! | a generator's choices can be made again, and lowered | [`Recording`] |
//!
//! [`compare`] and [`compare_calls`] join those for Rust values.
//!
//! | for text | here |
//! | --- | --- |
//! | a problem makes inputs, and knows which are legal | [`AnyProblem`], of which [`Problem`] is one |
//! | a schedule puts them in order | [`Order`], [`Schedule`] |
//! | an oracle says right, wrong or cannot tell | [`Oracle`] |
//! | a finding is a failure, shrunk | [`Finding`] |
//!
//! [`check_solver`] joins them for a function.
//!
//! Outside this workspace, use these through `gridjudge-harness`, whose names are the stable ones.

#![deny(unsafe_code)]

pub mod draw;
pub mod fuzzing;
pub mod output;

mod case;
mod check;
mod declared;
mod error;
mod feature;
mod files;
mod finding;
mod functions;
mod generator;
mod guard;
mod mistake;
mod observer;
mod oracle;
mod order;
mod parallel;
mod problem;
mod recipe;
mod recording;
mod report;
mod schedule;
mod search;
mod seed;
mod shrink;
mod shrinker;
mod sizes;
mod solver;
mod stage;
mod subject;
mod tally;
mod typed;

pub use arbitrary::Unstructured;
pub use case::{Case, FuzzSize, Origin};
pub use check::{
    Checked, assert_problem, assert_solver, check, check_solver, check_solver_on, cross_check,
};
pub use declared::{COMMAND, Example, Method, Problem, Shape, SourceFile, name_program};
pub use error::Failure;
pub use feature::Feature;
pub use files::keep_input;
pub use finding::{Effort, Finding};
pub use mistake::Mistake;
pub use observer::Observer;
pub use oracle::{Disagreement, Oracle};
pub use order::{Order, Reach};
pub use output::{Difference, fits_screen, stored_difference};
pub use parallel::{first_found, joined};
pub use problem::{AnyProblem, Edits, Profile, Sides};
pub use recipe::{Family, Recipe};
pub use recording::Choice;
pub use schedule::Schedule;
pub use search::{Failed, search};
pub use shrinker::{Drawn, Recording, Shrinker, Way, halvings};
pub use solver::{Answer, Author};
pub use stage::{Stage, StageKind};
pub use subject::{Confirmation, Subject, Verdict};
pub use tally::{Count, Tally};
pub use typed::{
    Calls, Comparison, Covered, Fast, FastCalls, Float, Inputs, Integer, Mismatch, Regression,
    Source, compare, compare_calls,
};
