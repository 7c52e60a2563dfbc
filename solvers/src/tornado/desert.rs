//! The validated input and its layout in memory.

use std::fmt;

use super::{SAND, SIDE};
use crate::ValueError;

/// How far sand flies, and so how many cells of margin surround the grid.
pub(super) const MARGIN: usize = 2;

/// A square of sand with an odd side and an empty centre.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Desert {
    pub(super) side: usize,
    /// Row by row, margins included.
    pub(super) sand: Vec<u16>,
}

impl Desert {
    /// Builds a desert from its cells, row by row.
    ///
    /// # Errors
    ///
    /// The side is not odd and from 3 to [`MAX_SIDE`](crate::MAX_SIDE), the cells do not fill the
    /// square, one breaks [`SAND`], or the centre is not 0.
    pub fn new(side: u32, sand: &[u16]) -> Result<Self, ValueError> {
        let side = SIDE.beyond_contest().check(side)? as usize;
        if side.is_multiple_of(2) {
            return Err(ValueError::EvenSide);
        }
        ValueError::check_count(side * side, sand.len())?;
        for &amount in sand {
            SAND.check(amount.into())?;
        }
        if sand[sand.len() / 2] != 0 {
            return Err(ValueError::SandInCentre);
        }
        let mut rows = sand.chunks(side);
        Self::build(side, sand.len(), |_, row| {
            row.copy_from_slice(rows.next().expect("the cells were counted"));
            Ok(())
        })
    }

    /// Lays out the rows that `fill` writes. Room is reserved for no more than `cells_at_hand`,
    /// so that a header with nothing behind it allocates little.
    pub(super) fn build<E>(
        side: usize,
        cells_at_hand: usize,
        mut fill: impl FnMut(usize, &mut [u16]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let stride = side + 2 * MARGIN;
        let rows_at_hand = side.min(cells_at_hand / side);
        let mut sand = Vec::with_capacity((rows_at_hand + 2 * MARGIN) * stride);
        for index in 0..side {
            let start = (index + MARGIN) * stride;
            sand.resize(start + stride, 0);
            fill(index, &mut sand[start + MARGIN..][..side])?;
        }
        sand.resize(stride * stride, 0);
        Ok(Self { side, sand })
    }

    pub(super) fn stride(&self) -> usize {
        self.side + 2 * MARGIN
    }

    pub(super) fn sand_in_margin(&self) -> u64 {
        let total = |cells: &[u16]| cells.iter().copied().map(u64::from).sum::<u64>();
        let inside = MARGIN..MARGIN + self.side;
        let margins = self.sand.chunks(self.stride()).enumerate().map(|(index, row)| {
            if inside.contains(&index) {
                total(&row[..inside.start]) + total(&row[inside.end..])
            } else {
                total(row)
            }
        });
        margins.sum()
    }
}

impl fmt::Display for Desert {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.side)?;
        for row in self.sand.chunks(self.stride()).skip(MARGIN).take(self.side) {
            let mut separator = "";
            for amount in &row[MARGIN..][..self.side] {
                write!(f, "{separator}{amount}")?;
                separator = " ";
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
