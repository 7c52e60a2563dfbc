//! Declaring a problem at compile time, with sides, shapes and a schedule, as the core's user.

pub(crate) mod case;
pub(crate) mod feature;
pub(crate) mod folder;
pub(crate) mod method;
pub(crate) mod mistake;
pub(crate) mod problem;
pub(crate) mod recipe;
pub(crate) mod schedule;
pub(crate) mod shape;
pub(crate) mod simplify;
pub(crate) mod spelling;
