//! Mecho: the bear minute by minute, for every waiting time in turn.

pub mod textbook;

use crate::{Position, Refusal, input, neighbours, positions, spend};

/// What a cell holds now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nobody passes.
    Tree,
    /// Free grass.
    Grass,
    /// Where bees start.
    Hive,
    /// Grass that the bees have taken.
    Bees,
    /// Grass on which the bear could be by now.
    Bear,
    /// The bear's home, which he cannot have reached yet.
    Home,
    /// The bear's home, which he can have reached.
    BearAtHome,
}

/// The forest between two minutes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forest {
    cells: Vec<Vec<Cell>>,
    speed: usize,
}

impl Forest {
    /// The forest at minute 0.
    ///
    /// # Errors
    ///
    /// [`Refusal::Malformed`].
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let mut words = input::words(text);
        let (side, speed) = (input::number(&mut words)?, input::number(&mut words)?);
        let cells = input::letters(words).map(|letter| match letter {
            'T' => Some(Cell::Tree),
            'G' => Some(Cell::Grass),
            'H' => Some(Cell::Hive),
            'M' => Some(Cell::Bear),
            'D' => Some(Cell::Home),
            _ => None,
        });
        Ok(Self { cells: input::grid(side, side, cells)?, speed })
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[Vec<Cell>] {
        &self.cells
    }

    /// The most steps that the bear takes in a minute.
    pub fn speed(&self) -> usize {
        self.speed
    }

    /// Whether any cell holds this.
    pub fn has(&self, cell: Cell) -> bool {
        self.cells.iter().any(|row| row.contains(&cell))
    }

    /// One minute: the bear eats or walks, then the bees spread. Returns each step, from and to, by
    /// which he came to a new cell.
    pub fn step(&mut self, eating: bool) -> Vec<(Position, Position)> {
        let side = self.cells.len();

        let mut steps = Vec::new();
        let mut places = self.find(&[Cell::Bear]);
        for _ in 0..if eating { 0 } else { self.speed } {
            for from in std::mem::take(&mut places) {
                for to in neighbours(from, side, side) {
                    let cell = &mut self.cells[to.0][to.1];
                    if *cell == Cell::Grass {
                        *cell = Cell::Bear;
                        places.push(to);
                        steps.push((from, to));
                    } else if *cell == Cell::Home {
                        *cell = Cell::BearAtHome;
                        steps.push((from, to));
                    }
                }
            }
            if places.is_empty() {
                break;
            }
        }

        for from in self.find(&[Cell::Hive, Cell::Bees]) {
            for (row, column) in neighbours(from, side, side) {
                if matches!(self.cells[row][column], Cell::Grass | Cell::Bear) {
                    self.cells[row][column] = Cell::Bees;
                }
            }
        }
        steps
    }

    /// The positions of the cells that hold one of these.
    pub fn find(&self, kinds: &[Cell]) -> Vec<Position> {
        let all = positions(self.cells.len(), self.cells.len());
        all.filter(|&(row, column)| kinds.contains(&self.cells[row][column])).collect()
    }

    /// Plays a minute within the budget, and returns whether anything changed.
    fn changes(&mut self, eating: bool, budget: &mut u64) -> Result<bool, Refusal> {
        spend(budget, 4 * self.cells.len().pow(2) as u64)?;
        let before = self.clone();
        self.step(eating);
        Ok(*self != before)
    }

    /// Whether the bear gets home if he stops eating now.
    fn escapes(mut self, budget: &mut u64) -> Result<bool, Refusal> {
        while self.has(Cell::Bear) && !self.has(Cell::BearAtHome) {
            if !self.changes(false, budget)? {
                break;
            }
        }
        Ok(self.has(Cell::BearAtHome))
    }
}

/// The judge's output.
///
/// # Errors
///
/// Any [`Refusal`].
pub fn solve(text: &str, mut budget: u64) -> Result<String, Refusal> {
    let mut forest = Forest::parse(text)?;
    let (mut minutes, mut best) = (0, -1);
    while forest.has(Cell::Bear) {
        if forest.clone().escapes(&mut budget)? {
            best = minutes;
        }
        if !forest.changes(true, &mut budget)? {
            // Every later minute is the same as this one.
            if best == minutes {
                return Err(Refusal::Unbounded);
            }
            break;
        }
        minutes += 1;
    }
    Ok(format!("{best}\n"))
}
