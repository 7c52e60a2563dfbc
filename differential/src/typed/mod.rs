//! Comparing Rust functions and data structures on values of any type.
//!
//! ```text
//! compare      a fast function against a plain one
//! calls        a fast data structure against a plain one, as such a function of a list of calls
//! comparison   the test that either makes, and its three ways to run
//! definition   what such a test is made of
//! source       what a generator draws from; it records and replays choices
//! numbers      integers and floats as choices
//! picker       random choices, and a fuzzer's
//! sweep        the stages of a run, from tiny inputs to the greatest
//! run          the core's search on those stages
//! shrink       the core's shrinker on a failure
//! regressions  failures that are kept in files
//! report       what a pass or a failure says
//! ```

mod calls;
mod compare;
mod comparison;
mod definition;
mod numbers;
mod picker;
mod regressions;
mod report;
mod run;
mod shrink;
mod source;
mod sweep;

pub use calls::{Calls, FastCalls, compare_calls};
pub use compare::{Fast, Inputs, compare};
pub use comparison::Comparison;
pub use numbers::{Float, Integer};
pub use regressions::Regression;
pub use report::{Covered, Mismatch};
pub use source::Source;
