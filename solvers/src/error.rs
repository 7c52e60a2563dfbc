//! Why text or values do not make an input.

use thiserror::Error;

use crate::Limit;

/// Text that is not an input, and the first place that shows it.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}, column {column}: expected {expected}, found {found}")]
#[non_exhaustive]
pub struct ParseError {
    /// Counted from 1, blank lines included.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What would have been legal there.
    pub expected: Expected,
    /// What stood there instead.
    pub found: Found,
}

/// What a parser was looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Expected {
    /// The first line.
    #[error("the header")]
    Header,
    /// Decimal digits, with no sign.
    #[error("{0}")]
    Number(Limit),
    /// One cell of a map. Holds the legal letters, in words.
    #[error("{0}")]
    Letter(&'static str),
    /// Another row.
    #[error("row {number} of {rows}")]
    Row {
        /// The missing row, counted from 1.
        number: usize,
        /// How many rows the header announced.
        rows: usize,
    },
    /// Nothing more on a line that already has this many items.
    #[error("the end of the line after item {0}")]
    EndOfLine(usize),
    /// Nothing more in a text that already has this many rows.
    #[error("the end of the input after row {0}")]
    EndOfInput(usize),
    /// This letter, somewhere in the map.
    #[error("a cell '{0}' somewhere in the map")]
    Some(char),
    /// Any cell but a second one with this letter.
    #[error("only one '{0}'")]
    OnlyOne(char),
    /// A side that gives the desert a centre.
    #[error("an odd side N")]
    OddSide,
    /// No sand where the tornado starts.
    #[error("0 in the centre")]
    EmptyCentre,
}

/// What a parser met instead.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Found {
    /// A letter, or the start of a word. It is displayed with control characters escaped.
    #[error("{0:?}")]
    Text(String),
    /// The line ended too soon.
    #[error("the end of the line")]
    EndOfLine,
    /// The text ended too soon.
    #[error("the end of the input")]
    EndOfInput,
}

/// Values that do not make an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ValueError {
    /// A number breaks its limit.
    #[error("expected {limit}, found {value}")]
    OutOfRange {
        /// The limit.
        limit: Limit,
        /// The number.
        value: u32,
    },
    /// The cells do not fill the grid.
    #[error("expected {expected} cells, found {found}")]
    CellCount {
        /// Rows times columns.
        expected: usize,
        /// How many were given.
        found: usize,
    },
    /// The map has no cell with this letter.
    #[error("the map has no '{0}'")]
    Missing(char),
    /// The map has a second cell with this letter.
    #[error("the map has a second '{0}'")]
    Repeated(char),
    /// The desert has no centre.
    #[error("the side is even")]
    EvenSide,
    /// There is sand where the tornado starts.
    #[error("the centre is not empty")]
    SandInCentre,
}

impl ValueError {
    pub(crate) fn check_count(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::CellCount { expected, found }) }
    }
}

impl Limit {
    pub(crate) fn check(self, value: u32) -> Result<u32, ValueError> {
        if (self.min..=self.max).contains(&value) {
            Ok(value)
        } else {
            Err(ValueError::OutOfRange { limit: self, value })
        }
    }
}
