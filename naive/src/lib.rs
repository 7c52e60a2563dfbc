//! The rules of three grid problems, followed literally.
//!
//! These are the references that the fast solvers are compared with, so they share no type, parser
//! or constant with them and know none of their tricks. A module has a state that can `step`, and
//! a `solve` from text to text.
//!
//! A literal simulation cannot afford every input. Each `solve` takes a budget, counted in cells
//! looked at, and gives up the same way on every machine. [`mecho::textbook`] and
//! [`bomberman::solve_by_recurrence`] take over from there, and are tested against the simulations.
//!
//! ```
//! use gridjudge_naive::{Refusal, bomberman};
//!
//! assert_eq!(bomberman::solve("1 2 5\nO.\n", 100), Ok("OO\n".to_owned()));
//! assert_eq!(bomberman::solve("1 2 999\nO.\n", 100), Err(Refusal::OverBudget));
//! ```

#![forbid(unsafe_code)]

pub mod bomberman;
pub mod mecho;
pub mod spelling;
pub mod tornado;

mod input;

use std::fmt;

/// A row and a column, counted from 0.
pub type Position = (usize, usize);

/// Why a reference gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The text is not an input. For the place and the cause, ask the solvers' parser.
    Malformed,
    /// The simulation needs more work than the budget allows.
    OverBudget,
    /// Mecho can eat for ever.
    Unbounded,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "the input is malformed",
            Self::OverBudget => "the input is too costly to simulate",
            Self::Unbounded => "there is no finite answer",
        })
    }
}

impl std::error::Error for Refusal {}

fn spend(budget: &mut u64, work: u64) -> Result<(), Refusal> {
    *budget = budget.checked_sub(work).ok_or(Refusal::OverBudget)?;
    Ok(())
}

/// The cells that share a side with this one.
fn neighbours(
    (row, column): Position,
    rows: usize,
    columns: usize,
) -> impl Iterator<Item = Position> {
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    [(up, column), (row, left), (row, column + 1), (row + 1, column)]
        .into_iter()
        .filter(move |&(row, column)| row < rows && column < columns)
}

fn positions(rows: usize, columns: usize) -> impl Iterator<Item = Position> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}
