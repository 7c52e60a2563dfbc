//! The validated input and its layout in memory.

use std::fmt::{self, Write};

use super::cell::{BLOCKED, GRASS, HIVE, WALKABLE};
use super::{SIDE, SPEED};
use crate::ValueError;

/// What stands on a cell before the bees move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// `T`
    Tree,
    /// `G`
    Grass,
    /// `H`
    Hive,
    /// `M`: the bear, on grass.
    Bear,
    /// `D`
    Home,
}

/// A square map with one bear, one home and at least one hive, and the bear's speed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forest {
    pub(super) speed: u32,
    /// The side plus one: a blocked cell ends each row and so also comes before the next.
    pub(super) stride: usize,
    /// Row by row, between two blocked rows.
    pub(super) cells: Vec<u8>,
    pub(super) bear: usize,
    pub(super) home: usize,
}

impl Forest {
    /// Builds a forest from its cells, row by row.
    ///
    /// # Errors
    ///
    /// The side is not from 1 to [`MAX_SIDE`](crate::MAX_SIDE), the speed breaks [`SPEED`], the
    /// cells do not fill the square, or they lack one bear, one home and a hive.
    pub fn new(side: u32, speed: u32, terrain: &[Terrain]) -> Result<Self, ValueError> {
        let side = SIDE.beyond_contest().check(side)? as usize;
        SPEED.check(speed)?;
        ValueError::check_count(side * side, terrain.len())?;
        let mut builder = Builder::new(side, terrain.len());
        for row in terrain.chunks(side) {
            builder.push_row();
            for (column, &terrain) in row.iter().enumerate() {
                builder.set(column, terrain).map_err(ValueError::Repeated)?;
            }
        }
        builder.finish(speed).map_err(ValueError::Missing)
    }

    /// In whole minutes, rounded down. The bear need enter no cell twice.
    pub(super) fn longest_walk(&self) -> u32 {
        self.cells.len() as u32 / self.speed
    }

    /// The grass next to the home.
    pub(super) fn doors(&self) -> Vec<usize> {
        let around = self.neighbours(self.home).into_iter();
        around.filter(|&at| self.cells[at] & WALKABLE != 0).collect()
    }

    pub(super) fn neighbours(&self, at: usize) -> [usize; 4] {
        [at - self.stride, at - 1, at + 1, at + self.stride]
    }
}

impl fmt::Display for Forest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.stride - 1, self.speed)?;
        for at in self.stride..self.cells.len() - self.stride {
            f.write_char(match self.cells[at] {
                _ if (at + 1).is_multiple_of(self.stride) => '\n',
                _ if at == self.bear => 'M',
                _ if at == self.home => 'D',
                GRASS => 'G',
                HIVE => 'H',
                _ => 'T',
            })?;
        }
        Ok(())
    }
}

/// A forest that is being filled a row at a time. Its errors are the letter at fault.
pub(super) struct Builder {
    stride: usize,
    cells: Vec<u8>,
    bear: Option<usize>,
    home: Option<usize>,
}

impl Builder {
    /// Reserves room for no more than `cells_at_hand`, so that a header with nothing behind it
    /// allocates little.
    pub(super) fn new(side: usize, cells_at_hand: usize) -> Self {
        let stride = side + 1;
        let rows_at_hand = side.min(cells_at_hand / side);
        let mut cells = Vec::with_capacity((rows_at_hand + 2) * stride);
        cells.resize(stride, BLOCKED);
        Self { stride, cells, bear: None, home: None }
    }

    /// Adds a row of trees and returns its cells.
    pub(super) fn push_row(&mut self) -> &mut [u8] {
        let start = self.cells.len();
        self.cells.resize(start + self.stride, BLOCKED);
        &mut self.cells[start..][..self.stride - 1]
    }

    /// Sets a cell of the newest row. Fails on a second bear or home.
    pub(super) fn set(&mut self, column: usize, terrain: Terrain) -> Result<(), char> {
        let at = self.cells.len() - self.stride + column;
        self.cells[at] = match terrain {
            Terrain::Bear if self.bear.replace(at).is_some() => return Err('M'),
            Terrain::Home if self.home.replace(at).is_some() => return Err('D'),
            Terrain::Grass | Terrain::Bear => GRASS,
            Terrain::Tree | Terrain::Home => BLOCKED,
            Terrain::Hive => HIVE,
        };
        Ok(())
    }

    /// Fails if there is no bear, home or hive.
    pub(super) fn finish(mut self, speed: u32) -> Result<Forest, char> {
        self.push_row();
        let (bear, home) = (self.bear.ok_or('M')?, self.home.ok_or('D')?);
        memchr::memchr(HIVE, &self.cells).ok_or('H')?;
        Ok(Forest { speed, stride: self.stride, cells: self.cells, bear, home })
    }
}
