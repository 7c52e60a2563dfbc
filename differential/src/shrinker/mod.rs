//! The ways of making a failing input smaller.
//!
//! ```text
//! choices     lowers the choices that a generator made, whatever it makes of them
//! lists       with `numbers`: further passes over choices that have a structure
//! search      what all those passes work on
//! candidates  keeps the smallest text that is legal and still fails
//! edits       offers edits of that text
//! ```

mod candidates;
mod choices;
mod edits;
mod lists;
mod numbers;
mod search;
mod steps;

pub use candidates::{Shrinker, Way};
pub(crate) use candidates::{Test, is_smaller};
pub use choices::Recording;
pub(crate) use choices::shrink_choices;
pub(crate) use edits::shrink_text;
pub(crate) use search::Candidates;
pub use search::Drawn;
pub use steps::halvings;
