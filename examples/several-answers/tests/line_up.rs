//! Several right answers, and counterexamples that shrink with no validator.

use std::process::Command;

use gridjudge_harness::{Schedule, assert_problem, check_solver_on};
use several_answers::LINE_UP;

const BINARY: &str = env!("CARGO_BIN_EXE_line-up");

#[test]
fn the_solver_and_the_reference_differ_and_both_are_right() {
    let answers =
        [&LINE_UP.solvers[0], &LINE_UP.references[0]].map(|method| method.run("2 0\n", 0));
    assert_eq!(answers, [Ok("2 1\n".into()), Ok("1 2\n".into())]);
    assert_problem(&LINE_UP);
}

/// No case with under eleven students shows this fault, so tiny fresh starts cannot find it.
#[test]
fn an_edge_list_shrinks_to_the_one_edge_that_matters_at_any_seed() {
    let drops_far_pairs = |input: &str| {
        let is_near = |line: &&str| {
            let pair: Vec<u32> = line.split(' ').flat_map(str::parse).collect();
            pair[1] < pair[0] + 10
        };
        let pairs: Vec<&str> = input.lines().skip(1).filter(is_near).collect();
        let students = input.split(' ').next().unwrap();
        LINE_UP.solve(&format!("{students} {}\n{}", pairs.len(), pairs.join("\n"))).unwrap()
    };
    for seed in 0..10 {
        let finding = check_solver_on(&Schedule::new(&LINE_UP, seed), drops_far_pairs).unwrap_err();
        assert_eq!(finding.smallest.input, "11 1\n1 11\n", "seed {seed}");
    }
}

#[cfg(unix)]
#[test]
fn the_judge_takes_any_right_order_and_its_commands_name_this_program() {
    let judge = |program: &[&str]| {
        let mut judge = Command::new(BINARY);
        judge.args(["judge", "2252", "--cases", "50", "--time-limit", "600", "--"]).args(program);
        String::from_utf8(judge.output().unwrap().stdout).unwrap()
    };
    let accepted = judge(&[BINARY, "solve", "order", "--with", "naive"]);
    assert!(accepted.starts_with("AC") && accepted.contains("on line-up gen order"), "{accepted}");
    let refused = judge(&["sh", "-c", "read n m; seq $n"]);
    assert!(refused.starts_with("WA") && refused.contains("(8 bytes)\n2 1\n2 1\n"), "{refused}");
}
