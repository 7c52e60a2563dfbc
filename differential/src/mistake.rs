//! A usual mistake, as a solution that makes it.

use crate::error::Failure;
use crate::guard::caught;

/// A solution with one deliberate fault. The tests plant it, and the judge looks for its likeness.
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    /// A short name.
    pub name: &'static str,
    /// Words that go on from "a solution", such as "that never clears its marks".
    pub about: &'static str,
    solve: fn(&str) -> String,
}

impl Mistake {
    /// `solve` gets legal inputs, spelled as the judge would. It may panic, to stand for a crash.
    pub const fn new(name: &'static str, about: &'static str, solve: fn(&str) -> String) -> Self {
        Self { name, about, solve }
    }

    /// The faulty solution itself, which may panic.
    pub fn solution(&self) -> fn(&str) -> String {
        self.solve
    }

    /// What the faulty solution prints.
    /// The error is [`Failure::Panicked`].
    pub fn output(&self, input: &str) -> Result<String, Failure> {
        caught(self.name, || (self.solve)(input)).map_err(Failure::Panicked)
    }
}
