//! Smaller games.

use gridjudge_solvers::bomberman::SECONDS;

use super::board::{Board, bomb_if, read, text};
use crate::grid::reduce::{self, Cut};
use gridjudge_differential::Shrinker;

pub(super) fn edit(input: &str, shrinker: &mut Shrinker<'_>) {
    let Some((mut board, mut seconds)) = read(input) else { return };
    reduce::lower(&mut seconds, SECONDS.min, shrinker, |seconds| text(&board, seconds));
    let text = |board: &Board| text(board, seconds);
    for cut in [Cut::Rows, Cut::Columns] {
        reduce::cut(&mut board, cut, shrinker, Board::without, text);
    }
    reduce::blank(&mut board, shrinker, |_| bomb_if(false), text);
    // A row is shorter to write than a column.
    shrinker
        .offer(text(&Board::new(board.columns, board.rows, |(row, column)| board[(column, row)])));
}
