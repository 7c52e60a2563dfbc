//! All that is the same for every problem. Nothing here names one.

pub mod draw;

pub(crate) mod case;
pub(crate) mod check;
pub(crate) mod crash;
pub(crate) mod differential;
pub(crate) mod edits;
pub(crate) mod feature;
pub(crate) mod finding;
pub(crate) mod folder;
pub(crate) mod fuzz;
pub(crate) mod grid;
pub(crate) mod hang;
pub(crate) mod method;
pub(crate) mod mistake;
pub(crate) mod output;
pub(crate) mod panics;
pub(crate) mod parallel;
pub(crate) mod problem;
pub(crate) mod recipe;
pub(crate) mod reduce;
pub(crate) mod schedule;
pub(crate) mod shrink;
pub(crate) mod spelling;
