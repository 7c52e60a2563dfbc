//! Problem folders. The problem is to double a number from 1 to 999.

use serde_json::json;

use crate::judge::{QUICK, notes};
use crate::{Folder, Run, assert_contains};

const PROBLEM: &str = "clone/testcase/boj/1000";
/// It stands in for the real one, which is not ours to copy.
const HEADER: &str =
    "#include <cstdio>\nstatic_assert(__cplusplus > 201703L);\nconst int MOST = 999;";
const VALIDATOR: &str = r#"#include "testlib.h"
int main() { int n; return scanf("%d", &n) != 1 || n < 1 || n > MOST || getchar() != '\n' || getchar() != EOF; }"#;
const RIGHT: &str =
    "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";

fn problem(files: &[(&str, &str)]) -> Folder {
    let add = |folder: Folder, (name, text): &(&str, &str)| {
        folder.with(&format!("{PROBLEM}/{name}"), text)
    };
    files.iter().fold(Folder::new(), add)
}

fn whole() -> Folder {
    let folder = problem(&[
        (
            "metadata.yaml",
            "\u{feff}title: 2048\r\ntimeLimitMs: 1500\r\nmemoryLimitMb: 64\r\ncodes:\r\n  correct_z.cpp: cpp14\r\n",
        ),
        ("correct_a.py", "print(2 * int(input()))"),
        ("correct_z.cpp", RIGHT),
        ("generator_1.py", "import sys\nprint(int(sys.argv[1]) % 50 * 7 + 1)"),
        ("singlegen_most.py", "print(999)"),
        ("singlegen_most.py.out", "1998"),
        ("sample_1.in", "5 \r\n"),
        ("sample_1.out", "10\r\n"),
        ("testcase_2.txt", "6\n"),
        ("rejected_byte.py", "print(2 * int(input()) % 256)"),
        ("validator.cpp", VALIDATOR),
    ]);
    folder.with("clone/third_party/testlib/testlib.h", HEADER)
}

#[test]
fn a_folder_that_cannot_be_used_gets_a_clear_error() {
    for (files, words) in [
        (&[("generator.py", "")][..], "has no reference"),
        (&[("sample.in", "1")], "has no input with an answer"),
        (&[("correct.cs", "")], "only a C# reference"),
        (&[("metadata.yaml", "title: a\ntimeLimitMs: [")], "metadata.yaml: "),
        (&[("metadata.yaml", "title: a\ntimeLimitMs: soon")], "line 2"),
        (
            &[("metadata.yaml", "codes: {correct.py: cobol}"), ("correct.py", "")],
            "'cobol' of correct.py",
        ),
    ] {
        problem(files).run("judge 1000 --problems clone -- true").refused(words);
    }
    let folder = problem(&[("metadata.yaml", "")]);
    folder.run("judge 1000 -- true").refused("add --problems");
    folder.run("judge 1001 --problems clone -- true").refused("no folder clone/testcase/boj/1001");
    folder.run("trace boj/1000 --problems clone").refused("trace takes only a built-in problem");
    folder.run(&format!("export {PROBLEM} out")).refused("has no reference");
    let folder = folder.with("clone/testcase/boj/16919/a", "").with("16919/a", "");
    assert_eq!(folder.pipe("1 1 1\nO", "solve 16919 --problems clone").printed(0), "O\n");
}

#[test]
fn an_output_only_problem_has_one_empty_case() {
    let reference = "fn main() { print!(\"woof\") }";
    let folder = problem(&[("metadata.yaml", "outputOnly: true"), ("correct.rs", reference)]);
    let judge = |word| {
        let mut judge = folder.command(&format!("judge 1000 --json -- echo {word}"));
        Run::from(judge.env("GRIDJUDGE_PROBLEMS", "clone").output().unwrap())
    };
    assert_eq!(judge("woof").json(0)["cases"], 1);
    assert_eq!(judge("meow").json(1)["counterexample"]["expected"], "woof");
    let text = folder.run(&format!("judge {PROBLEM} -- echo woof")).printed(0);
    assert!(text.contains("of 512 MB") && !text.contains(" 0.0 MB"), "{text}");
    assert_eq!(folder.run(&format!("solve {PROBLEM}")).printed(0), "woof\n");
}

#[test]
#[ignore = "needs g++ and python3"]
fn every_command_follows_the_format() {
    let folder = whole().with("class/short.py", "n = int(input())\nassert n < 999\nprint(2 * n)");
    let folder = folder.with("broken.c", "}").with("broken.py", "}");
    let judge = |arguments: &str| folder.run(&format!("judge {PROBLEM} --json {arguments}"));
    let report = judge(&format!("{PROBLEM}/correct_z.cpp --cases 10")).json(0);
    assert_eq!((&report["language"], &report["cases"]), (&json!("c++14"), &json!(13)));
    assert_eq!(folder.limits(PROBLEM, "broken.c"), (1.5, 64.0));
    assert_eq!(folder.limits(PROBLEM, "broken.py"), (6.5, 160.0));
    assert_contains(
        &notes(&report, "coverage"),
        "2 fixed cases, 10 different inputs from 1 generator, and 1 large",
    );

    let report = judge(&format!("{PROBLEM}/rejected_byte.py")).json(1);
    let found = &report["counterexample"];
    assert_eq!(
        (&found["input"], &found["confirmed_by"]),
        (&json!("128\n"), &json!("correct_a.py"))
    );

    let report = judge(&format!("class/short.py --cases 2 {QUICK}")).json(1);
    let command = report["counterexample"]["origin"].as_str().unwrap().strip_prefix("gridjudge ");
    assert_eq!((&report["verdict"], &report["cases"]), (&json!("RE"), &json!(5)));
    assert_eq!(folder.run(command.unwrap()).printed(0), "999\n");

    assert_eq!(folder.run(&format!("gen {PROBLEM} --seed 3")).printed(0), "22\n");
    assert_eq!(folder.pipe("21\r\n\r\n", &format!("solve {PROBLEM}")).printed(0), "42\n");
    folder.pipe("0\n", &format!("solve {PROBLEM}")).refused("refused the input");
    assert_contains(&folder.pipe("1000\n", &format!("validate {PROBLEM}")).printed(1), "illegal");
    let grade = format!("grade {PROBLEM} {PROBLEM}/rejected_byte.py --cases 21 --json {QUICK}");
    assert_eq!(
        folder.run(&grade).json(1)["results"][0]["small"],
        json!({"passed": 21, "run": 23, "total": 23})
    );
}

#[test]
#[ignore = "needs g++ and python3"]
fn a_fault_in_the_folder_is_found_by_check_and_blames_no_program() {
    let folder = whole();
    let check = format!("check {PROBLEM} --cases 5");
    assert_contains(&folder.run(&check).printed(0), "rejected_byte.py: it gets WA on ");
    for (name, text, words) in [
        (
            "rejected_right.py",
            "print(2 * int(input()))",
            "rejected_right.py: it passes all 8 cases",
        ),
        ("testcase_3.in", "1000\n", "refused the input"),
        ("sample_1.out", "11\n", "sample_1.out: line 1, column 2: this is not the right answer"),
        ("correct_b.py", "print(int(input()) ** 2)", "correct_b.py: it gets WA"),
    ] {
        let path = folder.path(PROBLEM).join(name);
        std::fs::write(&path, text).unwrap();
        assert_contains(&folder.run(&check).printed(1), words);
        std::fs::remove_file(path).unwrap();
    }

    let folder = folder.with(&format!("{PROBLEM}/correct_a.py"), "print(0)");
    let judge = format!("judge {PROBLEM} {PROBLEM}/rejected_byte.py {QUICK}");
    folder.run(&judge).refused("the references correct_z.cpp and correct_a.py disagree");
    std::fs::remove_file(folder.path("clone/third_party/testlib/testlib.h")).unwrap();
    folder.run(&judge).refused("needs testlib.h; put that beside it");
}

#[test]
#[ignore = "needs g++ and python3"]
fn a_seed_on_which_a_folders_generator_slips_is_a_counted_skip() {
    let generator = format!("{PROBLEM}/generator_1.py");
    let slips = "import sys\nseed = int(sys.argv[1])\nassert seed != 7\nprint(seed)";
    let folder = whole().with(&generator, slips).with("zero.py", "print(2 * int(input()) or 1)");
    let judge = format!("judge {PROBLEM} zero.py --cases 20 {QUICK}");
    let report = folder.run(&format!("{judge} --json")).json(0);
    assert_eq!(report["skipped"], 2);
    assert_contains(&notes(&report, "cut-short"), "2 seeds had to be skipped");
    assert_contains(
        &folder.run(&format!("check {PROBLEM} --cases 5")).printed(1),
        "--seed 0: the validator",
    );

    let folder = folder.with(&generator, "import sys\nprint(int(sys.argv[1]) + 995)");
    folder.run(&judge).refused("refused the input");
}

#[test]
#[ignore = "needs python3, and waits out a reference's ten seconds"]
fn a_slow_reference_is_a_counted_skip_in_a_folder_and_an_error_in_stress() {
    let folder = problem(&[
        ("correct_a.c", "honey"),
        ("correct_b.py", "import time\nn = int(input())\ntime.sleep(999 * (n == 1))\nprint(2 * n)"),
        ("generator.py", "import sys\nprint(sys.argv[1])"),
    ]);
    let folder = folder.with("my.py", "print(2 * int(input()))");
    std::thread::scope(|scope| {
        let stress =
            format!("stress my.py --against {PROBLEM}/correct_b.py --gen {PROBLEM}/generator.py");
        let folder = &folder;
        scope.spawn(move || folder.run_plain(&stress).refused("correct_b.py took over 10 s"));
        let report = folder.run_plain(&format!("judge {PROBLEM} my.py --cases 4 --json")).json(0);
        assert_eq!(report["skipped"], 1);
        assert_contains(&notes(&report, "coverage"), "No large case was tried");
    });
}

#[test]
#[ignore = "needs python3"]
fn tests_work_on_a_folder_as_on_a_built_in_problem() {
    let folder = problem(&[("correct.py", "print(2 * int(input()))")]);
    let folder = folder.with("t/a.in", "\u{feff}21\r\n").with("t/a.out", "\r\n 042 \r\n");
    assert_contains(
        &folder.run(&format!("check {PROBLEM} --tests t")).printed(0),
        "1 case (1 from --tests)",
    );
    let judge = format!("judge {PROBLEM} --tests t -- echo 42");
    assert_contains(&folder.run(&judge).printed(0), "1 from --tests");
    folder
        .with("t/a.out", "\n4 2")
        .run(&judge)
        .refused("t/a.out: line 2, column 1: this is not the right answer");
}

#[test]
#[ignore = "needs python3"]
fn cases_are_made_once_until_a_program_of_the_folder_changes() {
    let folder = Folder::new().with("runs", "").with("my.py", "print(input())");
    let counted = |code: &str| format!("open({:?}, 'a').write('.')\n{code}", folder.path("runs"));
    let (generator, reference) =
        (counted("import sys\nprint(sys.argv[1])"), counted("print(input())"));
    let folder = folder.with("p/generator_1.py", generator).with("p/correct_1.py", reference);
    let judge = |folder: &Folder| {
        folder.run(&format!("judge ./p my.py --cases 40 --no-sandbox {QUICK}")).status
    };
    assert_eq!(judge(&folder), 0);
    let first = folder.read("runs").len();
    assert_eq!(judge(&folder), 0);
    assert!(
        first >= 80 && folder.read("runs").len() < first + 10,
        "{first} runs, then {}",
        folder.read("runs").len()
    );
    assert_eq!(judge(&folder.with("p/correct_1.py", "print(-1)")), 1);
}

#[test]
#[ignore = "needs python3"]
fn a_compile_error_does_not_wait_for_the_folders_programs() {
    let folder =
        Folder::new().with("p/generator_1.py", "(").with("p/correct_1.py", "(").with("my.py", "(");
    assert_eq!(folder.run("judge ./p my.py --json").json(1)["verdict"], "CE");
}
