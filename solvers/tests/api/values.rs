use gridjudge_solvers::ValueError;
use gridjudge_solvers::bomberman::{Game, play};
use gridjudge_solvers::mecho::Forest;
use gridjudge_solvers::mecho::Terrain::{Bear, Grass, Hive, Home, Tree};
use gridjudge_solvers::tornado::Desert;

use crate::lines;

fn message<T>(result: Result<T, ValueError>) -> String {
    result.err().map(|error| error.to_string()).unwrap_or_default()
}

#[test]
fn values_make_the_same_input_as_text() {
    let terrain = [Hive, Grass, Tree, Tree, Bear, Grass, Grass, Home, Hive];
    assert_eq!(Forest::new(3, 7, &terrain).ok(), Forest::parse(&lines("3 7/HGT/TMG/GDH")).ok());
    let sand = [1, 2, 3, 4, 0, 6, 7, 8, 1000];
    assert_eq!(Desert::new(3, &sand).unwrap().to_string(), lines("3/1 2 3/4 0 6/7 8 1000"));
    let bombs = [true, false, true, false, true, true];
    assert_eq!(Game::new(2, 3, 9, &bombs).unwrap().to_string(), lines("2 3 9/O.O/.OO"));
}

#[test]
fn a_board_tells_its_cells_and_nothing_beyond_them() {
    let bombs: Vec<bool> = (0..2 * 70).map(|index| index % 3 == 0).collect();
    let board = play(Game::new(2, 70, 1, &bombs).unwrap());
    assert_eq!((board.rows(), board.columns()), (2, 70));
    for (index, &bomb) in bombs.iter().enumerate() {
        assert_eq!(board.has_bomb(index / 70, index % 70), Some(bomb), "cell {index}");
    }
    assert_eq!((board.has_bomb(2, 0), board.has_bomb(0, 70)), (None, None));
}

#[test]
fn boards_that_look_alike_are_equal() {
    for columns in [1, 63, 64, 65, 130] {
        let after = |seconds, bomb| {
            play(Game::new(2, columns, seconds, &vec![bomb; 2 * columns as usize]).unwrap())
        };
        assert_eq!(after(2, false), after(1, true));
        assert_eq!(after(3, false), after(1, true));
    }
}

#[test]
fn bad_values_are_explained() {
    for (found, expected) in [
        (message(Forest::new(0, 1, &[])), "expected the side N from 1 to 10000, found 0"),
        (message(Forest::new(2, 1001, &[])), "expected the speed S from 1 to 1000, found 1001"),
        (message(Forest::new(3, 1, &[Bear])), "expected 9 cells, found 1"),
        (message(Forest::new(2, 1, &[Bear, Home, Hive, Bear])), "the map has a second 'M'"),
        (message(Forest::new(2, 1, &[Bear, Home, Tree, Grass])), "the map has no 'H'"),
        (message(Desert::new(4, &[0; 16])), "the side is even"),
        (message(Desert::new(3, &[0; 10])), "expected 9 cells, found 10"),
        (message(Desert::new(3, &[0, 0, 0, 0, 1, 0, 0, 0, 0])), "the centre is not empty"),
        (
            message(Desert::new(3, &[1001; 9])),
            "expected an amount of sand from 0 to 1000, found 1001",
        ),
        (message(Game::new(2, 3, 1, &[true; 5])), "expected 6 cells, found 5"),
        (
            message(Game::new(1, 1, 0, &[true])),
            "expected the seconds N from 1 to 1000000000, found 0",
        ),
        (
            message(Game::new(1, 10_001, 1, &[])),
            "expected the column count C from 1 to 10000, found 10001",
        ),
    ] {
        assert_eq!(found, expected);
    }
}
