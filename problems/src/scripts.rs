//! Tests of all that this project's solvers offer beyond one answer to one legal input. Each serves a
//! fuzz target and the seeded tests.

use std::sync::LazyLock;

use gridjudge_differential::{Comparison, Problem};

pub use crate::bomberman::patch::Patch;
pub use crate::mecho::calls::{Call, Start};
pub use crate::script::Entry;
pub use crate::spelling::{
    CHOICE_BYTES as SPELLING_CHOICE_BYTES, Spelling, each_change, generate as spelling,
};
pub use crate::tornado::sparse::Piles;
pub use crate::values::{Accepted, Values};
use crate::{bomberman, mecho, spelling, tornado, values};

type Test<Input> = LazyLock<Comparison<'static, Input>>;

/// Calls on `Bees` in any order, in any form, on a map that may break the statement's guarantees.
pub static MECHO_CALLS: Test<(Start, Vec<Call>)> = LazyLock::new(mecho::calls::nearby);
/// The same, anywhere in a forest with a side of up to 10,000.
pub static HUGE_MECHO: Test<(Start, Vec<Call>)> = LazyLock::new(mecho::calls::anywhere);
/// A few piles, anywhere in such a desert.
pub static HUGE_TORNADO: Test<Piles> = LazyLock::new(tornado::sparse::test);
/// A small game, anywhere on such a board.
pub static HUGE_BOMBERMAN: Test<Patch> = LazyLock::new(bomberman::patch::test);
/// Numbers and cells that may break any limit, offered to `new`, `parse` and `parse_contest`.
pub static VALUES: Test<Values> = LazyLock::new(values::test);
/// Inputs of any size that are respelled, or broken at one place, offered to `parse` and `parse_contest`.
pub static SPELLING: Problem = spelling::PROBLEM;
