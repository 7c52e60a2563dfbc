use crate::{assert_contains, problems, run};

#[test]
fn every_command_has_help_with_an_example() {
    for command in [
        "solve",
        "validate",
        "gen",
        "check",
        "judge",
        "stress",
        "grade",
        "export",
        "trace",
        "completions",
    ] {
        let help = run(&format!("{command} --help")).printed(0);
        assert_contains(help.split_once("Example").unwrap().1, &format!("gridjudge {command} "));
    }
}

#[test]
fn completions_know_the_flags_and_the_problems() {
    let script = run("completions bash").printed(0);
    assert_contains(&script, "--time-limit");
    assert_contains(&script, &problems().collect::<Vec<_>>().join(" "));
}

#[test]
fn a_lookalike_problem_points_to_the_real_one() {
    run("judge 16918 a.c").refused("16919 is close. Bomberman has the same rules");
}
