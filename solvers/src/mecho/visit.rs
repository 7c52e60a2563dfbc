//! What a search carries from cell to cell.

/// A cell and a minute in one word, so that a neighbour's visit is one addition away.
///
/// A forest has fewer than 2²⁷ cells, and the bees take at least one a minute, so both halves fit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit(u64);

impl Visit {
    pub(super) fn new(at: usize, minute: u32) -> Self {
        Self((u64::from(minute) << 32) + at as u64)
    }

    pub(super) fn at(self) -> usize {
        self.0 as u32 as usize
    }

    pub(super) fn minute(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub(super) fn moved(self, cells: isize) -> Self {
        Self(self.0.wrapping_add_signed(cells as i64))
    }
}
