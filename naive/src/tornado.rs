//! The sand tornado, cell by cell.

use crate::{Position, Refusal, input, spend};

/// Where each share lands, in cells ahead of the pile and to one side of it, and its percentage.
/// What is left, α, lands one cell ahead.
#[rustfmt::skip]
pub const SHARES: [(isize, isize, u64); 9] = [
                              (0, -2, 2),
               (1, -1, 10),   (0, -1, 7),   (-1, -1, 1),
    (2, 0, 5),
               (1,  1, 10),   (0,  1, 7),   (-1,  1, 1),
                              (0,  2, 2),
];

/// Left, down, right, up, as changes of row and column.
const HEADINGS: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// The desert between two moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Desert {
    sand: Vec<Vec<u64>>,
    tornado: Position,
    /// Counted from 0. Legs are 1, 1, 2, 2, … moves long.
    leg: usize,
    moves_in_leg: usize,
    lost: u64,
}

impl Desert {
    /// The desert with the tornado in its centre.
    ///
    /// # Errors
    ///
    /// [`Refusal::Malformed`].
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let mut words = input::words(text);
        let side = input::number(&mut words)?;
        if side.is_multiple_of(2) {
            return Err(Refusal::Malformed);
        }
        let cells = words.map(|word| word.parse::<u16>().ok().map(u64::from));
        let sand = input::grid(side, side, cells)?;
        Ok(Self { sand, tornado: (side / 2, side / 2), leg: 0, moves_in_leg: 0, lost: 0 })
    }

    /// The sand, row by row.
    pub fn sand(&self) -> &[Vec<u64>] {
        &self.sand
    }

    /// Where the tornado is.
    pub fn tornado(&self) -> Position {
        self.tornado
    }

    /// The sand that has landed outside so far.
    pub fn lost(&self) -> u64 {
        self.lost
    }

    /// One move. Returns `false`, and does nothing, once the tornado is in the top-left cell.
    pub fn step(&mut self) -> bool {
        if self.tornado == (0, 0) {
            return false;
        }
        let heading = HEADINGS[self.leg % 4];
        self.tornado = self.cell_at(heading).expect("the spiral stays inside");
        let pile = std::mem::take(&mut self.sand[self.tornado.0][self.tornado.1]);

        if pile > 0 {
            self.scatter(pile, heading);
        }

        self.moves_in_leg += 1;
        if self.moves_in_leg == self.leg / 2 + 1 {
            self.leg += 1;
            self.moves_in_leg = 0;
        }
        true
    }

    fn scatter(&mut self, pile: u64, heading: (isize, isize)) {
        let mut alpha = pile;
        for &(ahead, aside, percent) in &SHARES {
            let share = pile * percent / 100;
            self.drop_sand(turned(heading, ahead, aside), share);
            alpha -= share;
        }
        self.drop_sand(heading, alpha);
    }

    fn drop_sand(&mut self, offset: (isize, isize), amount: u64) {
        match self.cell_at(offset) {
            Some((row, column)) => self.sand[row][column] += amount,
            None => self.lost += amount,
        }
    }

    /// The cell at an offset from the tornado, if it is inside.
    fn cell_at(&self, (down, right): (isize, isize)) -> Option<Position> {
        let row = self.tornado.0.wrapping_add_signed(down);
        let column = self.tornado.1.wrapping_add_signed(right);
        (row < self.sand.len() && column < self.sand.len()).then_some((row, column))
    }
}

/// The change of row and column for so many cells ahead and aside, under a heading.
pub fn turned((down, right): (isize, isize), ahead: isize, aside: isize) -> (isize, isize) {
    (ahead * down - aside * right, ahead * right + aside * down)
}

/// The judge's output.
///
/// # Errors
///
/// [`Refusal::Malformed`] or [`Refusal::OverBudget`].
pub fn solve(text: &str, mut budget: u64) -> Result<String, Refusal> {
    let mut desert = Desert::parse(text)?;
    spend(&mut budget, 25 * desert.sand.len().pow(2) as u64)?;
    while desert.step() {}
    Ok(format!("{}\n", desert.lost))
}
