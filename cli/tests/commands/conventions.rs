//! The conventions of other judges, and helpers that cannot be trusted. The problem is to print the
//! difference of two numbers.

use serde_json::json;

use crate::judge::{QUICK, notes};
use crate::{Folder, Run, assert_contains};

const GENERATOR: &str = "import sys\nprint(int(sys.argv[1]) + 5, 2)";
const RIGHT: &str = "x, y = map(int, input().split())\nprint(x - y)";
/// It is right on the first three seeds.
const WRONG: &str = "x, y = map(int, input().split())\nprint(min(x - y, 5))";

fn folder() -> Folder {
    Folder::new().with("gen.py", GENERATOR).with("right.py", RIGHT).with("wrong.py", WRONG)
}

fn stress(folder: &Folder, arguments: &str) -> Run {
    let against = if arguments.contains("--against") { "" } else { "--against right.py" };
    let generator = if arguments.contains("--gen") { "" } else { "--gen gen.py" };
    folder.run(&format!("stress --cases 12 --json {QUICK} {against} {generator} {arguments}"))
}

#[track_caller]
fn assert_verdict(folder: &Folder, arguments: &str, verdict: &str) -> serde_json::Value {
    let report = stress(folder, arguments).json((verdict != "AC").into());
    assert_eq!(report["verdict"], verdict, "{arguments}");
    report
}

#[test]
fn blanks_and_letter_case_count_unless_a_flag_says_otherwise() {
    let judge = |filter: &str, flags: &str| {
        let command = format!("sh -c '\"$0\" solve bomberman | {filter}' {}", crate::BINARY);
        crate::run(&format!("judge bomberman --cases 0 {QUICK} {flags} -- {command}"))
    };
    let indented = judge("sed s/^/\\ /", "").printed(1);
    assert_contains(&indented, "hint: Only the blanks differ");
    assert_contains(&indented, "actual\n·");
    assert_contains(&judge("tr O o", "").printed(1), "hint: Only the letter case differs");
    judge("sed s/^/\\ /", "--compare words").printed(0);
    judge("tr O o", "--ignore-case").printed(0);
    assert_contains(&judge("sed s/$/\\ /", "--compare exact").printed(1), "·↵\n");
}

#[test]
fn a_command_gets_named_files_and_overwrites_none_of_the_users() {
    let script = format!("'{}' solve tornado sand.in > sand.out", crate::BINARY);
    let folder =
        Folder::new().with("run.sh", script).with("sand.in", "mine").with("sand.out", "too");
    let judge = |flags| folder.run(&format!("judge tornado --cases 0 {flags} -- sh run.sh"));
    judge("--io sand").printed(0);
    assert_eq!([folder.read("sand.in"), folder.read("sand.out")], ["mine", "too"]);
    judge("--io ../sand").refused("with no folder in them");
    let flood = format!("judge tornado --io a,b {QUICK} -- sh -c 'head -c 2000000 /dev/zero > b'");
    assert!(folder.run(&flood).printed(1).starts_with("OLE"));
}

#[test]
#[ignore = "needs python3"]
fn named_files_need_the_flag_and_then_work_beside_the_standard_streams() {
    let with_files = |source: &str| {
        format!(
            "import sys\nsys.stdin = open('gap.in')\nsys.stdout = open('gap.out', 'w')\n{source}"
        )
    };
    let only_reads = "import os\nprint(eval(open('gap.in').read().replace(' ', '-')) if os.path.exists('gap.in') else 0)";
    let folder = folder()
        .with("files.py", with_files(RIGHT))
        .with("files-wrong.py", with_files(WRONG))
        .with("only-reads.py", only_reads)
        .with("silent.py", "open('gap' + '.out', 'w')");
    for reference in ["files.py", "only-reads.py", "silent.py"] {
        stress(&folder, &format!("right.py --against {reference}")).refused("add --io ");
    }
    let report = assert_verdict(&folder, "files.py", "RE");
    assert_contains(&notes(&report, "hint"), "add --io gap.");
    assert_verdict(&folder, "right.py --against files.py --io gap", "AC");
    assert_verdict(&folder, "files.py --io gap.in,gap.out", "AC");
    let report = assert_verdict(&folder, "files-wrong.py --against files.py --io gap", "WA");
    assert_contains(report["counterexample"]["replay"].as_str().unwrap(), "--io=gap");
}

#[test]
#[ignore = "needs python3"]
fn each_style_of_checker_works_with_the_flag_and_is_refused_without() {
    let read = "import sys\nwords = lambda place: open(sys.argv[place]).read().split()\n";
    for (style, body, reason) in [
        ("cms", "print(1.0 if words(2) == words(3) else 0.5)", "a score of only 0.5"),
        (
            "cms",
            "words(3) or sys.exit(1)\nwords(2) or sys.exit(1)\nprint(int(words(2) == words(3)))",
            "",
        ),
        ("sinol", "print('OK' if words(2) == words(3) else 'WRONG\\ntoo small')", "too small"),
        (
            "kattis",
            "if sys.stdin.read().split() == words(2): sys.exit(42)\n\
             open(sys.argv[3] + 'judgemessage.txt', 'w').write('no luck')\nsys.exit(43)",
            "no luck",
        ),
    ] {
        let folder = folder().with("check.py", format!("{read}{body}"));
        stress(&folder, "wrong.py --checker check.py").refused("--checker-style");
        let flags = format!("--checker check.py --checker-style {style}");
        assert_verdict(&folder, &format!("right.py {flags}"), "AC");
        let report = assert_verdict(&folder, &format!("wrong.py {flags}"), "WA");
        assert!(notes(&report, "checker").contains(reason), "{report}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_helper_that_is_broken_gives_no_verdict() {
    let in_thread = |body: &str| {
        format!(
            "import sys, threading\ndef main():\n {body}\nthreading.Thread(target=main).start()"
        )
    };
    for (flags, source, words) in [
        (
            "--checker bad.py",
            "def check(output, answer): return output == answer".to_owned(),
            "rejected no empty or garbled output",
        ),
        ("--checker bad.py --checker-style cms", String::new(), "printed no score"),
        (
            "--checker bad.py",
            "exit('never')".into(),
            "rejects the answer of the reference right.py itself",
        ),
        ("--checker bad.py", in_thread("assert 0, 'lost'"), "AssertionError: lost"),
        ("--against bad.py", in_thread("print([3, 4, 5][int(input()[0]) - 5])"), "IndexError"),
        ("--gen bad.py", in_thread("print([5, 6][int(sys.argv[1])], 2)"), "IndexError"),
    ] {
        stress(&folder().with("bad.py", source), &format!("right.py {flags}")).refused(words);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_kattis_validator_needs_the_flag() {
    let folder =
        folder().with("val.py", "x, y = map(int, input().split())\nexit(42 if x > y > 0 else 43)");
    stress(&folder, "wrong.py --validator val.py").refused("--checker-style");
    let flags = "--against right.py --gen gen.py --validator val.py --checker-style kattis";
    let report = folder.run(&format!("stress wrong.py --json {flags}")).json(1);
    assert_eq!(report["counterexample"]["input"], "7 1\n");
}

#[test]
#[ignore = "needs python3 and gcc"]
fn generators_take_arguments_and_turns() {
    let in_c = r#"int main(int count, char **words) { printf("%s %s\n", words[1], words[2]); }"#;
    let folder =
        folder().with("echo.py", "import sys\nprint(*sys.argv[1:])").with("my gen.c", in_c);
    for (generators, input, replay) in [
        ("--gen 'echo.py 9'", "9 0\n", "--seed 0 --cases 1"),
        ("--gen 'echo.py 1 {seed}' --gen 'echo.py 1{seed} 7'", "13 7\n", "--seed 3 --cases 2"),
        (r#"--gen "'my gen.c' {seed} 1""#, "7 1\n", "--seed 7 --cases 1"),
    ] {
        let report = assert_verdict(&folder, &format!("wrong.py {generators}"), "WA");
        let found = &report["counterexample"];
        assert_eq!(found["input"], json!(input));
        assert_contains(found["replay"].as_str().unwrap(), replay);
    }
}

#[test]
#[ignore = "needs python3 and g++"]
fn a_folders_checker_gets_trimmed_text_and_a_limit_of_0_is_the_default() {
    let checker = r#"#include <fstream>
        #include <string>
        std::string text(char *name) { std::string all; std::ifstream file(name); getline(file, all, '$'); return all; }
        int main(int, char **files) { return text(files[2]) != text(files[3]) || text(files[2]).back() < '!'; }"#;
    let folder = Folder::new()
        .with("p/metadata.yaml", "timeLimitMs: 0")
        .with("p/generator.py", GENERATOR)
        .with("p/correct.py", RIGHT)
        .with("p/checker.cpp", checker)
        .with("broken.c", "}")
        .with("spaced.py", RIGHT.replace("x - y", "x - y, '\\n'"));
    folder.run("judge ./p spaced.py --cases 3").printed(0);
    assert_eq!(folder.limits("./p", "broken.c"), (2.0, 512.0));
    folder.run("judge ./p spaced.py --compare words").refused("has a checker");
}
