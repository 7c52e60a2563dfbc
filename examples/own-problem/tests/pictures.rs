//! The problem's own methods, and the commands that it gets for free.

use std::process::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_pictures");

#[test]
fn the_solver_agrees_with_the_reference() {
    assert_eq!(own_problem::PICTURES.solve("2 3\n1 0 1\n1 0 0\n").unwrap(), "2\n2\n");
    gridjudge_harness::assert_problem(&own_problem::PICTURES);
}

#[cfg(unix)]
#[test]
fn the_judge_accepts_a_right_program_and_shrinks_a_wrong_ones_case() {
    let judge = |program: &[&str]| {
        let mut judge = Command::new(BINARY);
        let output = judge.args(["judge", "1926", "--cases", "50", "--"]).args(program).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert!(judge(&[BINARY, "solve", "pictures"]).starts_with("AC"));
    assert!(judge(&["echo", "0 0"]).contains("input (6 bytes)\n1 1\n1\n"));
}
