//! Smaller games.

use gridjudge_solvers::bomberman::SECONDS;

use super::{Board, bomb_if, read, text};
use crate::reduce::{self, Cut};
use crate::shrink::Trial;

pub(super) fn propose(input: &str, trial: &mut Trial<'_>) {
    let Some((mut board, mut seconds)) = read(input) else { return };
    reduce::lower(&mut seconds, SECONDS.min, trial, |seconds| text(&board, seconds));
    let text = |board: &Board| text(board, seconds);
    for cut in [Cut::Rows, Cut::Columns] {
        reduce::cut(&mut board, cut, trial, Board::without, text);
    }
    reduce::blank(&mut board, trial, |_| bomb_if(false), text);
    // A row is shorter to write than a column.
    trial.offer(text(&Board::new(board.columns, board.rows, |(row, column)| board[(column, row)])));
}
