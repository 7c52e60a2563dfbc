//! A problem's own programs. Each is built when it is first needed.
//!
//! ```text
//! parts       all of them, from a description
//! toolbox     how each is set up
//! tool        one of them, and its own failures
//! audit       trying a reference's answer on a second build
//! generator   with `validator`, `checker` and `interactor`: each role's conventions
//! credit      the score that a checker or an interactor gives
//! making      the tests that a package lacks
//! hooks       seeing what a testlib program reads or draws
//! ```

pub(crate) mod audit;
pub(crate) mod checker;
pub(crate) mod generator;
pub(crate) mod hooks;
pub(crate) mod interactor;
pub(crate) mod parts;
pub(crate) mod tool;
pub(crate) mod toolbox;
pub(crate) mod validator;

mod credit;
mod making;
