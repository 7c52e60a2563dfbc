//! One call runs the solver on every case of the schedule.

use gridjudge_harness::problems::BOMBERMAN;
use gridjudge_harness::{assert_solver, check_solver};

#[test]
fn the_solver_is_right() {
    assert_solver(&BOMBERMAN, own_solver::solve);
}

#[test]
fn a_fault_comes_back_shrunk_with_both_answers() {
    let skips_second_5 = |input: &str| own_solver::solve(&input.replacen(" 5\n", " 1\n", 1));
    let found = check_solver(&BOMBERMAN, skips_second_5).unwrap_err().smallest;
    assert_eq!(
        [found.input, found.expected.text(), found.actual.text()],
        ["1 2 5\nO.\n", "OO\n", "O.\n"]
    );
}
