//! A grid of sand, and its text.

use std::sync::LazyLock;

use gridjudge_solvers::tornado::SAND;

use crate::grid::{Grid, split_header};

pub(super) type Sand = Grid<u32>;

/// The greatest odd side that is not over this one.
pub(super) fn odd(side: usize) -> usize {
    (side - 1) | 1
}

/// Each amount and a space, padded so that copying takes no branch, and the length of the two.
static WORDS: LazyLock<Vec<([u8; 5], usize)>> = LazyLock::new(|| {
    let word = |amount: u32| format!("{amount:<5}").into_bytes().try_into().expect("four digits");
    (0..=SAND.max).map(|amount| (word(amount), amount.to_string().len() + 1)).collect()
});

/// The input, with the centre emptied.
pub(super) fn text(sand: &Sand) -> String {
    let mut text = format!("{}\n", sand.rows).into_bytes();
    text.reserve(5 * sand.cells.len());
    let centre = sand.rows / 2 * sand.columns + sand.columns / 2;
    for (row, amounts) in sand.cells.chunks(sand.columns).enumerate() {
        for (index, &amount) in (row * sand.columns..).zip(amounts) {
            let (word, length) = &WORDS[if index == centre { 0 } else { amount as usize }];
            text.extend_from_slice(word);
            text.truncate(text.len() - word.len() + length);
        }
        text.pop();
        text.push(b'\n');
    }
    String::from_utf8(text).expect("digits are ASCII")
}

pub(super) fn read(input: &str) -> Option<Sand> {
    let ([side], words) = split_header(input)?;
    let mut cells = Vec::new();
    for word in words {
        cells.push(word.parse().ok().filter(|&amount| amount <= SAND.max)?);
    }
    Sand::from_cells(side as usize, side as usize, cells)
}
