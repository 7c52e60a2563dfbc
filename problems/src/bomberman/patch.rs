//! Scripts of one small game on a board of any size that is otherwise all alike.
//!
//! ```text
//! 9000 10000 17 9998 1 text    the board's size, the game's row and column, 1 for bombs elsewhere
//! 1 2 5
//! O.                           the game
//! ```
//!
//! Two blasts reach two cells, so the reference plays only a window three cells wider than the game.

use arbitrary::Unstructured;
use gridjudge_naive::bomberman as naive;
use gridjudge_solvers::bomberman::{Game, play};

use super::board::{Board, bomb_if, read, text};
use super::generate;
use crate::failure::OrFailure;
use crate::grid::{Grid, Region};
use crate::script::{enter, entry, head, huge_side, script};
use gridjudge_differential::{Failure, Method, Problem, draw};

const SOLVERS: &[Method] = &[Method::new("fast", fast)];
const REFERENCES: &[Method] = &[Method::new("recurrence", reference)];

pub(crate) const PROBLEM: Problem = script("bomberman-huge", SOLVERS, REFERENCES, write);

const MARGIN: usize = 3;

fn write(source: &mut Unstructured<'_>, most_side: u32) -> String {
    let rows = huge_side(source, most_side as usize);
    let columns = huge_side(source, most_side as usize);
    let columns = draw::one_of(source, &[rows, columns]);
    let corner: [u8; 6] = draw::bytes(source);
    let (ground, entry) = (draw::one_of(source, &[0, 1]), entry(source));
    let game = generate::generate(source, most_side);
    let ((patch, _), source) =
        (read(&game).expect("a generated input"), &mut Unstructured::new(&corner));
    let top = draw::place(source, rows - patch.rows + 1);
    let left = draw::place(source, columns - patch.columns + 1);
    format!("{rows} {columns} {top} {left} {ground} {entry}\n{game}")
}

struct Script<'a> {
    size: (usize, usize),
    entry: &'a str,
    ground: u8,
    patch: Board,
    seconds: u32,
    /// Where the patch lies, and the window around it.
    region: Region,
    window: Region,
}

impl<'a> Script<'a> {
    fn read(script: &'a str) -> Self {
        let ([rows, columns, top, left, ground], entry, game) = head(script);
        let (patch, seconds) = read(game).expect("a generated script");
        let region = |margin| Region {
            rows: top.saturating_sub(margin)..rows.min(top + patch.rows + margin),
            columns: left.saturating_sub(margin)..columns.min(left + patch.columns + margin),
        };
        let (region, window, ground) = (region(0), region(MARGIN), bomb_if(ground == 1));
        Self { size: (rows, columns), entry, ground, patch, seconds, region, window }
    }
}

/// The size, the number of bombs, and the window as `has_bomb` tells it and as it is printed.
fn fast(script: &str) -> Result<String, Failure> {
    let Script { size: (rows, columns), entry, ground, patch, seconds, region, window } =
        Script::read(script);
    let whole = || text(&Board::framed(rows, columns, ground, &region, &patch), seconds);
    let board = play(enter(entry, whole, Game::parse, || {
        let bombs = Grid::new(patch.rows, patch.columns, |at| patch[at] == bomb_if(true));
        let bombs = Grid::framed(rows, columns, ground == bomb_if(true), &region, &bombs);
        Game::new(rows as u32, columns as u32, seconds, &bombs.cells)
    })?);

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
    Ok(format!("{} {} {bombs}\n{told}{shown}", board.rows(), board.columns()))
}

fn reference(script: &str) -> Result<String, Failure> {
    let Script { size: (rows, columns), ground, patch, seconds, region, window, .. } =
        Script::read(script);
    let play = |board: Board| naive::solve_by_recurrence(&text(&board, seconds), u64::MAX);
    let (top, left) =
        (region.rows.start - window.rows.start, region.columns.start - window.columns.start);
    let inner = Region { rows: top..top + patch.rows, columns: left..left + patch.columns };
    let (height, width) = window.size();
    let picture = play(Board::framed(height, width, ground, &inner, &patch)).or_failure()?;
    let elsewhere = play(Board::new(1, 1, |_| ground)).or_failure()?.matches('O').count();
    let bombs = picture.matches('O').count() + elsewhere * (rows * columns - height * width);
    Ok(format!("{rows} {columns} {bombs}\n{picture}{picture}"))
}
