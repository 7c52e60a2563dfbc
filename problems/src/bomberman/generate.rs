//! Legal games from any bytes: a fixed header, then one byte a cell.

use arbitrary::Unstructured;
use gridjudge_solvers::bomberman::SECONDS;

use super::board::{Board, bomb_if, text};
use gridjudge_differential::draw;

pub(super) fn generate(source: &mut Unstructured<'_>, max_side: u32) -> String {
    let rows = draw::number(source, 1, max_side) as usize;
    let columns = draw::number(source, 1, max_side) as usize;
    let seconds = draw::number(source, SECONDS.min, SECONDS.max);
    // Even seconds all look alike, so most are moved to an odd one.
    let seconds = draw::one_of(source, &[(seconds - 1) | 1, seconds]);
    // A share of 256.
    let bombs = draw::one_of(source, &[128, 64, 40, 24, 8, 2, 200, 250]);
    let bomb = |_| bomb_if(draw::among(draw::bytes::<1>(source)[0], bombs));
    text(&Board::new(rows, columns, bomb), seconds)
}
