//! Bomberman's row of the table.

mod generate;
mod propose;
mod shapes;

use std::time::Duration;

use gridjudge_naive::bomberman as naive;
use gridjudge_solvers::bomberman::{self, Game, ROWS};

use crate::grid::{Grid, letters, split_header};
use crate::{Method, Problem};

pub(crate) const PROBLEM: Problem = Problem {
    name: "bomberman",
    aliases: &["16919"],
    time_limit: Duration::from_secs(2),
    memory_limit: 512,
    solvers: &[Method {
        name: "fast",
        run: |text, _| Ok(bomberman::play(Game::parse(text)?).to_string()),
    }],
    references: &[
        Method { name: "naive", run: |text, budget| Ok(naive::solve(text, budget)?) },
        Method {
            name: "recurrence",
            run: |text, budget| Ok(naive::solve_by_recurrence(text, budget)?),
        },
    ],
    shapes: shapes::SHAPES,
    sides: ROWS.min..=ROWS.max,
    medium_side: ROWS.max,
    reprint: |text| Ok(Game::parse(text)?.to_string()),
    validate: |text| Ok(Game::parse_contest(text).map(drop)?),
    from_values,
    generate: generate::generate,
    propose: propose::propose,
};

type Board = Grid<u8>;

fn bomb_if(bomb: bool) -> u8 {
    if bomb { b'O' } else { b'.' }
}

fn text(board: &Board, seconds: u32) -> String {
    board.letters_under(format!("{} {} {seconds}", board.rows, board.columns))
}

fn read(input: &str) -> Option<(Board, u32)> {
    let ([rows, columns, seconds], words) = split_header(input)?;
    Some((Board::from_cells(rows as usize, columns as usize, letters(words))?, seconds))
}

fn from_values(input: &str) -> Option<String> {
    let (board, seconds) = read(input)?;
    let bombs: Vec<bool> = board.cells.iter().map(|&cell| cell == bomb_if(true)).collect();
    Some(Game::new(board.rows as u32, board.columns as u32, seconds, &bombs).ok()?.to_string())
}
