//! One program as the core's subject.
//!
//! ```text
//! tester   what the program's copies share, and when a stage is over
//! subject  one copy, which decides between warm and fresh runs
//! scoring  the runs that a score needs after the first failure
//! record   what the runs so far have shown
//! clock    the time that each stage may take
//! ```

mod clock;
mod record;
mod scoring;
mod subject;
mod tester;
#[cfg(test)]
mod tests;

pub(crate) use clock::TimeBound;
pub(crate) use record::Record;
pub use record::Usage;
pub(crate) use scoring::finish_groups;
pub(crate) use subject::{ProgramSubject, search};
pub(crate) use tester::{Attempt, Extent, Tester, TimeOuts};
