//! Bomberman, second by second, with a timer on every cell.

use crate::{Refusal, input, neighbours, spend};

const FUSE: u8 = 3;

/// The board between two seconds. Two equal boards have the same future.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    timers: Vec<Vec<Option<u8>>>,
    next_second_is_even: bool,
}

impl Board {
    /// The board at second 0, and the number of seconds to play.
    ///
    /// # Errors
    ///
    /// [`Refusal::Malformed`].
    pub fn parse(text: &str) -> Result<(Self, u64), Refusal> {
        let mut words = input::words(text);
        let (rows, columns) = (input::number(&mut words)?, input::number(&mut words)?);
        let seconds = input::number(&mut words)? as u64;
        let cells = input::letters(words).map(|letter| match letter {
            '.' => Some(None),
            'O' => Some(Some(FUSE)),
            _ => None,
        });
        let timers = input::grid(rows, columns, cells)?;
        Ok((Self { timers, next_second_is_even: false }, seconds))
    }

    /// Row by row, the seconds until each cell's bomb explodes.
    pub fn timers(&self) -> &[Vec<Option<u8>>] {
        &self.timers
    }

    /// One second.
    pub fn step(&mut self) {
        let (rows, columns) = (self.timers.len(), self.timers[0].len());
        for timer in self.timers.iter_mut().flatten() {
            *timer = match *timer {
                Some(seconds) => Some(seconds - 1),
                None if self.next_second_is_even => Some(FUSE),
                None => None,
            };
        }
        for row in 0..rows {
            if !self.timers[row].contains(&Some(0)) {
                continue;
            }
            for column in 0..columns {
                if self.timers[row][column] == Some(0) {
                    self.timers[row][column] = None;
                    for (row, column) in neighbours((row, column), rows, columns) {
                        // A neighbour that is also due is left to explode in its turn.
                        self.timers[row][column].take_if(|seconds| *seconds != 0);
                    }
                }
            }
        }
        self.next_second_is_even = !self.next_second_is_even;
    }

    /// The board as the judge prints it.
    pub fn picture(&self) -> String {
        let letter = |timer: &Option<u8>| if timer.is_some() { 'O' } else { '.' };
        self.timers.iter().flat_map(|row| row.iter().map(letter).chain(['\n'])).collect()
    }

    fn area(&self) -> u64 {
        (self.timers.len() * self.timers[0].len()) as u64
    }
}

/// The judge's output, from stepping every second.
///
/// # Errors
///
/// [`Refusal::Malformed`] or [`Refusal::OverBudget`].
pub fn solve(text: &str, mut budget: u64) -> Result<String, Refusal> {
    let (mut board, seconds) = Board::parse(text)?;
    spend(&mut budget, seconds.saturating_mul(board.area()))?;
    for _ in 0..seconds {
        board.step();
    }
    Ok(board.picture())
}

/// Every board from second 0 up to the first that recurs, and the second at which that one first
/// stood. No period is assumed.
///
/// # Errors
///
/// [`Refusal::OverBudget`].
pub fn history(mut board: Board, mut budget: u64) -> Result<(Vec<Board>, usize), Refusal> {
    let mut boards = Vec::new();
    loop {
        if let Some(cycle_start) = boards.iter().position(|earlier| *earlier == board) {
            return Ok((boards, cycle_start));
        }
        spend(&mut budget, board.area())?;
        boards.push(board.clone());
        board.step();
    }
}

/// The judge's output, read from the [`history`]: the reference for large N.
///
/// # Errors
///
/// [`Refusal::Malformed`] or [`Refusal::OverBudget`].
pub fn solve_by_recurrence(text: &str, budget: u64) -> Result<String, Refusal> {
    let (board, seconds) = Board::parse(text)?;
    let (boards, cycle_start) = history(board, budget)?;
    let (lead_in, cycle) = boards.split_at(cycle_start);
    let board = match (seconds as usize).checked_sub(cycle_start) {
        None => &lead_in[seconds as usize],
        Some(seconds_in_cycle) => &cycle[seconds_in_cycle % cycle.len()],
    };
    Ok(board.picture())
}
