//! A board, and its text.

use crate::grid::{Grid, letters, split_header};

pub(super) type Board = Grid<u8>;

pub(super) fn bomb_if(bomb: bool) -> u8 {
    if bomb { b'O' } else { b'.' }
}

pub(super) fn text(board: &Board, seconds: u32) -> String {
    board.letters_under(format!("{} {} {seconds}", board.rows, board.columns))
}

pub(super) fn read(input: &str) -> Option<(Board, u32)> {
    let ([rows, columns, seconds], words) = split_header(input)?;
    Some((Board::from_cells(rows as usize, columns as usize, letters(words))?, seconds))
}
