//! Named inputs of any side.

/// A family of inputs, one for each side and seed.
#[derive(Debug)]
pub struct Shape {
    /// As `--shape` spells it.
    pub name: &'static str,
    /// What it is, and what it is aimed at.
    pub about: &'static str,
    /// Makes a legal input from a side and a seed.
    pub build: fn(usize, u64) -> String,
}

impl Shape {
    /// Joins its three parts.
    pub const fn new(
        name: &'static str,
        about: &'static str,
        build: fn(usize, u64) -> String,
    ) -> Self {
        Self { name, about, build }
    }
}
