//! From a byte a cell to a bit a cell.

use super::search::Cells;
use crate::block;
use crate::mecho::Forest;
use crate::mecho::cell::{GRASS, HIVE};

/// The side of a tile. Bit `8 * row + column` of its word is that cell.
const SIDE: usize = 8;

/// The tiles are row by row. An empty one ends each row, and an empty row lies on either side.
pub(super) struct Layout {
    pub(super) stride: usize,
    pub(super) grass: Vec<u64>,
    pub(super) hives: Vec<Cells>,
}

impl Layout {
    pub(super) fn new(forest: &Forest) -> Self {
        let side = forest.stride - 1;
        let stride = side.div_ceil(SIDE) + 1;
        let (mut grass, mut hives) = (vec![0; stride * (stride + 1)], Vec::new());
        let bands =
            forest.cells[forest.stride..][..side * forest.stride].chunks(SIDE * forest.stride);
        for (band, first) in bands.zip((stride..).step_by(stride)) {
            for column in (0..side).step_by(block::BLOCK) {
                let width = block::BLOCK.min(side - column);
                let (mut grass_rows, mut hive_rows) = ([0; SIDE], [0; SIDE]);
                for (row, cells) in band.chunks(forest.stride).enumerate() {
                    let mut padded = [0; block::BLOCK];
                    let cells = cells[column..].first_chunk().unwrap_or_else(|| {
                        padded[..width].copy_from_slice(&cells[column..side]);
                        &padded
                    });
                    (grass_rows[row], hive_rows[row]) =
                        (block::equal(cells, GRASS), block::equal(cells, HIVE));
                }
                let (first, count) = (first + column / SIDE, width.div_ceil(SIDE));
                grass[first..][..count].copy_from_slice(&transposed(grass_rows)[..count]);
                if hive_rows != [0; SIDE] {
                    let tiles = (first as u32..).zip(transposed(hive_rows));
                    hives.extend(
                        tiles.filter(|tile| tile.1 != 0).map(|(tile, bits)| Cells { tile, bits }),
                    );
                }
            }
        }
        Self { stride, grass, hives }
    }

    /// One cell, from its index in the forest.
    pub(super) fn cell(&self, forest: &Forest, at: usize) -> Cells {
        let (row, column) = (at / forest.stride - 1, at % forest.stride);
        let tile = (row / SIDE + 1) * self.stride + column / SIDE;
        Cells { tile: tile as u32, bits: 1 << (row % SIDE * SIDE + column % SIDE) }
    }
}

/// Eight rows of 64 cells as eight tiles: byte `j` of word `i` becomes byte `i` of word `j`.
fn transposed(mut words: [u64; SIDE]) -> [u64; SIDE] {
    for (gap, low) in
        [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)]
    {
        for index in (0..SIDE).filter(|index| index & gap == 0) {
            let swapped = (words[index] >> (8 * gap) ^ words[index + gap]) & low;
            words[index] ^= swapped << (8 * gap);
            words[index + gap] ^= swapped;
        }
    }
    words
}
