//! The few values from which a generated input can be made again.

/// How to make one input. These are the arguments of the `gen` command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// What makes it.
    pub family: Family,
    /// Which of the possible inputs.
    pub seed: u64,
    /// The longest side that it may have, in place of the family's usual one.
    pub side: Option<u32>,
}

/// What makes an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    /// The usual generator, at up to medium size.
    Random,
    /// A generator of full-size inputs.
    Large,
    /// The shape or the generator with this name.
    Named(String),
}

impl Recipe {
    /// A random input of up to medium size.
    pub fn random(seed: u64) -> Self {
        Self { family: Family::Random, seed, side: None }
    }

    /// A random input at full size.
    pub fn large(seed: u64) -> Self {
        Self { family: Family::Large, seed, side: None }
    }

    /// An input of the shape or the generator with this name.
    pub fn named(name: &str, seed: u64) -> Self {
        Self { family: Family::Named(name.into()), seed, side: None }
    }

    /// The same with no side over this one. The problem brings it within its own range.
    #[must_use]
    pub fn with_side(&self, side: u32) -> Self {
        Self { side: Some(side), ..self.clone() }
    }
}
