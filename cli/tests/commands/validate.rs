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

#[test]
fn strict_names_the_first_departure_and_plain_only_warns() {
    for (problem, input, departure) in [
        ("bomberman", "1 2 5\no.\n", "line 2, column 1: a lower-case letter"),
        ("bomberman", "1  2 5\nO.\n", "line 1, column 3: an extra space"),
        ("bomberman", "1 2 5\nO .\n", "line 2, column 2: an extra space"),
        ("bomberman", "1 2 5 \nO.\n", "line 1, column 6: a space at the end"),
        ("bomberman", "1\t2 5\nO.\n", "line 1, column 2: a tab"),
        ("bomberman", "1 2 05\nO.\n", "line 1, column 5: a leading zero"),
        ("bomberman", "1 2 5\r\nO.\r\n", "line 1, column 6: a carriage return"),
        ("bomberman", "1 2 5\nO.", "line 2, column 3: no final newline"),
        ("bomberman", "1 2 5\nO.\n\n", "line 3, column 1: a blank line"),
        ("bomberman", "\u{feff}1 2 5\nO.\n", "line 1, column 1: a byte-order mark"),
        ("mecho", "2\u{a0}1\nMD\nHH\n", r"line 1, column 2: the character '\u{a0}'"),
        ("tornado", "3\n0 0 0\n0 00 0\n0 0 0\n", "line 3, column 4: a leading zero"),
    ] {
        assert_contains(
            &pipe(input, &format!("validate {problem} --strict")).printed(1),
            departure,
        );
        let plain = pipe(input, &format!("validate {problem}"));
        assert_eq!((plain.status, plain.stdout.as_str()), (0, "standard input: legal\n"));
        assert_contains(&plain.stderr, departure);
    }
    pipe("1 2 5\nO.\n", "validate bomberman --strict").printed(0);
}
