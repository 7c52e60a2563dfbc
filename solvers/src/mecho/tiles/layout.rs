//! Between a byte a cell and a bit a cell.

use std::iter::successors;

use super::search::Cells;
use crate::block::{self, BLOCK};
use crate::mecho::Forest;
use crate::mecho::cell::{GRASS, HIVE, OPEN};

/// The side of a tile. Bit `8 * row + column` of its word is that cell.
const SIDE: usize = 8;

/// The tiles are row by row. An empty one ends each row, and an empty row lies on either side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) stride: usize,
    /// The forest's own.
    cell_stride: usize,
}

impl Layout {
    pub(super) fn new(forest: &Forest) -> Self {
        Self { stride: (forest.stride - 1).div_ceil(SIDE) + 1, cell_stride: forest.stride }
    }

    pub(super) fn grass_and_hives(self, forest: &Forest) -> (Vec<u64>, Vec<Cells>) {
        let (mut grass, mut hives) = (self.blank(), Vec::new());
        let classify = |cells: &_| [block::equal(cells, GRASS), block::equal(cells, HIVE)];
        self.for_each_block(forest, classify, |first, count, [grass_rows, hive_rows]| {
            grass[first..][..count].copy_from_slice(&transposed(grass_rows)[..count]);
            if hive_rows != [0; SIDE] {
                let tiles = (first as u32..).zip(transposed(hive_rows));
                hives.extend(
                    tiles.filter(|tile| tile.1 != 0).map(|(tile, bits)| Cells { tile, bits }),
                );
            }
        });
        (grass, hives)
    }

    /// The cells that a search on cells has left open.
    pub(super) fn open(self, forest: &Forest) -> Vec<u64> {
        let mut open = self.blank();
        let classify = |cells: &[u8; BLOCK]| [block::equal(&cells.map(|cell| cell & OPEN), OPEN)];
        self.for_each_block(forest, classify, |first, count, [rows]| {
            open[first..][..count].copy_from_slice(&transposed(rows)[..count]);
        });
        open
    }

    /// One cell, from its index in the forest.
    pub(super) fn cell(self, at: usize) -> Cells {
        let (row, column) = (at / self.cell_stride - 1, at % self.cell_stride);
        let tile = (row / SIDE + 1) * self.stride + column / SIDE;
        Cells { tile: tile as u32, bits: 1 << (row % SIDE * SIDE + column % SIDE) }
    }

    /// The indices in the forest of one or more cells.
    #[inline(always)]
    pub(super) fn indices(self, Cells { bits, tile }: Cells) -> impl Iterator<Item = usize> {
        let (row, column) = (tile as usize / self.stride - 1, tile as usize % self.stride);
        let corner = (row * SIDE + 1) * self.cell_stride + column * SIDE;
        let left = successors(Some(bits), |bits| Some(bits & (bits - 1)).filter(|&left| left != 0));
        left.map(|bits| bits.trailing_zeros() as usize)
            .map(move |bit| corner + bit / SIDE * self.cell_stride + bit % SIDE)
    }

    fn blank(self) -> Vec<u64> {
        vec![0; self.stride * (self.stride + 1)]
    }

    /// Classifies the cells of up to eight tiles at a time. `put` gets the first of those tiles,
    /// their number, and for each class a word for each row of cells.
    #[inline(always)]
    fn for_each_block<const CLASSES: usize>(
        self,
        forest: &Forest,
        classify: impl Fn(&[u8; BLOCK]) -> [u64; CLASSES],
        mut put: impl FnMut(usize, usize, [[u64; SIDE]; CLASSES]),
    ) {
        let side = forest.stride - 1;
        let bands =
            forest.cells[forest.stride..][..side * forest.stride].chunks(SIDE * forest.stride);
        for (band, first) in bands.zip((self.stride..).step_by(self.stride)) {
            for column in (0..side).step_by(BLOCK) {
                let width = BLOCK.min(side - column);
                let mut classes = [[0; SIDE]; CLASSES];
                for (row, cells) in band.chunks(forest.stride).enumerate() {
                    let mut padded = [0; BLOCK];
                    let cells = cells[column..].first_chunk().unwrap_or_else(|| {
                        padded[..width].copy_from_slice(&cells[column..side]);
                        &padded
                    });
                    for (rows, bits) in classes.iter_mut().zip(classify(cells)) {
                        rows[row] = bits;
                    }
                }
                put(first + column / SIDE, width.div_ceil(SIDE), classes);
            }
        }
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
