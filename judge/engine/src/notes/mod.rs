//! Saying why a program fails, and what an AC leaves open. Every note reports what was measured, and
//! none changes a verdict. `explain` has the order in which the other files are tried.

mod condition;
mod cost;
mod cut_short;
mod experiments;
mod explain;
mod files;
mod hint;
mod mistake;
mod sandbox;
mod sanitizer;
mod warning;

pub(crate) use cut_short::on_acceptance;
pub(crate) use experiments::Experiments;
pub(crate) use explain::on_failure;
pub(crate) use sandbox::{of_compiler, of_run};
pub(crate) use sanitizer::Sanitized;
