//! Mecho's named inputs.

use rand::RngExt;

use super::large::{Home, Plan};
use super::map::{self, GRASS, HIVE, Map, TREE, grass_if, populate};
use super::texture::{Texture, maze, staircase};
use super::tighten::{Aim, Bottleneck, Goal, Margin};
use crate::grid::Position;
use crate::random::rng;
use gridjudge_differential::Shape;

pub(super) const SHAPES: &[Shape] = &[
    Shape {
        name: "open",
        about: "no trees: wide frontiers, and every cell visited",
        build: |side, _| across(field(side), 3),
    },
    Shape {
        name: "forest",
        about: "a quarter trees, at random: unpredictable branches",
        build: |side, seed| across(scatter(side, TREE, 0.25, seed), 7),
    },
    Shape {
        name: "maze",
        about: "a perfect maze: one long way, with dead ends",
        build: |side, seed| along(maze(side, side, &mut rng(seed)), |length| length / 2, 5),
    },
    Shape {
        name: "loops",
        about: "a maze with a tenth of its walls opened: many ways to choose from",
        build: |side, seed| {
            let rng = &mut rng(seed);
            let walls = maze(side, side, rng);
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
        build: |side, _| along(staircase(side, side, 1), |length| length - 2, 1000),
    },
    Shape {
        name: "chase",
        about: "the same staircase, walked whole with the bees at his heels: the deepest search",
        build: |side, _| along(staircase(side, side, 1), near_hive, 1),
    },
    Shape {
        name: "sparse-hives",
        about: "a hive on one cell in a hundred: frontiers that collide",
        build: |side, seed| across(scatter(side, HIVE, 0.01, seed), 1000),
    },
    Shape {
        name: "dense-hives",
        about: "a hive on one cell in five: a search for each hive is too slow",
        build: |side, seed| across(scatter(side, HIVE, 0.2, seed), 1000),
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
        build: |side, seed| {
            let (map, middle) = (scatter(side, TREE, 0.1, seed), side / 2);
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
    Shape {
        name: "scattered",
        about: "a hive on one cell in 500, and home far away: frontiers of every width, all colliding",
        build: |side, seed| {
            let (map, last) = (scatter(side, HIVE, 0.002, seed), side - 1);
            populate(map, [(0, 0), (0, 2), (last, last)], 1000)
        },
    },
    Shape {
        name: "lanes",
        about: "a corridor two cells wide, walked whole: a frontier that is narrow but not one cell",
        build: |side, seed| {
            let lanes =
                Texture::Lanes { width: 2, down: false }.paint((side, side), &mut rng(seed));
            along(lanes, near_hive, 1)
        },
    },
    tight!(
        "long-wait",
        "after the longest wait, at top speed",
        STAIRS,
        970,
        1000,
        Door,
        Aim::LongestWait,
        None
    ),
    tight!(
        "long-wait",
        "after the longest wait, at low speed",
        STAIRS,
        970,
        3,
        Door,
        Aim::LongestWait,
        OneShort
    ),
    tight!(
        "long-route",
        "at the end of the longest route",
        STAIRS,
        300,
        10,
        Door,
        Aim::LongestRoute,
        None
    ),
    tight!(
        "long-route",
        "at the end of the longest route",
        STAIRS,
        50,
        1000,
        Door,
        Aim::LongestRoute,
        OneShort
    ),
    tight!("maze", "at a fork in a maze", MAZE, 600, 257, MidRoute, Aim::LongestRoute, None),
    tight!("maze", "at a fork in a maze", MAZE, 600, 7, MidRoute, Aim::LongestRoute, OneShort),
    tight!(
        "field",
        "across an open field",
        Texture::Grass,
        300,
        13,
        Door,
        Aim::LongestRoute,
        OneShort
    ),
    tight!(
        "tree",
        "in a tree of corridors, with the widest frontiers",
        Texture::Tree,
        999,
        129,
        MidRoute,
        Aim::LongestRoute,
        None
    ),
    tight!(
        "tree",
        "in a tree of corridors, with the widest frontiers",
        Texture::Tree,
        999,
        64,
        MidRoute,
        Aim::LongestRoute,
        OneShort
    ),
    tight!(
        "swarm",
        "among so many hives that the bees' frontier is a third of the map",
        SWARM,
        999,
        5,
        MidRoute,
        Aim::LongestRoute,
        None
    ),
    tight!(
        "swarm",
        "among so many hives that the bees' frontier is a third of the map",
        SWARM,
        999,
        4,
        MidRoute,
        Aim::LongestRoute,
        OneShort
    ),
    tight!(
        "crawl",
        "at the least speed, with no time to eat",
        STAIRS,
        400,
        1,
        Door,
        Aim::ShortestWait,
        OneShort
    ),
    Shape {
        name: "wide-maze",
        about: "a maze of corridors five cells wide: too wide for one kind of search, too narrow for the other",
        build: |side, seed| {
            let maze = Texture::Maze { width: 5, opened: 0 }.paint((side, side), &mut rng(seed));
            along(maze, near_hive, 1000)
        },
    },
    Shape {
        name: "field-and-stairs",
        about: "open grass that leads into a staircase: no one kind of search suits it all",
        build: |side, _| {
            let stairs = staircase(side, side, 1);
            let map =
                Map::new(side, side, |at| if at.0 + at.1 < side { GRASS } else { stairs[at] });
            along(map, near_hive, 1000)
        },
    },
    Shape {
        name: "wide-front-first",
        about: "home at the first of 16,384 dead ends, all equally far: the bear's longest queue",
        build: |side, seed| wide_front(side, seed, |_| 0),
    },
    Shape {
        name: "wide-front-last",
        about: "the same, with home at the last of them",
        build: |side, seed| wide_front(side, seed, |ends| ends - 1),
    },
    Shape {
        name: "wide-front-any",
        about: "the same, with home at any of them",
        build: |side, seed| {
            wide_front(side, seed, |ends| rng(seed).random_range(0..ends as u32) as usize)
        },
    },
];

const STAIRS: Texture = Texture::Staircase { width: 1 };
const SWARM: Texture = Texture::Noise { cell: HIVE, share: 8000 };
const MAZE: Texture = Texture::Maze { width: 1, opened: 0 };

/// A map with one hive in a corner, on which one step more or fewer changes the answer.
macro_rules! tight {
    ($name:literal, $about:literal, $ground:expr, $home:literal, $speed:literal, $bottleneck:ident, $aim:expr, $margin:ident) => {
        Shape {
            name: concat!(tight!(prefix $margin), $name),
            about: concat!(tight!(about $margin), $about),
            build: |side, seed| {
                let goal = Goal { bottleneck: Bottleneck::$bottleneck, margin: Some(Margin::$margin), aim: $aim };
                let (home, regions) = (Home::Along { thousandths: $home, beside: true }, Vec::new());
                Plan { side, seed, speed: $speed, ground: $ground, regions, hives: vec![(0, 0)], home, goal }.build()
            },
        }
    };
    (prefix None) => { "no-step-spare-" };
    (prefix OneShort) => { "one-step-short-" };
    (about None) => { "one step more would cost a minute, " };
    (about OneShort) => { "one step fewer would gain a minute, " };
}

use tight;

fn field(side: usize) -> Map {
    Map::new(side, side, |_| GRASS)
}

fn scatter(side: usize, cell: u8, share: f64, seed: u64) -> Map {
    let mut rng = rng(seed);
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

/// The index along a way that leaves the bear nearly all of it to walk.
fn near_hive(length: usize) -> usize {
    (length - 2).min(3)
}

/// The bear at the root of a tree of corridors, with the bees behind him. Only one branch leads
/// home, so a queue that loses cells loses the way.
fn wide_front(side: usize, seed: u64, choose: impl Fn(usize) -> usize) -> String {
    let (map, middle) = (Texture::Tree.paint((side, side), &mut rng(seed)), side / 2);
    let is_end = |&at: &Position| {
        map[at] == GRASS && map.neighbours(at).filter(|&next| map[next] == GRASS).count() == 1
    };
    let ends: Vec<Position> = (0..side * side).map(|at| map.position(at)).filter(is_end).collect();
    let home = if ends.is_empty() { (side - 1, 0) } else { ends[choose(ends.len())] };
    populate(map, [(0, middle), (middle, middle), home], 1000)
}

fn edges(side: usize, flip: impl Fn(usize) -> usize) -> String {
    let (wall, last) = (side - 2, side - 1);
    let map = Map::new(side, side, |(row, column)| {
        grass_if(flip(row).max(flip(column)) != wall || flip(column) == 0)
    });
    let places = [(0, 0), (last, 0), (0, last)];
    populate(map, places.map(|(row, column)| (flip(row), flip(column))), 2)
}
