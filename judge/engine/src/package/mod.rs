//! A problem that is made of files and programs, as the judge sees it.
//!
//! ```text
//! judged   the whole, which hands each question to one of these
//! inputs   cases from generators and from growing
//! answers  the references, and how far they can be trusted
//! kept     what those and the generators printed in earlier runs
//! proof    trying the reference, the checker and the interactor before any verdict rests on them
//! subtask  the limits of one group of tests, for shrinking
//! timing   a time limit that must be measured
//! basis    what a verdict rests on, in notes
//! export   the programs, as another judge needs them
//! ```

mod answers;
mod basis;
mod export;
mod inputs;
mod judged;
mod kept;
mod proof;
mod subtask;
mod timing;

pub(crate) use basis::NO_CASE;
pub use judged::Package;
