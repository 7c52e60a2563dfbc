use crate::{Folder, assert_contains, pipe, run};

#[test]
fn each_file_gets_a_line_and_one_illegal_file_is_a_finding() {
    let folder = Folder::new().with("a", "2 1\nMD\nHH\n").with("b", "3 1\nMTD\nGTG\nHTG\n");
    assert_eq!(folder.run("validate mecho a").printed(0), "a: legal\n");
    assert_eq!(
        folder.run("validate mecho b a").printed(1),
        "b: illegal: no path of grass joins M to D\na: legal\n"
    );
}

#[test]
fn an_unreadable_file_is_an_error_but_the_rest_are_checked() {
    let run = Folder::new().with("a", "1 1 1\nO\n").run("validate bomberman missing a");
    assert_eq!((run.status, run.stdout.as_str()), (2, "a: legal\n"));
    assert_contains(&run.stderr, "cannot read missing");
}

#[test]
fn a_side_that_solve_takes_can_still_break_the_statement() {
    let input = run("gen bomberman --shape row-even --side 201").printed(0);
    assert_eq!(pipe(input.clone(), "solve bomberman").printed(0), "O".repeat(201) + "\n");
    assert_contains(&pipe(input, "validate bomberman").printed(1), "from 1 to 200, found \"201\"");
}
