//! The few numbers from which a generated input can be made again.

use std::fmt;

use gridjudge_differential::seeded;
use rand::SeedableRng;
use thiserror::Error;

use super::problem::{Generate, Problem};
use super::shape::Shape;

/// Portable, so a seed gives the same bytes on every machine.
pub(crate) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// The bytes that a generator gets at first: a header and a slot for each cell of a grid, up to a
/// point. It gets more if it needs them, but one that reads from their end depends on these numbers.
const HEADER_BYTES: usize = 64;
const SLOT_BYTES: usize = 3;
const MOST_SLOTS: usize = 2048 * 2048;
const LARGE_BYTES: usize = 512;

pub(crate) fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A problem has no shape with the name asked for.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{problem} has no shape '{name}'; see `{command} gen {problem} --list`")]
pub struct UnknownShape {
    command: &'static str,
    problem: &'static str,
    name: String,
}

/// How to make one input. It displays as the `gen` command that does so.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    problem: &'static Problem,
    source: Source,
    seed: u64,
    side: u32,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Random,
    Large,
    Shape(&'static Shape),
}

impl Recipe {
    /// A shape at full size, or with `None` a random input of up to medium size.
    #[deprecated = "a misspelt shape gives `None`; use `Recipe::named`, `shaped` or `random`"]
    pub fn new(problem: &'static Problem, shape: Option<&'static Shape>, seed: u64) -> Self {
        shape.map_or(Self::random(problem, seed), |shape| Self::shaped(problem, shape, seed))
    }

    /// A random input of up to medium size.
    pub fn random(problem: &'static Problem, seed: u64) -> Self {
        Self { problem, source: Source::Random, seed, side: problem.medium_side }
    }

    /// A random input with a structure, at full size.
    pub fn large(problem: &'static Problem, seed: u64) -> Self {
        Self { problem, source: Source::Large, seed, side: problem.full_side() }
    }

    /// A shape at full size.
    pub fn shaped(problem: &'static Problem, shape: &'static Shape, seed: u64) -> Self {
        Self { problem, source: Source::Shape(shape), seed, side: problem.full_side() }
    }

    /// The shape with this name, at full size.
    ///
    /// # Errors
    ///
    /// There is none.
    pub fn named(problem: &'static Problem, name: &str, seed: u64) -> Result<Self, UnknownShape> {
        let unknown = || UnknownShape {
            command: problem.program(),
            problem: problem.name,
            name: name.into(),
        };
        Ok(Self::shaped(problem, problem.shape(name).ok_or_else(unknown)?, seed))
    }

    /// One of a run's random cases. They start tiny, then keep cycling from small to medium, so a
    /// run of any length has some of each size.
    pub fn nth_random(problem: &'static Problem, seed: u64, index: u64) -> Self {
        let (seed, side) = nth_random(problem, seed, index);
        Self::random(problem, seed).with_side(side)
    }

    /// The same with no side over `side`, which is first brought within
    /// [`Problem::buildable_sides`].
    #[must_use]
    pub fn with_side(self, side: u32) -> Self {
        let sides = self.problem.buildable_sides();
        Self { side: side.clamp(*sides.start(), *sides.end()), ..self }
    }

    /// The same with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The problem.
    pub fn problem(&self) -> &'static Problem {
        self.problem
    }

    /// The shape, unless the input is random.
    pub fn shape(&self) -> Option<&'static Shape> {
        if let Source::Shape(shape) = self.source { Some(shape) } else { None }
    }

    /// Which of the possible inputs.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The longest side that the input may have.
    pub fn side(&self) -> u32 {
        self.side
    }

    /// The input. The same recipe always gives the same bytes.
    pub fn build(&self) -> String {
        match self.source {
            Source::Shape(shape) => (shape.build)(self.side as usize, self.seed),
            _ => self.drawn().1.1,
        }
    }

    /// The generator, the bytes that it is given, and what it makes of them.
    pub(crate) fn drawn(&self) -> (Generate, (Vec<u8>, String)) {
        let Self { problem, seed, side, .. } = *self;
        match (self.source, problem.generate_large) {
            (Source::Large, Some(large)) => {
                (large, seeded(&|source| large(source, side), seed, LARGE_BYTES))
            }
            _ => (problem.generate, generated(problem.generate, seed, side)),
        }
    }
}

/// The bytes of a seed, and what a generator makes of them.
pub(super) fn generated(generate: Generate, seed: u64, side: u32) -> (Vec<u8>, String) {
    let slots = (side as usize).saturating_pow(2).min(MOST_SLOTS);
    seeded(&|source| generate(source, side), seed, HEADER_BYTES + SLOT_BYTES * slots)
}

/// The seed and the side of [`Recipe::nth_random`].
pub(super) fn nth_random(problem: &Problem, seed: u64, index: u64) -> (u64, u32) {
    let medium = problem.medium_side;
    let cycle = [3, 4, 3, 5, 4, 6, 5, 7, 9, 12, 17, 24, medium / 2, medium];
    let side = cycle[if index < 64 { index / 16 } else { index % cycle.len() as u64 } as usize];
    (seed.rotate_left(32) ^ index, side.clamp(*problem.sides.start(), medium))
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} gen {}", self.problem.program(), self.problem.name)?;
        match self.source {
            Source::Random => {}
            Source::Large => f.write_str(" --large")?,
            Source::Shape(shape) => write!(f, " --shape {}", shape.name)?,
        }
        write!(f, " --seed {} --side {}", self.seed, self.side)
    }
}
