//! Making any scatter of trees and hives into a legal map.

use std::collections::VecDeque;

use gridjudge_solvers::mecho::Terrain;

use crate::grid::{Grid, Position, letters, split_header};

pub(super) type Map = Grid<u8>;

pub(super) const TREE: u8 = b'T';
pub(super) const GRASS: u8 = b'G';
pub(super) const HIVE: u8 = b'H';
pub(super) const BEAR: u8 = b'M';
pub(super) const HOME: u8 = b'D';

pub(super) fn text(map: &Map, speed: u32) -> String {
    map.letters_under(format!("{} {speed}", map.rows))
}

pub(super) fn read(input: &str) -> Option<(Map, u32)> {
    let ([side, speed], words) = split_header(input)?;
    Some((Map::from_cells(side as usize, side as usize, letters(words))?, speed))
}

pub(crate) fn terrain(letter: u8) -> Terrain {
    match letter {
        TREE => Terrain::Tree,
        HIVE => Terrain::Hive,
        BEAR => Terrain::Bear,
        HOME => Terrain::Home,
        _ => Terrain::Grass,
    }
}

pub(super) fn grass_if(open: bool) -> u8 {
    if open { GRASS } else { TREE }
}

/// One corridor that runs along every other row.
pub(super) fn snake(side: usize, (row, column): Position) -> u8 {
    grass_if(row % 2 == 0 || column == if row % 4 == 1 { side - 1 } else { 0 })
}

/// Places a hive, the bear and the home, on three different cells, and carves what the statement's
/// guarantees need. Retrying would not do: most random maps break them.
pub(super) fn populate(mut map: Map, [hive, bear, home]: [Position; 3], speed: u32) -> String {
    (map[hive], map[bear], map[home]) = (HIVE, BEAR, HOME);
    // A grid with one cell taken out is still connected, so neither of these can fail.
    carve(&mut map, bear, HOME, hive);
    carve(&mut map, bear, HIVE, home);
    text(&map, speed)
}

/// Joins `from` to a `goal` by clearing as few cells as possible, so that detours survive.
fn carve(map: &mut Map, from: Position, goal: u8, spared: Position) {
    let mut came_from = Trail::new(map, from);
    let mut queue = VecDeque::from([from]);
    while let Some(at) = queue.pop_front() {
        for to in map.neighbours(at) {
            if map[to] == goal {
                for on_the_way in came_from.back_from(at).filter(|&cell| cell != from) {
                    map[on_the_way] = GRASS;
                }
                return;
            }
            if to != spared && came_from.link(to, at) {
                if map[to] == GRASS { queue.push_front(to) } else { queue.push_back(to) }
            }
        }
    }
}

/// The shortest way over grass from the top-left cell to the cell furthest from it.
pub(super) fn longest_way(map: &Map) -> Vec<Position> {
    let mut came_from = Trail::new(map, (0, 0));
    let (mut queue, mut last) = (VecDeque::from([(0, 0)]), (0, 0));
    while let Some(at) = queue.pop_front() {
        queue.extend(map.neighbours(at).filter(|&to| map[to] == GRASS && came_from.link(to, at)));
        last = at;
    }
    let mut way: Vec<Position> = came_from.back_from(last).collect();
    way.reverse();
    way
}

/// The cell from which a search first came to each cell. The start links to itself.
struct Trail(Grid<Option<(u16, u16)>>);

impl Trail {
    fn new(map: &Map, start: Position) -> Self {
        let mut trail = Self(Grid::new(map.rows, map.columns, |_| None));
        trail.link(start, start);
        trail
    }

    /// Returns whether `to` is new.
    fn link(&mut self, to: Position, (row, column): Position) -> bool {
        let new = self.0[to].is_none();
        self.0[to].get_or_insert((row as u16, column as u16));
        new
    }

    fn back_from(&self, end: Position) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(end), |&at| {
            self.0[at].map(|(row, column)| (row.into(), column.into())).filter(|&from| from != at)
        })
    }
}
