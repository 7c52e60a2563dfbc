//! A folder of tests as a problem. The problem is to repeat the input.

use crate::judge::{QUICK, notes};
use crate::{Folder, assert_contains};

fn tests(files: &[(&str, &str)]) -> Folder {
    files.iter().fold(Folder::new(), |folder, (name, text)| folder.with(&format!("t/{name}"), text))
}

#[test]
fn tests_run_in_natural_order_and_the_shortest_that_fails_is_shown() {
    let folder = tests(&[
        ("1.in", "a\n"),
        ("1.out", "a\n"),
        ("2.in", "a\na\nx y\n"),
        ("2.ans", "a\na\nx y\n"),
        ("10.in", "a\nx\n"),
        ("10.sol", "a\nx\n"),
    ]);
    assert_contains(&folder.run("judge t/ -- cat").printed(0), "AC  accepted on 3 tests\n");
    let text = folder.run(&format!("judge t/ {QUICK} -- tr x z")).printed(1);
    assert_contains(&text, "WA  wrong answer on test 2 of 3, t/2.in\n");
    assert_contains(&text, "The shortest test that it fails in this way is t/10.in.");
    assert_contains(&text, "actual (it first differs on line 2)\na\nz\n");
    let report = folder.with("t/checker.cpp", "").run("judge t/ --json -- tr x z").json(1);
    assert_contains(&notes(&report, "checker"), "checker.cpp, which was not run");
    assert_eq!(report["counterexample"]["origin"], "t/10.in");
}

#[test]
fn line_ends_and_byte_order_marks_make_no_difference() {
    let utf16: Vec<u8> = "\u{feff}a\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder =
        tests(&[("1.in", "\u{feff}a\r\nb"), ("1.out", "a\rb\r"), ("2.out", "\u{feff}a\r\nb\r\n")]);
    let folder = folder.with("t/2.in", utf16);
    folder.run("judge t/ -- cat").printed(0);
}

#[test]
fn a_test_is_given_as_it_is_stored() {
    for input in [&b"no end"[..], b"a\r\n", b"\xb0\xf5\n", "\u{fffd}\n".as_bytes()] {
        let folder = Folder::new().with("t/1.in", input).with("t/1.out", input);
        let folder = folder.with("u/1.in", input).with("u/1.out", input.len().to_string());
        folder.run("judge t/ --compare exact -- cat").printed(0);
        folder.run("judge u/ --compare words -- wc -c").printed(0);
    }
    tests(&[("1.in", "a\r\n"), ("1.out", "a\n")]).run("judge t/ --compare exact -- cat").printed(1);
}

#[test]
#[ignore = "needs python3"]
fn partial_credit_is_a_verdict_and_is_not_ac() {
    for ending in [
        "sys.stderr.write('partially correct (0) half'); sys.exit(0)",
        "sys.stderr.write('points 0.5'); sys.exit(7)",
        "sys.stderr.write('partially correct (40)'); sys.exit(40)",
    ] {
        let checker = format!(
            "import sys\ngot = open(sys.argv[2]).read()\nif got == 'A': {ending}\nsys.exit(got != 'a')"
        );
        let folder = tests(&[("1.in", "a"), ("1.out", "a")]).with("check.py", checker);
        assert_eq!(
            folder.run("judge t/ --checker check.py --json -- tr a A").json(1)["verdict"],
            "WA",
            "{ending}"
        );
    }
}

#[test]
fn a_file_with_no_partner_is_named_and_an_ambiguous_folder_is_refused() {
    let folder = tests(&[("1.in", "a"), ("1.out", "a"), ("2.in", "b"), ("3.out", "c")]);
    let run = folder.run("judge t/ --json -- cat");
    assert_contains(&run.stderr, "were not used: 2.in, 3.out");
    assert_contains(
        &notes(&serde_json::from_str(&run.stdout).unwrap(), "cut-short"),
        "2.in, 3.out",
    );
    let folder = tests(&[("in/1.txt", ""), ("input/1.txt", ""), ("out/1.txt", "")]);
    folder.run("judge t/ -- cat").refused("in/1.txt, input/1.txt, out/1.txt");
}

#[test]
fn a_tolerance_applies_and_a_built_in_problem_takes_no_checker() {
    let folder = tests(&[("1.in", "1\n0.501\n"), ("1.out", "1\n0.5\n")]);
    folder.run("judge t/ --tolerance 0.01 -- cat").printed(0);
    let text = folder.run("judge t/ --tolerance 0.0001 -- cat").printed(1);
    assert_contains(&text, "it first differs on line 2");
    assert_contains(&text, "--tolerance 1e-4");
    folder.run("judge mecho --checker t/1.in -- cat").refused("takes no other checker");
}

#[test]
#[ignore = "needs python3"]
fn grade_counts_every_test_under_a_checker_that_has_been_proved() {
    let mut folder = Folder::new()
        .with("check.py", "import sys\nsys.exit(abs(int(open(sys.argv[2]).read() or 0)) != int(open(sys.argv[3]).read()))")
        .with("lax.py", "")
        .with("class/minus.py", "print(-int(input()))")
        .with("class/hoard.py", "n = int(input())\nif n < 4: bytes(10**15)\nprint(n)");
    for number in 1..=5 {
        folder = folder.with(&format!("t/input{number}.txt"), number.to_string());
        folder = folder.with(&format!("t/output{number}.txt"), number.to_string());
    }
    let table =
        folder.run(&format!("grade t/ class --checker check.py --csv g.csv {QUICK}")).printed(1);
    assert_contains(&table, "tests");
    assert_contains(&folder.read("g.csv"), "class/hoard.py,python,MLE,2,5,5,");
    assert_contains(&folder.read("g.csv"), "class/minus.py,python,AC,5,5,5,");
    folder
        .run("judge t/ class/minus.py --checker lax.py")
        .refused("rejected no empty or garbled output");
}
