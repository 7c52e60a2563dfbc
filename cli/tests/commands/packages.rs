//! Packages in Kattis's format.

use crate::judge::{QUICK, notes};
use crate::{Folder, assert_contains};

const NEW: &str = "problem_format_version: 2025-09\n";
const SUM: &str = "input()\nprint(sum(map(int, input().split())))";
const VALIDATOR: &str = "import re, sys\ntext = sys.stdin.read()\n\
    assert re.fullmatch(r'[1-9]\\d*\\n[1-9]\\d*( [1-9]\\d*)*\\n', text)\n\
    n, *values = map(int, text.split())\nassert n == len(values) and max(values) <= int(sys.argv[1])\nsys.exit(42)";

fn package(config: &str, input: &str, answer: &str) -> Folder {
    Folder::new()
        .with("p/problem.yaml", config)
        .with("p/data/secret/1.in", input)
        .with("p/data/secret/1.ans", answer)
}

#[test]
fn the_default_validator_follows_its_flags_in_every_version() {
    let old = |flags: &str| (format!("validator_flags: {flags}"), "testdata.yaml", String::new());
    let draft = |flags: &str| {
        (
            "problem_format_version: 2023-07-draft".into(),
            "testdata.yaml",
            format!("output_validator_flags: {flags}"),
        )
    };
    let new = |flags: &str| {
        (NEW.into(), "secret/test_group.yaml", format!("output_validator_args: [{flags}]"))
    };
    for ((config, file, settings), output, status) in [
        (old(""), " yes\n\n100", 0),
        (old(""), "YES 100.0", 1),
        (old("case_sensitive"), "yes 100", 1),
        (old("space_change_sensitive"), "YES\n100", 1),
        (old("space_change_sensitive"), "yes 100\n", 0),
        (old("space_change_sensitive"), "yes 100", 1),
        (draft("float_relative_tolerance 0.1"), "YES 109", 0),
        (draft("float_absolute_tolerance 0.1"), "YES 109", 1),
        (new("float_tolerance, 1e-2"), "YES 1.005e2", 0),
        (new("case_sensitive, float_tolerance, '1E-2'"), "yes 100", 1),
    ] {
        let folder =
            package(&config, output, "YES 100\n").with(&format!("p/data/{file}"), &settings);
        assert_eq!(folder.run("judge ./p -- cat").status, status, "{config} {settings}: {output}");
    }
}

#[test]
fn each_test_has_the_flags_of_its_own_group_or_file() {
    let folder =
        package(NEW, "a", "A").with("p/data/sample/1.in", "b").with("p/data/sample/1.ans", "b");
    let folder =
        folder.with("p/data/sample/test_group.yaml", "output_validator_args: [case_sensitive]");
    folder.run("judge ./p -- cat").printed(0);
    folder.run("judge ./p -- tr b B").printed(1);
    folder.run("judge ./p --ignore-case -- cat").refused("has its own rule");
    let folder = folder.with("p/data/secret/1.yaml", "output_validator_args: [case_sensitive]");
    assert_contains(
        &folder.run("judge ./p -- cat").printed(1),
        "test 2 of 2, ./p/data/secret/1.in",
    );
}

#[test]
fn a_test_that_the_user_adds_has_the_packages_tolerance() {
    let folder = package("validator_flags: float_tolerance 0.1", "1", "1");
    folder
        .with("more/1.in", "1.05")
        .with("more/1.out", "1")
        .run("judge ./p --tests more -- cat")
        .printed(0);
}

#[test]
#[ignore = "needs python3"]
fn check_validates_the_stored_bytes_with_the_flags_of_their_own_group() {
    let check = |input: &str, most: u32| {
        let folder = package(NEW, input, "7\n")
            .with("p/data/secret/test_group.yaml", format!("input_validator_args: ['{most}']"))
            .with("p/data/sample/1.in", "1\n7\n")
            .with("p/data/sample/1.ans", "7\n")
            .with("p/data/sample/test_group.yaml", "input_validator_args: ['9']")
            .with(
                "p/input_validators/a.py",
                VALIDATOR.replace("stdin.read()", "stdin.buffer.read().decode()"),
            )
            .with("p/submissions/accepted/a.py", SUM);
        folder.run("check ./p").status
    };
    assert_eq!([check("1\n7\n", 9), check("1\n7\n", 5)], [0, 1]);
    assert_eq!(["1\r\n7\r\n", "\u{feff}1\n7\n", "1\n7"].map(|input| check(input, 9)), [1; 3]);
}

#[test]
fn limits_come_from_the_package_with_no_allowance() {
    let limits = |folder: Folder| {
        let report = folder.run_plain("judge ./p --language java --json -- cat").json(0);
        (
            report["time_limit_seconds"].as_f64().unwrap(),
            report["memory_limit_mb"].as_f64().unwrap(),
        )
    };
    assert_eq!(
        limits(package(&format!("{NEW}limits: {{time_limit: 700.5, memory: 300}}"), "", "")),
        (700.5, 300.0)
    );
    assert_eq!(limits(package("", "", "").with("p/.timelimit", "800\r\n")), (800.0, 2048.0));
    assert_eq!(
        limits(package("", "", "").with("p/domjudge-problem.ini", "timelimit = '900'")),
        (900.0, 2048.0)
    );
    package("", "", "").run_plain("judge ./p -- cat").refused("add --time-limit");
}

#[test]
fn what_would_change_a_verdict_and_is_not_supported_is_refused_in_one_line() {
    for (config, file, text, words) in [
        ("validation: custom score", "a", "", "only a problem of the type scoring"),
        ("type: [pass-fail, multi-pass]", "a", "", "several passes is not supported"),
        ("type: submit-answer", "a", "", "'submit-answer' is not supported"),
        ("problem_format_version: 2031-01", "a", "", "version 2031-01"),
        ("limits: {memory: 0}", "a", "", "each limit must be"),
        ("validation: custom", "a", "", "needs an output validator"),
        ("validator_flags: float_tolerance", "a", "", "float_tolerance needs a number"),
        ("validator_flags: sorted", "a", "", "no flag 'sorted'"),
        ("", "include/cpp/a.h", "", "added to each submission"),
        ("", "data/secret/2.in", "", "2.in has no .ans file"),
        (
            "",
            "data/testdata.yaml",
            "grader_flags: accept_if_any_accepted",
            "let a wrong answer pass",
        ),
        (NEW, "data/secret/1.yaml", "args: [5]", "arguments for the program"),
        (NEW, "data/secret/1.files/a", "", "files of its own"),
        (NEW, "output_validator/run", "", "a build or run script"),
    ] {
        let run = package(config, "", "").with(&format!("p/{file}"), text).run("judge ./p -- cat");
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
        run.refused(words);
    }
}

fn sums() -> Folder {
    let values: Vec<String> = (1..=600).map(|value| value.to_string()).collect();
    package("", &format!("600\n{}\n", values.join(" ")), "180300\n")
        .with("p/data/testdata.yaml", "input_validator_flags: '1000'")
        .with("p/data/sample/1.in", "2\n1 2\n")
        .with("p/data/sample/1.ans", "3\n")
        .with("p/input_validators/valid.py", VALIDATOR)
        .with("p/submissions/accepted/sum.py", SUM)
        .with("my.py", "input()\nprint(sum(int(word) % 256 for word in input().split()))")
}

#[test]
#[ignore = "needs python3"]
fn a_failing_test_is_shrunk_only_if_every_input_validator_runs() {
    let folder = sums();
    let found = &folder.run("judge ./p my.py --json").json(1)["counterexample"];
    assert_eq!(
        (&found["input"], &found["origin"]),
        (&"1\n256\n".into(), &"./p/data/secret/1.in".into())
    );

    // The official answer overrules a reference.
    let folder = folder.with("p/submissions/accepted/sum.py", "print(7)");
    assert_eq!(
        folder.run("judge ./p my.py --json").json(1)["counterexample"]["expected"],
        "180300\n"
    );

    let report =
        sums().with("p/input_validators/more.viva", "").run("judge ./p my.py --json").json(1);
    assert_eq!(report["counterexample"]["expected"], "180300\n");
    assert_contains(&notes(&report, "shrinking"), "input_validators/more.viva cannot be run");
}

#[test]
#[ignore = "needs python3"]
fn a_time_limit_that_is_not_stated_follows_from_the_accepted_solutions() {
    let folder = sums().with("p/problem.yaml", "limits: {time_multiplier: 1000}");
    let folder =
        folder.with("p/submissions/accepted/slow.py", format!("import time\ntime.sleep(1)\n{SUM}"));
    let report = folder.run_plain("judge ./p p/submissions/accepted/sum.py --json").json(0);
    assert!(report["time_limit_seconds"].as_f64().unwrap() > 500.0, "{report}");
    assert_contains(&notes(&report, "coverage"), "The package states no time limit");
}

#[test]
#[ignore = "needs python3"]
fn a_custom_validator_decides_and_its_own_failure_is_no_verdict() {
    let validator = "import sys\nword = input()\nif word == 'crash': sys.exit(0)\n\
        open(sys.argv[3] + 'judgemessage.txt', 'w').write('too long')\nsys.exit(42 if len(word) <= int(sys.argv[4]) else 43)";
    let folder = package("validation: custom\nvalidator_flags: '3'", "", "not an output");
    let folder = folder.with("p/output_validators/v/v.py", validator);
    folder.run("judge ./p -- echo abc").printed(0);
    assert_eq!(
        notes(&folder.run(&format!("judge ./p --json {QUICK} -- echo abcd")).json(1), "checker"),
        "too long\n"
    );
    folder.run("judge ./p -- echo crash").refused("v.py ended with status 0");
}

#[test]
#[ignore = "needs python3"]
fn check_holds_each_submission_to_its_folder() {
    let folder = sums()
        .with("p/.timelimit", "600")
        .with("p/submissions/accepted/a.hs", "")
        .with("p/submissions/wrong_answer/zero.py", "print(0)")
        .with("p/submissions/run_time_error/crash/main.py", "import part")
        .with("p/submissions/run_time_error/crash/part.py", "1 / 0")
        .with("p/submissions/run_time_error/late.py", "assert input() == '2'");
    let text = folder.run("check ./p").printed(0);
    assert_contains(&text, "late.py: it gets WA on ./p/data/sample/1.in, and RE on a later test");
    assert_contains(&text, "skipped  submissions/accepted/a.hs: its language is not supported");
    assert_contains(
        &text,
        "ok       submissions/run_time_error/crash: it gets RE on ./p/data/sample/1.in",
    );

    let folder = folder
        .with("p/submissions/wrong_answer/zero.py", SUM)
        .with("p/submissions/accepted/z.py", "");
    let text = folder.with("p/data/sample/1.in", "2\n1  2\n").run("check ./p").printed(1);
    assert_contains(&text, "failed   cases: ./p/data/sample/1.in: the validator");
    assert_contains(&text, "zero.py: it passes all 2 cases, and should get WA");
    assert_contains(&text, "z.py: it gets WA on ./p/data/sample/1.in, and should be accepted");
}

#[test]
#[ignore = "needs python3, and checktestdata in the folder that CHECKTESTDATA names"]
fn a_checktestdata_validator_decides_what_shrinking_may_make() {
    let folder = package("limits: {time_limit: 600}", "777\n", "777\n")
        .with("p/input_validators/a.ctd", "INT(770, 999) NEWLINE")
        .with("p/submissions/accepted/a.py", "print(input())")
        .with("my.py", "print(0)");
    let run = |arguments: &str| {
        let path = ["PATH", "CHECKTESTDATA"].map(|name| std::env::var(name).unwrap()).join(":");
        crate::Run::from(folder.command(arguments).env("PATH", path).output().unwrap())
    };
    assert_eq!(
        run("judge ./p my.py --json --explain-seconds 0.01").json(1)["counterexample"]["input"],
        "770\n"
    );
    std::fs::write(folder.path("p/input_validators/a.ctd"), "INT(1, 9) NEWLINE").unwrap();
    assert_contains(&run("check ./p").printed(1), "a.ctd refused the input");
}
