//! Reading a forest.

use super::cell::{GRASS, HIVE};
use super::forest::Builder;
use super::{Forest, SIDE, SPEED, Terrain};
use crate::text::{Line, Lines};
use crate::{Expected, Limit, ParseError};

impl Forest {
    /// Reads `N S` and N rows, with a side up to [`MAX_SIDE`](crate::MAX_SIDE).
    ///
    /// # Errors
    ///
    /// The text is not such an input.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        parse(text, SIDE.beyond_contest())
    }

    /// As [`parse`](Self::parse), with the side held to [`SIDE`].
    ///
    /// # Errors
    ///
    /// The text is not such an input.
    pub fn parse_contest(text: &str) -> Result<Self, ParseError> {
        parse(text, SIDE)
    }
}

fn parse(text: &str, side: Limit) -> Result<Forest, ParseError> {
    let mut lines = Lines::new(text);
    let mut header = lines.header()?;
    let side = header.number(side)? as usize;
    let speed = header.number(SPEED)?;
    header.finish()?;

    let mut builder = Builder::new(side, text.len());
    for index in 0..side {
        let line = lines.row(index, side)?;
        let row = builder.push_row();
        if line.bytes().len() != side || !read_plain_row(line.bytes(), row) {
            read_any_row(line, side, &mut builder)?;
        }
    }
    lines.finish(side)?;
    builder.finish(speed).map_err(|letter| lines.ended(Expected::Some(letter)))
}

/// Returns whether the row was nothing but `T`, `G` and `H`. It compiles to vector code.
fn read_plain_row(bytes: &[u8], row: &mut [u8]) -> bool {
    let mut strays = 0;
    for (cell, &byte) in row.iter_mut().zip(bytes) {
        *cell = u8::from(byte == b'G') * GRASS + u8::from(byte == b'H') * HIVE;
        strays |= u8::from(*cell == 0) & u8::from(byte != b'T');
    }
    strays == 0
}

fn read_any_row(mut line: Line<'_>, side: usize, builder: &mut Builder) -> Result<(), ParseError> {
    for column in 0..side {
        let terrain = match line.letter() {
            Some('T') => Terrain::Tree,
            Some('G') => Terrain::Grass,
            Some('H') => Terrain::Hive,
            Some('M') => Terrain::Bear,
            Some('D') => Terrain::Home,
            _ => return Err(line.reject(Expected::Letter("'T', 'G', 'H', 'M' or 'D'"))),
        };
        builder.set(column, terrain).map_err(|letter| line.reject(Expected::OnlyOne(letter)))?;
    }
    line.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mecho::cell::BLOCKED;

    /// No answer shows it if the careful reader does all the work.
    #[test]
    fn a_plain_row_takes_the_vector_path() {
        let mut row = [0; 3];
        assert!(read_plain_row(b"GTH", &mut row));
        assert_eq!(row, [GRASS, BLOCKED, HIVE]);
    }
}
