use crate::{assert_contains, run};

#[test]
fn every_command_has_help_with_an_example() {
    for command in ["solve", "validate", "gen", "check", "judge", "trace", "completions"] {
        let help = run(&format!("{command} --help")).printed(0);
        assert_contains(help.split_once("Example").unwrap().1, &format!("gridjudge {command} "));
    }
}

#[test]
fn completions_know_the_flags_and_the_problems() {
    let script = run("completions bash").printed(0);
    assert_contains(&script, "--time-limit");
    assert_contains(&script, "mecho tornado bomberman");
}
