//! Seeded random numbers for shapes and large cases.

use rand::SeedableRng;

/// Portable, so a seed gives the same bytes on every machine.
pub(crate) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}
