//! The few numbers from which a generated input can be made again.

use std::fmt;

use arbitrary::Unstructured;
use rand::{Rng as _, SeedableRng};

use crate::problem::Rng;
use crate::{Problem, Shape};

/// More than any generator's header.
const HEADER_BYTES: usize = 64;
/// The most that any generator reads for one cell.
const SLOT_BYTES: usize = 3;

/// How to make one input. It displays as the `gridjudge gen` command that does so.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    problem: &'static Problem,
    shape: Option<&'static Shape>,
    seed: u64,
    side: u32,
}

impl Recipe {
    /// A shape at full size, or with `None` a random input of up to medium size.
    pub fn new(problem: &'static Problem, shape: Option<&'static Shape>, seed: u64) -> Self {
        let side = if shape.is_some() { problem.full_side() } else { problem.medium_side };
        Self { problem, shape, seed, side }
    }

    /// One of a run's random cases. They start tiny, then keep cycling from small to medium, so a
    /// run of any length has some of each size.
    pub fn nth_random(problem: &'static Problem, seed: u64, index: u64) -> Self {
        let medium = problem.medium_side;
        let cycle = [3, 4, 3, 5, 4, 6, 5, 7, 9, 12, 17, 24, medium / 2, medium];
        let side = cycle[if index < 64 { index / 16 } else { index % cycle.len() as u64 } as usize];
        Self { problem, shape: None, seed: seed.rotate_left(32) ^ index, side }
    }

    /// The same with no side over `side`, which is first brought within
    /// [`Problem::buildable_sides`].
    #[must_use]
    pub fn with_side(self, side: u32) -> Self {
        let sides = self.problem.buildable_sides();
        Self { side: side.clamp(*sides.start(), *sides.end()), ..self }
    }

    /// The problem.
    pub fn problem(&self) -> &'static Problem {
        self.problem
    }

    /// The shape, unless the input is random.
    pub fn shape(&self) -> Option<&'static Shape> {
        self.shape
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn side(&self) -> u32 {
        self.side
    }

    /// The input. The same recipe always gives the same bytes.
    pub fn build(&self) -> String {
        let mut rng = Rng::seed_from_u64(self.seed);
        let side = self.side as usize;
        if let Some(shape) = self.shape {
            return (shape.build)(side, &mut rng);
        }
        let mut bytes = vec![0; HEADER_BYTES + SLOT_BYTES * side * side];
        rng.fill_bytes(&mut bytes);
        (self.problem.generate)(&mut Unstructured::new(&bytes), self.side)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "gridjudge gen {}", self.problem.name)?;
        if let Some(shape) = self.shape {
            write!(f, " --shape {}", shape.name)?;
        }
        write!(f, " --seed {} --side {}", self.seed, self.side)
    }
}
