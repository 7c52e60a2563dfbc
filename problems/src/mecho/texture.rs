//! The kinds of ground from which large maps are put together.

use arbitrary::Unstructured;
use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::map::{GRASS, HIVE, Map, TREE, grass_if};
use crate::grid::Position;
use crate::random::Rng;
use gridjudge_differential::draw;

/// Widths are in cells, and shares are of 65,536.
#[derive(Clone, Copy)]
pub(super) enum Texture {
    Grass,
    /// Trees or hives at random.
    Noise {
        cell: u8,
        share: u16,
    },
    /// One corridor that winds along the rows, or down the columns.
    Lanes {
        width: usize,
        down: bool,
    },
    /// One corridor that winds along the diagonals.
    Staircase {
        width: usize,
    },
    /// A perfect maze, with a share of its walls opened.
    Maze {
        width: usize,
        opened: u16,
    },
    /// Dead ends off one corridor.
    Comb {
        width: usize,
        down: bool,
    },
    /// Corridors that fork again and again, and all end equally far from the centre.
    Tree,
    /// Trees on a lattice.
    Pillars {
        gap: usize,
    },
}

impl Texture {
    pub(super) fn draw(source: &mut Unstructured<'_>) -> Self {
        let width = draw::one_of(source, &[1, 1, 1, 1, 2, 2, 3, 4, 5, 7, 8, 9, 15, 16, 31, 63]);
        let [amount] = draw::bytes(source);
        let (down, amount) = (amount % 2 == 1, u16::from(amount));
        let kinds = [
            Self::Grass,
            Self::Grass,
            // Past two fifths, trees cut the grass into small pieces.
            Self::Noise { cell: TREE, share: amount * 102 },
            Self::Noise { cell: TREE, share: amount * 102 },
            Self::Noise { cell: HIVE, share: (4 + amount % 4) << (amount / 4 % 14) >> 1 },
            Self::Lanes { width, down },
            Self::Lanes { width, down },
            Self::Staircase { width },
            Self::Staircase { width },
            Self::Maze { width, opened: 0 },
            Self::Maze { width, opened: 0 },
            Self::Maze { width, opened: amount * amount / 4 },
            Self::Comb { width, down },
            Self::Tree,
            Self::Pillars { gap: width },
        ];
        draw::one_of(source, &kinds)
    }

    pub(super) fn paint(self, (rows, columns): (usize, usize), rng: &mut Rng) -> Map {
        let mut happens = |share: u16| share > 0 && (rng.next_u32() as u16) < share;
        let turned =
            |down, (row, column): Position| if down { (column, row) } else { (row, column) };
        match self {
            Self::Grass => Map::new(rows, columns, |_| GRASS),
            Self::Noise { cell, share } => {
                Map::new(rows, columns, |_| if happens(share) { cell } else { GRASS })
            }
            Self::Lanes { width, down } => {
                let ((lines, length), walls) =
                    (turned(down, (rows, columns)), walls(rows.max(columns), width));
                Map::new(rows, columns, |at| {
                    let (line, along) = turned(down, at);
                    let from_end = if walls[line] % 4 == 1 { length - 1 - along } else { along };
                    grass_if(walls[line].is_multiple_of(2) || from_end < width && line + 1 < lines)
                })
            }
            Self::Staircase { width } => staircase(rows, columns, width),
            Self::Maze { width, opened } => {
                let walls = walls(rows.max(columns), width);
                let mut plan = maze(walls[rows - 1] + 1, walls[columns - 1] + 1, rng);
                for cell in plan.cells.iter_mut().filter(|_| opened > 0) {
                    *cell = grass_if((rng.next_u32() as u16) < opened || *cell == GRASS);
                }
                Map::new(rows, columns, |(row, column)| plan[(walls[row], walls[column])])
            }
            Self::Comb { width, down } => {
                let walls = walls(rows.max(columns), width);
                Map::new(rows, columns, |at| {
                    let (line, along) = turned(down, at);
                    grass_if(walls[line].is_multiple_of(2) || along < width)
                })
            }
            Self::Tree => {
                let mut map = Map::new(rows, columns, |_| TREE);
                let centre = (rows / 2, columns / 2);
                map[centre] = GRASS;
                fork(&mut map, centre, (rows.min(columns) + 1) / 4);
                map
            }
            Self::Pillars { gap } => {
                let walls = walls(rows.max(columns), gap);
                Map::new(rows, columns, |(row, column)| {
                    grass_if(walls[row] & walls[column] & 1 == 0)
                })
            }
        }
    }
}

/// Numbers bands of `width` lines with even numbers, and the single lines between with odd ones.
fn walls(lines: usize, width: usize) -> Vec<usize> {
    (0..lines)
        .map(|line| line / (width + 1) * 2 + usize::from(line % (width + 1) == width))
        .collect()
}

/// Carves the letter H around `centre`, and a smaller one at each of its four ends.
fn fork(map: &mut Map, (row, column): Position, arm: usize) {
    if arm < 2 {
        return;
    }
    (column - arm..=column + arm).for_each(|column| map[(row, column)] = GRASS);
    for column in [column - arm, column + arm] {
        (row - arm..=row + arm).for_each(|row| map[(row, column)] = GRASS);
        [row - arm, row + arm].into_iter().for_each(|row| fork(map, (row, column), arm / 2));
    }
}

/// Rooms on the even cells, joined by a random depth-first walk.
pub(super) fn maze(rows: usize, columns: usize, rng: &mut Rng) -> Map {
    let mut map = Map::new(rows, columns, |at| grass_if(at == (0, 0)));
    let (mut stack, mut unseen) = (vec![(0, 0)], Vec::new());
    while let Some(&at) = stack.last() {
        unseen.clear();
        unseen.extend(map.around(at, 2).filter(|&room| map[room] == TREE));
        if let Some(&room) = unseen.choose(rng) {
            map[room] = GRASS;
            map[(at.0.midpoint(room.0), at.1.midpoint(room.1))] = GRASS;
            stack.push(room);
        } else {
            stack.pop();
        }
    }
    map
}

/// Diagonal walls, open at alternate ends. A diagonal wall needs only half the trees of a straight
/// one, so the narrowest such corridor is a third longer than the snake.
pub(super) fn staircase(rows: usize, columns: usize, width: usize) -> Map {
    let walls = walls(rows + columns, width + 1);
    Map::new(rows, columns, |(row, column)| {
        grass_if(match walls[row + column] % 4 {
            1 => row == 0 || column == columns - 1,
            3 => column == 0 || row == rows - 1,
            _ => true,
        })
    })
}
