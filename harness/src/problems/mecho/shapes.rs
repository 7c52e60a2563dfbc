//! Mecho's named inputs.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::map::{self, GRASS, HIVE, Map, TREE, grass_if, populate};
use crate::Shape;
use crate::problem::Rng;

pub(super) const SHAPES: &[Shape] = &[
    Shape {
        name: "open",
        about: "no trees: wide frontiers, and every cell visited",
        build: |side, _| across(field(side), 3),
    },
    Shape {
        name: "forest",
        about: "a quarter trees, at random: unpredictable branches",
        build: |side, rng| across(scatter(side, TREE, 0.25, rng), 7),
    },
    Shape {
        name: "maze",
        about: "a perfect maze: one long way, with dead ends",
        build: |side, rng| along(maze(side, rng), |length| length / 2, 5),
    },
    Shape {
        name: "loops",
        about: "a maze with a tenth of its walls opened: many ways to choose from",
        build: |side, rng| {
            let walls = maze(side, rng);
            let map =
                Map::new(side, side, |at| grass_if(walls[at] == GRASS || rng.random_bool(0.1)));
            along(map, |length| length / 2, 5)
        },
    },
    Shape {
        name: "snake",
        about: "a corridor along every other row: a frontier of one cell",
        build: |side, _| along(Map::new(side, side, |at| map::snake(side, at)), |n| n / 2, 2),
    },
    Shape {
        name: "longest-corridor",
        about: "a staircase over two thirds of the map, at top speed: the largest answer",
        build: |side, _| along(staircase(side), |length| length - 2, 1000),
    },
    Shape {
        name: "chase",
        about: "the same staircase, walked whole with the bees at his heels: the deepest search",
        build: |side, _| along(staircase(side), |length| (length - 2).min(3), 1),
    },
    Shape {
        name: "sparse-hives",
        about: "a hive on one cell in a hundred: frontiers that collide",
        build: |side, rng| across(scatter(side, HIVE, 0.01, rng), 1000),
    },
    Shape {
        name: "dense-hives",
        about: "a hive on one cell in five: a search for each hive is too slow",
        build: |side, rng| across(scatter(side, HIVE, 0.2, rng), 1000),
    },
    Shape {
        name: "hive-wall",
        about: "hives on the top third and open grass below: a long queue and a long wait",
        build: |side, _| {
            across(Map::new(side, side, |(row, _)| if row < side / 3 { HIVE } else { GRASS }), 4)
        },
    },
    Shape {
        name: "all-hives",
        about: "hives on all but two cells: the longest queue",
        build: |side, _| {
            let (map, last) = (Map::new(side, side, |_| HIVE), side - 1);
            populate(map, [(0, 0), (last, last - 1), (last, last)], 1)
        },
    },
    Shape {
        name: "last-edges",
        about: "the only way home is along the last row and column: arrays one short",
        build: |side, _| edges(side, |index| index),
    },
    Shape {
        name: "first-edges",
        about: "the only way home is along the first row and column",
        build: |side, _| edges(side, |index| side - 1 - index),
    },
    Shape {
        name: "detour",
        about: "a hive between the bear and his home: the shortest way is not the best",
        build: |side, rng| {
            let (map, middle) = (scatter(side, TREE, 0.1, rng), side / 2);
            populate(map, [(middle, middle), (middle, 0), (middle, side - 1)], 40)
        },
    },
    Shape {
        name: "too-late",
        about: "the bees close the home long before they reach the bear: the answer is -1",
        build: |side, _| {
            populate(field(side), [(side - 1, side - 2), (0, 0), (side - 1, side - 1)], 1)
        },
    },
];

fn field(side: usize) -> Map {
    Map::new(side, side, |_| GRASS)
}

fn scatter(side: usize, cell: u8, share: f64, rng: &mut Rng) -> Map {
    Map::new(side, side, |_| if rng.random_bool(share) { cell } else { GRASS })
}

/// A hive, the bear and his home on the diagonal.
fn across(map: Map, speed: u32) -> String {
    let (middle, last) = (map.rows / 2, map.rows - 1);
    populate(map, [(0, 0), (middle, middle), (last, last)], speed)
}

/// A hive and the home at the two ends of the longest way, and the bear at an index along it.
fn along(map: Map, bear: impl Fn(usize) -> usize, speed: u32) -> String {
    let way = map::longest_way(&map);
    populate(map, [way[0], way[bear(way.len())], way[way.len() - 1]], speed)
}

fn edges(side: usize, flip: impl Fn(usize) -> usize) -> String {
    let (wall, last) = (side - 2, side - 1);
    let map = Map::new(side, side, |(row, column)| {
        grass_if(flip(row).max(flip(column)) != wall || flip(column) == 0)
    });
    let places = [(0, 0), (last, 0), (0, last)];
    populate(map, places.map(|(row, column)| (flip(row), flip(column))), 2)
}

/// Rooms on the even cells, joined by a random depth-first walk.
fn maze(side: usize, rng: &mut Rng) -> Map {
    let mut map = Map::new(side, side, |at| grass_if(at == (0, 0)));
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

/// Every third diagonal is a wall, open at alternate ends. A diagonal wall needs only half the
/// trees of a straight one, so this corridor is a third longer than the snake.
fn staircase(side: usize) -> Map {
    Map::new(side, side, |(row, column)| {
        let diagonal = row + column;
        let gap = match diagonal % 2 {
            0 => row == 0 || column == side - 1,
            _ => column == 0 || row == side - 1,
        };
        grass_if(diagonal % 3 != 2 || gap)
    })
}
