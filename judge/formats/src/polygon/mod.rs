//! A package from Polygon, where Codeforces's problems are made.
//!
//! ```text
//! package   the whole, and what is refused
//! xml       problem.xml
//! tests     the tests, their groups and their points
//! programs  the checker, the validators and the tagged solutions
//! ```

mod package;
mod programs;
mod tests;
mod xml;

pub(crate) use package::{is_package, load};
