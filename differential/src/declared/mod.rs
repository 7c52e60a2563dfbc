//! A problem that is declared in Rust: one value, and what can be made from it.

mod filling;
mod inputs;
mod method;
mod problem;
mod program;
mod shape;

pub use method::Method;
pub use problem::{Example, Problem, SourceFile};
pub use program::{COMMAND, name_program};
pub use shape::Shape;
