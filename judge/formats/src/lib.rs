//! Turns a folder into a [`Description`] of a problem, or into a [class] of students. It starts no program.
//!
//! [`load`] recognises a folder's format by its marks, and calls that format's loader. A loader accounts
//! for every file: it is used, or known not to affect a verdict, or reported, or the cause of an error.

pub mod class;

mod claim;
mod comparison;
mod copy;
mod description;
mod files;
mod kattis;
mod pairing;
mod polygon;
mod recognise;
mod scoring;
mod stress;
mod style;
mod test;
mod test_folder;
mod testcase_ac;
mod zipped;

pub use claim::{Claim, Demand};
pub use comparison::{Comparison, LetterCase, Spacing, Tolerance};
pub use description::{
    Allowances, Cases, Checker, Decider, Description, Dialect, Fault, Generation, Generator,
    Growing, Interactor, Limits, Measurement, Named, Owner, Program, Proof, Role, Solution,
    TimeLimit, Unusable, Validator,
};
pub use files::{MAX_FILE_BYTES, decode, into_text, read_text};
pub use pairing::{Pair, TestFolder};
pub use recognise::load;
pub use scoring::{
    Acceptance, Aggregation, Best, Blame, Objective, OnReject, Policy, Scores, Worth,
};
pub use stress::Stress;
pub use style::Style;
pub use test::{Command, Flags, Group, Member, Output, Test, Unmade, Visibility};
pub use zipped::{problem_in, unpack_problem};
