//! Bomberman's named inputs: each kind of board at each kind of N.

use rand::RngExt;

use super::board::{Board, bomb_if, text};
use crate::random::{Rng, rng};
use gridjudge_differential::Shape;

macro_rules! at_each_kind_of_second {
    ($($name:literal, $about:literal, $board:expr;)*) => {
        &[$(
            shape!($name, $about, $board, "1", 1),
            shape!($name, $about, $board, "even", 1_000_000_000),
            shape!($name, $about, $board, "3mod4", 999_999_999),
            shape!($name, $about, $board, "1mod4", 999_999_997),
        )*]
    };
}

macro_rules! shape {
    ($name:literal, $about:literal, $board:expr, $kind:literal, $seconds:literal) => {
        Shape {
            name: concat!($name, "-", $kind),
            about: concat!($about, ", at N = ", $seconds),
            build: |side, seed| text(&$board(side, &mut rng(seed)), $seconds),
        }
    };
}

pub(super) const SHAPES: &[Shape] = at_each_kind_of_second! {
    "sparse", "a bomb on one cell in fifty", |side, rng| scatter(side, side, 0.02, rng);
    "random", "a bomb on one cell in five", |side, rng| scatter(side, side, 0.2, rng);
    "dense", "a bomb on three cells in five", |side, rng| scatter(side, side, 0.6, rng);
    "empty", "no bombs", |side, rng| scatter(side, side, 0.0, rng);
    "full", "a bomb on every cell", |side, rng| scatter(side, side, 1.0, rng);
    "row", "a single row", |side, rng| scatter(1, side, 0.2, rng);
    "column", "a single column", |side, rng| scatter(side, 1, 0.2, rng);
};

fn scatter(rows: usize, columns: usize, share: f64, rng: &mut Rng) -> Board {
    Board::new(rows, columns, |_| bomb_if(rng.random_bool(share)))
}
