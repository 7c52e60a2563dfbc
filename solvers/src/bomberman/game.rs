//! The validated input, from values or from text.

use std::fmt;

use super::{Board, COLUMNS, ROWS, SECONDS};
use crate::block::{self, BLOCK};
use crate::text::{Line, Lines};
use crate::{Expected, Limit, ParseError, ValueError};

/// The bombs planted at second 0, and how long to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) board: Board,
    pub(super) seconds: u32,
}

impl Game {
    /// Builds a game from its cells, row by row; `true` is a bomb.
    ///
    /// # Errors
    ///
    /// A side is not from 1 to [`MAX_SIDE`](crate::MAX_SIDE), the time breaks [`SECONDS`], or the
    /// cells do not fill the board.
    pub fn new(rows: u32, columns: u32, seconds: u32, bombs: &[bool]) -> Result<Self, ValueError> {
        let rows = ROWS.beyond_contest().check(rows)? as usize;
        let columns = COLUMNS.beyond_contest().check(columns)? as usize;
        SECONDS.check(seconds)?;
        ValueError::check_count(rows * columns, bombs.len())?;
        let mut board = Board::new(columns);
        for row in bombs.chunks(columns) {
            let words = board.push_row();
            for (column, &bomb) in row.iter().enumerate() {
                plant(words, column, bomb);
            }
        }
        Ok(Self { board, seconds })
    }

    /// Reads `R C N` and R rows, with sides up to [`MAX_SIDE`](crate::MAX_SIDE).
    ///
    /// # Errors
    ///
    /// The text is not such an input.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::parse_within(text, ROWS.beyond_contest(), COLUMNS.beyond_contest())
    }

    /// As [`parse`](Self::parse), with the sides held to [`ROWS`] and [`COLUMNS`].
    ///
    /// # Errors
    ///
    /// The text is not such an input.
    pub fn parse_contest(text: &str) -> Result<Self, ParseError> {
        Self::parse_within(text, ROWS, COLUMNS)
    }

    fn parse_within(text: &str, rows: Limit, columns: Limit) -> Result<Self, ParseError> {
        let mut lines = Lines::new(text);
        let mut header = lines.header()?;
        let rows = header.number(rows)? as usize;
        let columns = header.number(columns)? as usize;
        let seconds = header.number(SECONDS)?;
        header.finish()?;

        let mut board = Board::new(columns);
        for index in 0..rows {
            let line = lines.row(index, rows)?;
            let words = board.push_row();
            if line.bytes().len() != columns || !read_plain_row(line.bytes(), words) {
                read_any_row(line, columns, words)?;
            }
        }
        lines.finish(rows)?;
        Ok(Self { board, seconds })
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, seconds } = self;
        write!(f, "{} {} {seconds}\n{board}", board.rows(), board.columns())
    }
}

/// Returns whether the row was nothing but `.` and `O`.
fn read_plain_row(bytes: &[u8], words: &mut [u64]) -> bool {
    bytes.chunks(BLOCK).zip(words).all(|(chunk, word)| {
        let mut letters = [b'.'; BLOCK];
        letters[..chunk.len()].copy_from_slice(chunk);
        *word = block::equal(&letters, b'O');
        !*word == block::equal(&letters, b'.')
    })
}

fn read_any_row(mut line: Line<'_>, columns: usize, words: &mut [u64]) -> Result<(), ParseError> {
    for column in 0..columns {
        match line.letter() {
            Some(letter @ ('.' | 'O')) => plant(words, column, letter == 'O'),
            _ => return Err(line.reject(Expected::Letter("'.' or the letter 'O'"))),
        }
    }
    line.finish()
}

fn plant(words: &mut [u64], column: usize, bomb: bool) {
    words[column / BLOCK] |= u64::from(bomb) << (column % BLOCK);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No answer shows it if the careful reader does all the work.
    #[test]
    fn a_plain_row_takes_the_vector_path() {
        let text = format!("{}\r\n", "O...".repeat(17));
        let (line, mut words) = (Lines::new(&text).header().unwrap(), [0; 2]);
        assert!(read_plain_row(line.bytes(), &mut words));
        assert_eq!(words, [0x1111_1111_1111_1111, 1]);
    }
}
