//! Every small input, and one very long game. `.ci/run --all` runs the ignored ones.

use gridjudge_naive::bomberman::Board;

use crate::scripts::assert_every_form;
use crate::{agrees, problem};

/// Every string of `length` letters.
fn strings(letters: &'static [u8], length: usize) -> impl Iterator<Item = Vec<u8>> {
    (0..letters.len().pow(length as u32)).map(move |code| {
        let letter = |place| letters[code / letters.len().pow(place) % letters.len()];
        (0..length as u32).map(letter).collect()
    })
}

fn rows(cells: &[u8], columns: usize) -> String {
    cells.chunks(columns).map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect()
}

fn assert_agrees(name: &str, input: &str) {
    assert!(agrees(problem(name), input, input), "no reference can afford\n{input}");
}

/// Every way to put the bear and his home in among these cells.
fn with_bear_and_home(ground: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let length = ground.len() + 2;
    (0..length - 1).flat_map(move |bear| {
        (0..length).map(move |home| {
            let mut cells = ground.to_vec();
            cells.insert(bear, b'M');
            cells.insert(home, b'D');
            cells
        })
    })
}

/// Includes maps outside the guarantees. Returns how many maps keep them.
fn every_forest(side: usize) -> usize {
    let area = side * side;
    let mut legal = 0;
    for ground in strings(b"GTH", area - 2).filter(|ground| ground.contains(&b'H')) {
        for cells in with_bear_and_home(&ground) {
            let input = |speed| format!("{side} {speed}\n{}", rows(&cells, side));
            // No walk has as many steps as the map has cells, so higher speeds are all alike.
            for speed in (1..area).chain([1000]) {
                assert_agrees("mecho", &input(speed));
            }
            for (speed, switch) in [(1, 0), (2, 1), (1000, 0)] {
                assert_every_form(&input(speed), &[switch], 0);
            }
            legal += usize::from(problem("mecho").validate(&input(1)).is_ok());
        }
    }
    legal
}

#[test]
fn every_2_by_2_forest_agrees() {
    // M beside D, 8 ways: a hive beside M, 3 maps, or grass and then the hive, 1.
    // M opposite D, 4 ways: one hive and one grass, 2 maps.
    assert_eq!(every_forest(2), 8 * 4 + 4 * 2);
}

#[test]
#[ignore = "over a million inputs"]
fn every_3_by_3_forest_agrees() {
    assert!(every_forest(3) > 70_000);
}

/// Hives in the wall make the bees' minutes fall and rise again along a way with no fork.
#[test]
fn every_corridor_with_up_to_three_hives_in_its_wall_agrees() {
    const SIDE: usize = 8;
    let hives = |wall: &[u8]| wall.iter().filter(|&&cell| cell == b'H').count();
    for wall in strings(b"TH", SIDE).filter(|wall| (1..=3).contains(&hives(wall))) {
        for mut cells in with_bear_and_home(&[b'G'; SIDE - 2]) {
            cells.extend(&wall);
            cells.resize(SIDE * SIDE, b'T');
            for speed in 1..SIDE {
                let input = format!("{SIDE} {speed}\n{}", rows(&cells, SIDE));
                assert_agrees("mecho", &input);
                assert_every_form(&input, &[0], 0);
            }
        }
    }
}

fn every_board(most_cells: usize) {
    for height in 1..=most_cells {
        for width in 1..=most_cells / height {
            for board in strings(b".O", height * width).map(|cells| rows(&cells, width)) {
                for seconds in 1..=12 {
                    assert_agrees("bomberman", &format!("{height} {width} {seconds}\n{board}"));
                }
            }
        }
    }
}

#[test]
fn every_board_of_up_to_8_cells_agrees() {
    every_board(8);
}

#[test]
#[ignore = "takes several seconds"]
fn every_board_of_up_to_13_cells_agrees() {
    every_board(13);
}

#[test]
#[ignore = "over six million inputs"]
fn every_board_of_up_to_16_cells_agrees() {
    every_board(16);
}

#[test]
fn every_single_pile_on_the_two_smallest_deserts_agrees() {
    for side in [3, 5] {
        for cell in (0..side * side).filter(|&cell| cell != side * side / 2) {
            for pile in 0..=1000 {
                let mut sand = vec!["0".to_owned(); side * side];
                sand[cell] = pile.to_string();
                let rows: Vec<String> = sand.chunks(side).map(|row| row.join(" ")).collect();
                assert_agrees("tornado", &format!("{side}\n{}\n", rows.join("\n")));
            }
        }
    }
}

#[test]
#[ignore = "steps a board a billion times"]
fn a_billion_literal_seconds_end_where_the_closed_form_says() {
    const LAST: u64 = 1_000_000_000;
    let input = |seconds| format!("1 2 {seconds}\nO.\n");
    let fast = |seconds| problem("bomberman").solve(&input(seconds)).unwrap();
    assert_ne!(fast(5), fast(1), "the board must be one that f(f(G)) changes");

    let (mut board, _) = Board::parse(&input(LAST)).unwrap();
    for second in 1..=LAST {
        board.step();
        if second > LAST - 4 {
            assert_eq!(fast(second), board.picture(), "at second {second}");
        }
    }
}
