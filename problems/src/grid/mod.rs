//! A plain grid, for building and editing inputs.

pub(crate) mod reduce;

use std::ops::{Index, IndexMut, Range};

use arbitrary::Unstructured;

use gridjudge_differential::draw;

pub(crate) type Position = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// Row by row.
    pub(crate) cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// Calls `cell` row by row.
    pub(crate) fn new(rows: usize, columns: usize, mut cell: impl FnMut(Position) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            cells.extend((0..columns).map(|column| cell((row, column))));
        }
        Self { rows, columns, cells }
    }

    pub(crate) fn from_cells(rows: usize, columns: usize, cells: Vec<T>) -> Option<Self> {
        let whole = !cells.is_empty() && rows.checked_mul(columns) == Some(cells.len());
        whole.then_some(Self { rows, columns, cells })
    }

    pub(crate) fn position(&self, index: usize) -> Position {
        (index / self.columns, index % self.columns)
    }

    pub(crate) fn neighbours(&self, at: Position) -> impl Iterator<Item = Position> + use<T> {
        self.around(at, 1)
    }

    /// The cells `distance` away in each of the four directions.
    pub(crate) fn around(
        &self,
        (row, column): Position,
        distance: usize,
    ) -> impl Iterator<Item = Position> + use<T> {
        let (rows, columns) = (self.rows, self.columns);
        let (up, left) = (row.wrapping_sub(distance), column.wrapping_sub(distance));
        [(up, column), (row, left), (row, column + distance), (row + distance, column)]
            .into_iter()
            .filter(move |&(row, column)| row < rows && column < columns)
    }

    /// Copies `patch` over a region of the same size.
    pub(crate) fn paste(&mut self, region: &Region, patch: &Self) {
        for (row, cells) in region.rows.clone().zip(patch.cells.chunks(patch.columns)) {
            self.cells[row * self.columns..][region.columns.clone()].copy_from_slice(cells);
        }
    }

    /// `patch` over a region of the same size, and `ground` everywhere else.
    pub(crate) fn framed(
        rows: usize,
        columns: usize,
        ground: T,
        region: &Region,
        patch: &Self,
    ) -> Self {
        let mut grid = Self { rows, columns, cells: vec![ground; rows * columns] };
        grid.paste(region, patch);
        grid
    }

    /// Cropped or repeated to another size, from the top-left corner.
    pub(crate) fn tiled(&self, rows: usize, columns: usize) -> Self {
        Self::new(rows, columns, |(row, column)| self[(row % self.rows, column % self.columns)])
    }

    pub(crate) fn without(&self, rows: &Range<usize>, columns: &Range<usize>) -> Self {
        let past =
            |index, cut: &Range<usize>| index + if index < cut.start { 0 } else { cut.len() };
        Self::new(self.rows - rows.len(), self.columns - columns.len(), |(row, column)| {
            self[(past(row, rows), past(column, columns))]
        })
    }
}

impl Grid<u8> {
    /// The header line, then the cells as letters.
    pub(crate) fn letters_under(&self, header: String) -> String {
        let mut text = header.into_bytes();
        text.reserve(self.cells.len() + self.rows + 1);
        text.push(b'\n');
        for row in self.cells.chunks(self.columns) {
            text.extend_from_slice(row);
            text.push(b'\n');
        }
        String::from_utf8(text).expect("the letters are ASCII")
    }
}

/// An input's first `N` numbers and the words after them.
pub(crate) fn split_header<const N: usize>(
    text: &str,
) -> Option<([u32; N], impl Iterator<Item = &str>)> {
    let mut words = text.split_ascii_whitespace();
    let numbers: Option<Vec<u32>> = words.by_ref().take(N).map(|word| word.parse().ok()).collect();
    Some((numbers?.try_into().ok()?, words))
}

pub(crate) fn letters<'a>(words: impl Iterator<Item = &'a str>) -> Vec<u8> {
    words.collect::<String>().to_ascii_uppercase().into_bytes()
}

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    fn index(&self, (row, column): Position) -> &T {
        &self.cells[row * self.columns + column]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    fn index_mut(&mut self, (row, column): Position) -> &mut T {
        &mut self.cells[row * self.columns + column]
    }
}

/// A rectangle of cells.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub(crate) rows: Range<usize>,
    pub(crate) columns: Range<usize>,
}

impl Region {
    /// Any rectangle within the grid, from twelve bytes.
    pub(crate) fn draw(source: &mut Unstructured<'_>, rows: usize, columns: usize) -> Self {
        let mut span = |length| {
            let ends = [draw::place(source, length), draw::place(source, length)];
            ends[0].min(ends[1])..ends[0].max(ends[1]) + 1
        };
        Self { rows: span(rows), columns: span(columns) }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.columns.len())
    }
}
