//! The students of a class, and a private copy of each one's work.
//!
//! ```text
//! students  who has handed in what
//! names     how Moodle and Canvas name what they download
//! ```

mod names;
mod students;

pub use crate::copy::spelled;
pub use students::{Class, Skipped, Student, is_zip};
