//! Changes to an input whose effect is known, at full size.

use gridjudge_differential::{Origin, Recipe};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::problem;

type Letters = Vec<Vec<u8>>;

fn letters(text: &str) -> Letters {
    text.lines().map(|line| line.bytes().collect()).collect()
}

fn text(rows: &Letters) -> String {
    rows.iter().map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect()
}

fn mirrored(rows: &Letters) -> Letters {
    rows.iter().rev().cloned().collect()
}

fn rotated(rows: &Letters) -> Letters {
    (0..rows[0].len()).map(|column| rows.iter().rev().map(|row| row[column]).collect()).collect()
}

/// Every shape and some random inputs, with the header's last number and the rows.
fn large_inputs(name: &str) -> impl Iterator<Item = (Origin, u32, Letters)> {
    let problem = problem(name);
    let shapes = problem.shapes.iter().map(move |shape| Recipe::named(shape.name, 2));
    let random = (100..110).map(Recipe::large);
    shapes.chain(random).map(move |recipe| {
        let case = problem.case(&recipe);
        let input = case.input;
        let (header, rows) = input.split_once('\n').unwrap();
        (case.origin, header.rsplit(' ').next().unwrap().parse().unwrap(), letters(rows))
    })
}

/// Mecho's answer.
fn minutes(map: &Letters, speed: u32) -> i64 {
    let input = format!("{} {speed}\n{}", map.len(), text(map));
    problem("mecho").solve(&input).unwrap().trim().parse().unwrap()
}

#[test]
fn rotating_or_mirroring_a_map_keeps_the_answer() {
    for (origin, speed, map) in large_inputs("mecho") {
        let answer = minutes(&map, speed);
        assert_eq!(minutes(&rotated(&map), speed), answer, "{origin}");
        assert_eq!(minutes(&mirrored(&map), speed), answer, "{origin}");
    }
}

#[test]
#[ignore = "builds dozens of full-size inputs"]
fn a_faster_bear_never_does_worse() {
    for (origin, _, map) in large_inputs("mecho") {
        let answers = [1, 2, 3, 31, 1000].map(|speed| minutes(&map, speed));
        assert!(answers.is_sorted(), "{origin}: {answers:?}");
    }
}

#[test]
#[ignore = "builds dozens of full-size inputs"]
fn another_hive_never_helps() {
    for (origin, speed, mut map) in large_inputs("mecho") {
        let before = minutes(&map, speed);
        let cells = (0..map.len()).flat_map(|row| (0..map.len()).map(move |column| (row, column)));
        let free: Vec<_> =
            cells.filter(|&(row, column)| b"GT".contains(&map[row][column])).collect();
        if let Some(&(row, column)) = free.choose(&mut Xoshiro256PlusPlus::seed_from_u64(3)) {
            map[row][column] = b'H';
            assert!(minutes(&map, speed) <= before, "{origin}, hive at {row}, {column}");
        }
    }
}

#[test]
fn rotating_a_board_rotates_the_answer() {
    let play = |board: &Letters, seconds| {
        let input = format!("{} {} {seconds}\n{}", board.len(), board[0].len(), text(board));
        letters(&problem("bomberman").solve(&input).unwrap())
    };
    for (origin, seconds, board) in large_inputs("bomberman") {
        assert!(play(&rotated(&board), seconds) == rotated(&play(&board, seconds)), "{origin}");
    }
}
