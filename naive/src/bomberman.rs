//! Bomberman, second by second, with a timer on every cell.

use crate::{Refusal, input, spend};

const FUSE: u8 = 3;
/// The timer of a cell with no bomb.
pub const NO_BOMB: u8 = 0;

/// The board between two seconds. Two equal boards have the same future.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    timers: Vec<Vec<u8>>,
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
            '.' => Some(NO_BOMB),
            'O' => Some(FUSE),
            _ => None,
        });
        let timers = input::grid(rows, columns, cells)?;
        Ok((Self { timers, next_second_is_even: false }, seconds))
    }

    /// Row by row, the seconds until each cell's bomb explodes, or [`NO_BOMB`].
    pub fn timers(&self) -> &[Vec<u8>] {
        &self.timers
    }

    /// One second.
    pub fn step(&mut self) {
        // All that are due explode, even those that another blast clears.
        let is_due = |row: &Vec<u8>| row.iter().map(|&timer| timer == 1).collect();
        let due: Vec<Vec<bool>> = self.timers.iter().map(is_due).collect();
        let planted = if self.next_second_is_even { FUSE } else { NO_BOMB };
        for row in &mut self.timers {
            for timer in row {
                *timer = if *timer == NO_BOMB { planted } else { *timer - 1 };
            }
        }
        for (row, due) in due.iter().enumerate() {
            // Above, here and below; then to the left, and to the right.
            for timers in self.timers.iter_mut().take(row + 2).skip(row.saturating_sub(1)) {
                clear(timers, due);
            }
            clear(&mut self.timers[row], &due[1..]);
            clear(&mut self.timers[row][1..], due);
        }
        self.next_second_is_even = !self.next_second_is_even;
    }

    /// The board as the judge prints it.
    pub fn picture(&self) -> String {
        let letter = |&timer: &u8| if timer == NO_BOMB { b'.' } else { b'O' };
        let lines = self.timers.iter().map(|row| row.iter().map(letter).chain(*b"\n").collect());
        String::from_utf8(lines.collect::<Vec<Vec<u8>>>().concat()).expect("the letters are ASCII")
    }

    fn area(&self) -> u64 {
        (self.timers.len() * self.timers[0].len()) as u64
    }
}

fn clear(timers: &mut [u8], hits: &[bool]) {
    for (timer, &is_hit) in timers.iter_mut().zip(hits) {
        *timer = if is_hit { NO_BOMB } else { *timer };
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
