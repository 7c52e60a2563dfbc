//! The ways of making a failing input smaller.
//!
//! ```text
//! choices     lowers the choices that a generator made, whatever it makes of them
//! candidates  keeps the smallest text that is legal and still fails
//! edits       offers edits of that text
//! ```

mod candidates;
mod choices;
mod edits;
mod steps;

pub use candidates::{Shrinker, Way};
pub(crate) use candidates::{Test, is_smaller};
pub(crate) use choices::shrink_choices;
pub use choices::{Drawn, Recording};
pub(crate) use edits::shrink_text;
pub use steps::halvings;
