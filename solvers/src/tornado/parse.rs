//! Reading a desert, with no branch on the length of a number.

use wide::bytemuck::cast;
use wide::{i16x8, u8x16, u16x8, u32x4};

use super::{Desert, SAND, SIDE};
use crate::block::{self, BLOCK};
use crate::text::{Line, Lines};
use crate::{Expected, Limit, ParseError};

/// The digits in the longest amount of sand.
const DIGITS: usize = 4;
/// Blocks overlap, so that each number lies whole in the block where it ends.
const STEP: usize = BLOCK - DIGITS;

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
        let (windows, _) = self.windows.as_chunks();
        let (groups, rest) = row.as_chunks_mut();
        for (group, &windows) in groups.iter_mut().zip(windows) {
            *group = values(windows);
        }
        rest.copy_from_slice(&values(windows[groups.len()])[..rest.len()]);
        // Four digits fit a signed word, and SSE2 has a maximum only for those.
        let largest = row.iter().fold(0, |largest, &cell| largest.max(cell as i16));
        largest as u32 <= SAND.max
    }

    /// Fills `windows` and counts them. Gives up on a stray byte or a number too long for a window.
    fn find_numbers(&mut self, bytes: &[u8]) -> Option<usize> {
        // At least one space follows the last digit.
        let blocks = bytes.len() / STEP + 1;
        self.padded.clear();
        self.padded.resize(DIGITS, b' ');
        self.padded.extend_from_slice(bytes);
        // An unused slot reads the window just past its block.
        self.padded.resize(DIGITS + blocks * STEP + DIGITS, b' ');
        self.windows.resize(blocks * BLOCK / 2, 0);

        let mut count = 0;
        for text in self.padded.array_windows::<{ BLOCK + DIGITS }>().step_by(STEP) {
            let block = text.first_chunk()?;
            let digits = block::between(block, b'0', b'9');
            let too_long = (1..=DIGITS).fold(digits, |run, gap| run & digits >> gap);
            if too_long != 0 || !digits != block::equal(block, b' ') {
                return None;
            }
            // A bit for the start of each window that a number ends.
            let mut starts = (digits << 1 & !digits) >> DIGITS;
            // Numbers end at most on every other byte.
            let windows = self.windows[count..].first_chunk_mut::<{ BLOCK / 2 }>()?;
            count += starts.count_ones() as usize;
            // Working in eights writes some rubbish, but makes the loop's length predictable.
            for group in windows.as_chunks_mut::<8>().0 {
                for window in group {
                    let start = starts.trailing_zeros() as usize;
                    *window = u32::from_le_bytes(*text[start..].first_chunk()?);
                    starts &= starts.wrapping_sub(1);
                }
                if starts == 0 {
                    break;
                }
            }
        }
        Some(count)
    }
}

/// The numbers that end eight windows of digits and spaces.
#[inline(always)]
fn values(windows: [u32; 8]) -> [u16; 8] {
    let halves: [u32x4; 2] = cast(windows);
    let numbers = halves.map(|windows| {
        // Whatever precedes a space belongs to another number.
        let mut dropped: u32x4 = cast(cast::<_, u8x16>(windows).simd_eq(u8x16::splat(b' ')));
        dropped |= dropped >> 8;
        dropped |= dropped >> 16;
        let digits: u16x8 = cast(windows & !dropped & u32x4::splat(0x0f0f_0f0f));
        // The product's high byte is ten times the first digit, plus the second.
        let pairs: i16x8 = cast((digits * (10 << 8 | 1)) >> 8);
        // A hundred times the first pair, plus the second.
        pairs.dot(cast(u32x4::splat(1 << 16 | 100)))
    });
    cast(i16x8::from_i32x8_saturate(cast(numbers)))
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
