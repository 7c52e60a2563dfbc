//! A board as bits, and what a blast leaves of it.

use std::fmt;

use crate::block::BLOCK;

/// Which cells hold a bomb. It displays as the judge's rows of `.` and `O`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    columns: usize,
    /// Each row starts a new word, lowest bit first. Bits past the last column are clear.
    words: Vec<u64>,
}

impl Board {
    /// A board with no rows yet.
    pub(super) fn new(columns: usize) -> Self {
        Self { columns, words: Vec::new() }
    }

    /// Adds an empty row and returns its words.
    pub(super) fn push_row(&mut self) -> &mut [u64] {
        let start = self.words.len();
        self.words.resize(start + self.row_words(), 0);
        &mut self.words[start..]
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.words.len() / self.row_words()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether a cell holds a bomb, or `None` off the board. Both indices count from 0.
    pub fn has_bomb(&self, row: usize, column: usize) -> Option<bool> {
        let words = self.words.chunks(self.row_words()).nth(row)?;
        (column < self.columns).then(|| words[column / BLOCK] >> (column % BLOCK) & 1 == 1)
    }

    pub(super) fn filled(mut self) -> Self {
        self.words.fill(u64::MAX);
        self.trimmed()
    }

    /// The cells that neither hold a bomb nor lie next to one.
    pub(super) fn spared(mut self) -> Self {
        let width = self.row_words();
        let mut above = vec![0; width];
        for start in (0..self.words.len()).step_by(width) {
            let (row, below) = self.words[start..].split_at_mut(width);
            let mut left = 0;
            for index in 0..width {
                let here = row[index];
                let right = row.get(index + 1).unwrap_or(&0);
                let sideways = here << 1 | left >> 63 | here >> 1 | right << 63;
                row[index] = !(here | sideways | above[index] | below.get(index).unwrap_or(&0));
                (left, above[index]) = (here, here);
            }
        }
        self.trimmed()
    }

    fn trimmed(mut self) -> Self {
        let width = self.row_words();
        let real_columns = u64::MAX >> (width * BLOCK - self.columns);
        for row in self.words.chunks_exact_mut(width) {
            row[width - 1] &= real_columns;
        }
        self
    }

    fn row_words(&self) -> usize {
        self.columns.div_ceil(BLOCK)
    }
}

/// The eight letters that each byte of bits stands for.
static LETTERS: [[u8; 8]; 256] = {
    let mut table = [[b'.'; 8]; 256];
    let mut slot = 0;
    while slot < 256 * 8 {
        let (byte, bit) = (slot / 8, slot % 8);
        if byte >> bit & 1 == 1 {
            table[byte][bit] = b'O';
        }
        slot += 1;
    }
    table
};

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        for row in self.words.chunks(self.row_words()) {
            line.clear();
            for byte in row.iter().flat_map(|word| word.to_le_bytes()) {
                line.extend_from_slice(&LETTERS[usize::from(byte)]);
            }
            line.truncate(self.columns);
            line.push(b'\n');
            f.write_str(str::from_utf8(&line).expect("the letters are ASCII"))?;
        }
        Ok(())
    }
}
