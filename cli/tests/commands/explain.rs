//! The notes that say why a program fails.

use crate::judge::{QUICK, judge, notes, verdict};
use crate::{Folder, assert_contains};

#[test]
fn everyday_slips_get_a_hint_and_no_offer_of_a_trace() {
    for (problem, mode, hint) in [
        ("mecho", "ignore-input", "It never read standard input"),
        ("tornado", "exit-1", "The output is right, but the program then ends with status 1"),
        ("tornado", "prompt", "The right answer is there, among other output"),
        ("bomberman", "zero-for-o", "It prints the digit 0"),
    ] {
        let text = judge(problem, mode, "").printed(1);
        assert_contains(&text, &format!("hint: {hint}"));
        assert!(!text.contains("See why"), "{text}");
    }
}

#[test]
fn a_crash_before_reading_gets_no_hint_about_input_and_output_path_gets_its_own() {
    assert_eq!(notes(&verdict("RE", "tornado", "abort", QUICK), "hint"), "");
    assert_contains(&notes(&verdict("RE", "tornado", "output-path", QUICK), "hint"), "OUTPUT_PATH");
}

#[test]
#[ignore = "needs gcc"]
fn an_input_file_and_an_unset_variable_are_named_only_with_evidence() {
    let opens = r#"int main() { int n; fscanf(fopen("input.txt", "r"), "%d", &n); }"#;
    let hint =
        |source: &str| notes(&judge_c("a.c", &format!("#include <stdio.h>\n{source}"), 1), "hint");
    assert_contains(&hint(opens), "but it reads input.txt");
    assert_eq!(hint(&opens.replace("int n;", "int n; *(volatile int *)0 = 1;")), "");

    let source = "#include <stdio.h>\nvolatile int sink;\nint main() { int n, found; scanf(\"%d\", &n);\n\
        switch (n % 2) { case 0: found = -1; break; case CASE: found = -2; }\n\
        sink = found; printf(\"%d\", sink - 7); }";
    let warning = |case| notes(&judge_c("a.c", &source.replace("CASE", case), 1), "warning");
    assert_eq!(warning("1"), "");
    assert_contains(&warning("-1"), "changes with what unset variables hold");
}

#[test]
#[ignore = "each explanation takes hundreds of runs"]
fn a_known_mistake_is_named_and_a_condition_is_exact() {
    for (problem, mode, mistake, condition) in [
        ("mecho", "bees-cross-home", Some("like a solution whose bees pass through D."), None),
        ("mecho", "zero-for-no-escape", Some("prints 0 where"), Some("when the answer = -1:")),
        ("bomberman", "plain-mod-4", Some("reduces N mod 4"), Some("N mod 4 = 1 and N ≥ 5:")),
        ("bomberman", "from-65-columns", None, Some("came when C ≥ 65:")),
        ("bomberman", "from-second-301", None, Some("came when N ≥ 301:")),
        ("bomberman", "unlisted", None, Some("came when C ≥ 2:")),
    ] {
        let report = verdict("WA", problem, mode, "");
        for (kind, part) in
            [("mistake", mistake), ("condition", condition), ("hint", None), ("cut-short", None)]
        {
            match part {
                Some(part) => assert_contains(&notes(&report, kind), part),
                None => assert_eq!(notes(&report, kind), "", "{mode}"),
            }
        }
    }
    let report = verdict("RE", "mecho", "8-bit-speed", "");
    assert_contains(&notes(&report, "condition"), "came when S ≥ 256:");
    assert_contains(&notes(&report, "condition"), " bytes, N from 2 to ");
    let report =
        verdict("TLE", "bomberman", "every-second", "--time-limit 0.2 --shrink-seconds 10");
    assert_contains(&notes(&report, "condition"), "Its time grows with N");
}

#[test]
fn a_single_number_gets_no_column_marker() {
    let text = judge("tornado", "flat-alpha", "--explain-seconds 0.001").printed(1);
    assert!(text.starts_with("WA") && text.contains("actual\n") && !text.contains('^'), "{text}");
}

fn judge_c(name: &str, source: &str, status: i32) -> serde_json::Value {
    Folder::new()
        .with(name, source)
        .run(&format!("judge tornado {name} --cases 20 --json"))
        .json(status)
}

#[test]
#[ignore = "needs gcc, g++ and their sanitizers"]
fn a_sanitizer_points_at_the_line_even_after_an_ac_but_not_at_a_leak() {
    let right = gridjudge_problems::TORNADO.solution.unwrap().text;
    let with =
        |line: &str| right.replacen("std::cin >> side;", &format!("std::cin >> side; {line}"), 1);
    let line = right.lines().position(|line| line.contains("cin >> side")).unwrap() + 1;
    assert_eq!(judge_c("a.cpp", &with("new int[side];"), 0)["notes"], serde_json::json!([]));
    for (bug, cause) in [
        ("static volatile int a[499]; a[side];", "index 499 out of bounds"),
        (
            "std::vector<int> v(1); v.reserve(9); v[1] = 0;",
            "a check in the standard library failed",
        ),
    ] {
        assert_contains(
            &notes(&judge_c("a.cpp", &with(bug), 0), "sanitizer"),
            &format!("a.cpp, line {line}: {cause}"),
        );
    }
}

#[test]
#[ignore = "needs gcc and its sanitizers"]
fn warnings_that_predict_bugs_and_runaway_recursion_are_reported() {
    let source = "#include <stdio.h>\nint main() { int unused, n = 1;\nscanf(\"%d\", n); }";
    let report = judge_c("a.c", source, 1);
    assert!(notes(&report, "warning").starts_with("a.c, line 3: format"), "{report}");
    assert_eq!(notes(&report, "warning").lines().count(), 1);
    assert_contains(&notes(&report, "sanitizer"), "a.c, line 3: a write");

    let source = "int f(int n) { volatile int a[9] = {n}; return f(a[0]) + a[1]; } int main() { return f(1); }";
    assert_contains(&notes(&judge_c("a.c", source, 1), "hint"), "The stack overflowed");
}
