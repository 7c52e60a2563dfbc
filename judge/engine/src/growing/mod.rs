//! Growing legal inputs at a problem's limits. Its validator knows the limits, and its generators know
//! the structure. Both must use testlib, whose reads and draws can be hooked.
//!
//! ```text
//! kept        keeping the result with the builds
//! steps       the order of all that follows
//! samples     what small inputs keep to, at each place where the validator reads
//! sizes       which of those places are sizes, and their bounds
//! backwards   inputs that the validator makes up itself, by plans that `search` finds
//! stretching  inputs from the generators, with the draws raised that `stretch` finds
//! vet         which of all those can be trusted
//! growth      the result
//! ```

mod backwards;
mod growth;
mod kept;
mod plan;
mod reads;
mod samples;
mod search;
mod shape;
mod sizes;
mod steps;
mod stretch;
mod stretching;
mod vet;

pub(crate) use growth::{Cause, Growth};
pub(crate) use kept::kept_or_grown;
pub(crate) use shape::Shape;
