//! A plain grid, for building and editing inputs.

use std::ops::{Index, IndexMut, Range};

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
    pub(crate) fn letters_under(&self, mut header: String) -> String {
        header.push('\n');
        for row in self.cells.chunks(self.columns) {
            header.push_str(&String::from_utf8_lossy(row));
            header.push('\n');
        }
        header
    }
}

/// An input's first `N` numbers and the words after them.
pub(crate) fn split_header<const N: usize>(
    text: &str,
) -> Option<([u32; N], impl Iterator<Item = &str>)> {
    let mut words = text.split_whitespace();
    let numbers: Option<Vec<u32>> = words.by_ref().take(N).map(|word| word.parse().ok()).collect();
    Some((numbers?.try_into().ok()?, words))
}

pub(crate) fn letters<'a>(words: impl Iterator<Item = &'a str>) -> Vec<u8> {
    words.flat_map(str::bytes).map(|letter| letter.to_ascii_uppercase()).collect()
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
