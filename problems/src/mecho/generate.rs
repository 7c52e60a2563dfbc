//! Legal maps from any bytes: a fixed header, then one byte a cell.

use arbitrary::Unstructured;
use gridjudge_solvers::mecho::SPEED;

use super::map::{self, GRASS, HIVE, Map, grass_if};
use crate::grid::{Grid, Position};
use gridjudge_differential::draw;

#[derive(Clone, Copy)]
enum Layout {
    Field,
    Maze,
    SnakeAcross,
    SnakeDown,
}

pub(super) fn generate(source: &mut Unstructured<'_>, max_side: u32) -> String {
    use Layout::{Field, Maze, SnakeAcross, SnakeDown};

    let side = draw::number(source, 2, max_side) as usize;
    let speed = draw::number(source, SPEED.min, SPEED.max);
    let layout = draw::one_of(source, &[Field, Field, Field, Maze, SnakeAcross, SnakeDown]);
    // Shares of 256.
    let flipped = draw::one_of(source, &[0, 0, 2, 8, 24, 48, 72, 96, 128, 200]);
    let hives = draw::one_of(source, &[0, 0, 0, 0, 1, 3, 8, 24, 64, 160]);
    let mut places = [(0, 0); 3];
    for index in 0..places.len() {
        let mut place = (draw::index(source, side), draw::index(source, side));
        while places[..index].contains(&place) {
            let next = (place.0 * side + place.1 + 1) % (side * side);
            place = (next / side, next % side);
        }
        places[index] = place;
    }

    let slots = Grid::new(side, side, |_| draw::bytes::<1>(source)[0]);
    let map = Map::new(side, side, |at| {
        let (slot, ground) = (slots[at], layout.ground(&slots, at));
        match (draw::among(slot, hives), draw::among(slot, (hives + flipped).min(255))) {
            (true, _) => HIVE,
            (false, true) => grass_if(ground != GRASS),
            (false, false) => ground,
        }
    });
    map::populate(map, places, speed)
}

impl Layout {
    fn ground(self, slots: &Grid<u8>, (row, column): Position) -> u8 {
        match self {
            Self::Field => GRASS,
            Self::SnakeAcross => map::snake(slots.rows, (row, column)),
            Self::SnakeDown => map::snake(slots.rows, (column, row)),
            // Each room opens down or to the right, as its own byte says.
            Self::Maze => {
                let opens_down = slots[(row - row % 2, column - column % 2)] % 2 == 1;
                grass_if(if opens_down { column % 2 == 0 } else { row % 2 == 0 })
            }
        }
    }
}
