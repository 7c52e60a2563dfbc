//! The numbers that describe a map.

use gridjudge_solvers::mecho::{SIDE, SPEED};

use super::edits::without;
use super::map::{GRASS, HIVE, Map, TREE, read, text};
use gridjudge_differential::Feature;

pub(super) const FEATURES: &[Feature] = &[
    Feature::header("N", 0, 0..=0).with_setter(resize, 2..=SIDE.max as i64),
    Feature::header("S", 1, SPEED.min as i64..=SPEED.max as i64),
    Feature::new("the number of hives", |input| input.matches('H').count() as i64)
        .with_setter(set_hives, 1..=(SIDE.max * SIDE.max) as i64),
    Feature::answer(),
];

/// Cuts off the last rows and columns, or adds trees before the first, so the map keeps an edge.
fn resize(input: &str, side: i64) -> Option<String> {
    let ((map, speed), side) = (read(input)?, side as usize);
    let resized = match side.checked_sub(map.rows) {
        None => without(&map, &(side..map.rows), &(side..map.rows)),
        Some(added) => Map::new(side, side, |(row, column)| {
            if row.min(column) < added { TREE } else { map[(row - added, column - added)] }
        }),
    };
    Some(text(&resized, speed))
}

/// Turns the last hives into trees, or the last trees and then the last grass into hives.
fn set_hives(input: &str, wanted: i64) -> Option<String> {
    let (mut map, speed) = read(input)?;
    let mut count = map.cells.iter().filter(|&&cell| cell == HIVE).count() as i64;
    let changes = if count > wanted { &[(HIVE, TREE)][..] } else { &[(TREE, HIVE), (GRASS, HIVE)] };
    for &(from, to) in changes {
        for cell in map.cells.iter_mut().rev().filter(|cell| **cell == from) {
            if count != wanted {
                (*cell, count) = (to, count + (wanted - count).signum());
            }
        }
    }
    Some(text(&map, speed))
}
