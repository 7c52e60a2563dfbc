//! One small game on a board of any size that is otherwise all alike.
//!
//! Two blasts reach two cells, so the reference plays only a window three cells wider than the game.

use gridjudge_differential::{Comparison, Source, compare};
use gridjudge_naive::bomberman as naive;
use gridjudge_solvers::bomberman::{Game, play};

use super::board::{Board, bomb_if, read, text};
use super::generate;
use crate::grid::{Grid, Region};
use crate::script::{Entry, generated, huge_side, place};

/// The longest side of the game.
const SIDE: u32 = 30;
const MARGIN: usize = 3;

/// A game, and the board around it.
#[derive(Debug)]
pub struct Patch {
    /// The board's rows and columns.
    pub size: (usize, usize),
    /// The game's row and column on it.
    corner: (usize, usize),
    has_bombs_elsewhere: bool,
    entry: Entry,
    /// As contest text.
    game: String,
}

#[derive(Debug, PartialEq)]
struct Outcome {
    size: (usize, usize),
    bombs: usize,
    /// The window as `has_bomb` tells it, and as it is printed.
    told: String,
    shown: String,
}

pub(crate) fn test() -> Comparison<'static, Patch> {
    compare("bomberman-huge", generate).fast(fast).reference(reference)
}

fn generate(source: &mut Source) -> Patch {
    let [rows, columns] = [(); 2].map(|()| huge_side(source, SIDE as usize));
    let columns = source.one_of(&[rows, columns]);
    let (has_bombs_elsewhere, entry) = (source.one_of(&[false, true]), Entry::draw(source));
    let side = source.one_of(&[2, 5, 12, SIDE]);
    let game = generated(source, generate::generate, side);
    let (patch, _) = read(&game).expect("a generated input");
    let corner = (place(source, rows - patch.rows + 1), place(source, columns - patch.columns + 1));
    Patch { size: (rows, columns), corner, has_bombs_elsewhere, entry, game }
}

impl Patch {
    /// The game's board and seconds, where it lies, and the window around it.
    fn laid_out(&self) -> (Board, u32, Region, Region) {
        let Self { size: (rows, columns), corner: (top, left), .. } = *self;
        let (patch, seconds) = read(&self.game).expect("a generated input");
        let [region, window] = [0, MARGIN].map(|margin| Region {
            rows: top.saturating_sub(margin)..rows.min(top + patch.rows + margin),
            columns: left.saturating_sub(margin)..columns.min(left + patch.columns + margin),
        });
        (patch, seconds, region, window)
    }
}

fn fast(input: &Patch) -> Outcome {
    let ((rows, columns), ground) = (input.size, bomb_if(input.has_bombs_elsewhere));
    let (patch, seconds, region, window) = input.laid_out();
    let whole = || text(&Board::framed(rows, columns, ground, &region, &patch), seconds);
    let board = play(input.entry.build(whole, Game::parse, || {
        let bombs = Grid::new(patch.rows, patch.columns, |at| patch[at] == bomb_if(true));
        let bombs = Grid::framed(rows, columns, input.has_bombs_elsewhere, &region, &bombs);
        Game::new(rows as u32, columns as u32, seconds, &bombs.cells)
    }));

    let printed = board.to_string().into_bytes();
    let picture = |letter: &dyn Fn(usize, usize) -> u8| -> String {
        let row = |row| window.columns.clone().map(move |column| letter(row, column)).chain(*b"\n");
        window.rows.clone().flat_map(row).map(char::from).collect()
    };
    let told = picture(&|row, column| board.has_bomb(row, column).map_or(b'?', bomb_if));
    let shown = picture(&|row, column| printed[row * (columns + 1) + column]);
    let beyond = [board.has_bomb(rows, 0), board.has_bomb(0, columns)];
    assert_eq!(beyond, [None; 2], "a cell beyond the board");
    let bombs = printed.iter().filter(|&&letter| letter == bomb_if(true)).count();
    Outcome { size: (board.rows(), board.columns()), bombs, told, shown }
}

fn reference(input: &Patch) -> Outcome {
    let ((rows, columns), ground) = (input.size, bomb_if(input.has_bombs_elsewhere));
    let (patch, seconds, region, window) = input.laid_out();
    let play = |board: Board| {
        naive::solve_by_recurrence(&text(&board, seconds), u64::MAX).expect("a legal game")
    };
    let (top, left) =
        (region.rows.start - window.rows.start, region.columns.start - window.columns.start);
    let inner = Region { rows: top..top + patch.rows, columns: left..left + patch.columns };
    let (height, width) = window.size();
    let picture = play(Board::framed(height, width, ground, &inner, &patch));
    let elsewhere = play(Board::new(1, 1, |_| ground)).matches('O').count();
    let bombs = picture.matches('O').count() + elsewhere * (rows * columns - height * width);
    Outcome { size: input.size, bombs, told: picture.clone(), shown: picture }
}
