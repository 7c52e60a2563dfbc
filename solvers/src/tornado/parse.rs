//! Reading a desert, with no branch on the length of a number.

use super::{Desert, SAND, SIDE};
use crate::block::{self, BLOCK};
use crate::text::{Line, Lines};
use crate::{Expected, Limit, ParseError};

/// The digits in the longest amount of sand.
const DIGITS: usize = 4;

impl Desert {
    /// Reads `N` and N rows, with a side up to [`MAX_SIDE`](crate::MAX_SIDE).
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

fn parse(text: &str, side: Limit) -> Result<Desert, ParseError> {
    let mut lines = Lines::new(text);
    let mut header = lines.header()?;
    let side = header.number(side)? as usize;
    if side.is_multiple_of(2) {
        return Err(header.reject(Expected::OddSide));
    }
    header.finish()?;

    let mut plain = PlainRows::default();
    let desert = Desert::build(side, text.len(), |index, row| {
        let line = lines.row(index, side)?;
        let centre = (index == side / 2).then_some(index);
        if plain.read(line.bytes(), row) && centre.is_none_or(|column| row[column] == 0) {
            return Ok(());
        }
        read_any_row(line, centre, row)
    })?;
    lines.finish(side)?;
    Ok(desert)
}

fn read_any_row(
    mut line: Line<'_>,
    centre: Option<usize>,
    row: &mut [u16],
) -> Result<(), ParseError> {
    for (column, cell) in row.iter_mut().enumerate() {
        *cell = line.number(SAND)? as u16;
        if centre == Some(column) && *cell != 0 {
            return Err(line.reject(Expected::EmptyCentre));
        }
    }
    line.finish()
}

/// Reads rows of short numbers between spaces, and keeps its buffers from row to row.
#[derive(Default)]
struct PlainRows {
    padded: Vec<u8>,
    /// For each number, the four bytes that end with its last digit.
    windows: Vec<u32>,
}

impl PlainRows {
    /// Returns whether the row was plain and legal. If not, `row` is left holding rubbish.
    fn read(&mut self, bytes: &[u8], row: &mut [u16]) -> bool {
        if bytes.len() > (DIGITS + 1) * row.len() || self.find_numbers(bytes) != Some(row.len()) {
            return false;
        }
        let mut largest = 0;
        for (cell, &window) in row.iter_mut().zip(&self.windows) {
            *cell = value(window);
            largest = largest.max(*cell);
        }
        u32::from(largest) <= SAND.max
    }

    /// Fills `windows` and counts them. Gives up on a stray byte or a number too long for a window.
    fn find_numbers(&mut self, bytes: &[u8]) -> Option<usize> {
        // At least one space follows the last digit.
        let blocks = bytes.len() / BLOCK + 1;
        self.padded.clear();
        self.padded.resize(DIGITS, b' ');
        self.padded.extend_from_slice(bytes);
        self.padded.resize(DIGITS + blocks * BLOCK, b' ');
        self.windows.resize(blocks * BLOCK / 2, 0);

        let (mut count, mut previous) = (0, 0_u64);
        for start in (0..blocks).map(|index| index * BLOCK) {
            let text = self.padded[start..].first_chunk::<{ DIGITS + BLOCK }>()?;
            let block = text.last_chunk()?;
            let digits = block::between(block, b'0', b'9');
            let digit_before = |gap: usize| digits << gap | previous >> (BLOCK - gap);
            let too_long = (1..=DIGITS).fold(digits, |run, gap| run & digit_before(gap));
            if too_long != 0 || !digits != block::equal(block, b' ') {
                return None;
            }
            let mut ends = digit_before(1) & !digits;
            // Numbers end at most on every other byte.
            let windows = self.windows[count..].first_chunk_mut::<{ BLOCK / 2 }>()?;
            count += ends.count_ones() as usize;
            // Working in eights writes some rubbish, but makes the loop's length predictable.
            for group in windows.as_chunks_mut::<8>().0 {
                for window in group {
                    let end = ends.trailing_zeros() as usize;
                    *window = u32::from_le_bytes(*text[end..].first_chunk()?);
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
            previous = digits;
        }
        Some(count)
    }
}

/// The number that ends a window of digits and spaces. Compiles to vector code in a loop.
fn value(window: u32) -> u16 {
    // Bit 4 tells a digit from a space. Whatever precedes a space belongs to another number.
    let mut kept = window & 0x1010_1010;
    kept &= kept >> 8 | 0xff00_0000;
    kept &= kept >> 16 | 0xffff_0000;
    let digits = window & (kept - (kept >> 4));
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff;
    pairs as u16 * 100 + (pairs >> 16) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No answer shows it if the careful reader does all the work.
    #[test]
    fn plain_rows_take_the_vector_path() {
        let mut plain = PlainRows::default();
        for pattern in [&[1000][..], &[7], &[0, 19, 286, 1000, 5, 999]] {
            for length in 1..100 {
                let amounts: Vec<u16> = pattern.iter().copied().cycle().take(length).collect();
                let text: String = amounts.iter().map(|amount| format!(" {amount}")).collect();
                let mut row = vec![0; length];
                assert!(plain.read(text.as_bytes(), &mut row), "{text}");
                assert_eq!(row, amounts);
            }
        }
    }
}
