//! The students of a class, and a private copy of each one's work.
//!
//! ```text
//! students  who has handed in what
//! names     how Moodle and Canvas name what they download
//! copy      copying a file, a folder or a zip, without what is not the student's work
//! ```

mod copy;
mod names;
mod students;

pub use copy::spelled;
pub use students::{Class, Skipped, Student, is_zip};
