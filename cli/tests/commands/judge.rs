//! Verdicts and counterexamples.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::{Folder, Run, assert_contains, pipe, run};

/// `tests/programs/subject.rs`, built once and quoted for a command line.
pub(crate) static SUBJECT: LazyLock<String> = LazyLock::new(|| {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/subject.rs");
    // Built aside and renamed, because another test process may be running the last build.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (built, subject) =
        (folder.path().join("subject"), concat!(env!("CARGO_TARGET_TMPDIR"), "/subject"));
    let status =
        Command::new("rustc").args(["-O", "--edition=2024", source, "-o"]).arg(&built).status();
    assert!(status.unwrap().success());
    std::fs::rename(built, subject).unwrap();
    shlex::try_quote(subject).unwrap().into_owned()
});

pub(crate) fn arguments(problem: &str, mode: &str, flags: &str) -> String {
    format!("judge {problem} {flags} -- {} {problem} {mode}", *SUBJECT)
}

pub(crate) fn judge(problem: &str, mode: &str, flags: &str) -> Run {
    run(&arguments(problem, mode, flags))
}

/// The JSON report, which must have this verdict.
#[track_caller]
pub(crate) fn verdict(expected: &str, problem: &str, mode: &str, flags: &str) -> Value {
    let report = judge(problem, mode, &format!("--json {flags}")).json((expected != "AC").into());
    assert_eq!(report["verdict"], expected, "{problem} {mode}");
    report
}

fn assert_caught_by_default(fault: &faults::Fault) {
    let report = judge(fault.problem, fault.name, "--json").json(1);
    let (verdict, found) = (report["verdict"].as_str().unwrap(), &report["counterexample"]);
    assert!(["WA", "RE"].contains(&verdict), "{}: {verdict}", fault.name);
    let input = found["input"].as_str().unwrap();
    // Large ones shrink against the clock, so only their first step is certain.
    assert!(input.len() <= fault.shrinks_to || fault.shrinks_to > 8000, "{}:\n{input}", fault.name);
    pipe(input, &format!("validate {}", fault.problem)).printed(0);
    assert_eq!(found["expected"], pipe(input, &format!("solve {}", fault.problem)).printed(0));
    assert_ne!(found["expected"], found["actual"]);
}

fn is_small(fault: &&faults::Fault) -> bool {
    fault.shrinks_to < 100
}

#[test]
fn the_default_run_catches_and_shrinks_every_small_planted_fault() {
    faults::FAULTS.iter().filter(is_small).for_each(assert_caught_by_default);
}

#[test]
#[ignore = "each needs the whole default run, then a long shrink"]
fn the_default_run_catches_and_shrinks_every_large_planted_fault() {
    faults::FAULTS.iter().filter(|fault| !is_small(fault)).for_each(assert_caught_by_default);
}

#[test]
fn a_correct_program_is_accepted_however_it_ends_its_lines() {
    for problem in ["mecho", "tornado", "bomberman"] {
        let report = verdict("AC", problem, "untidy", "--cases 100 --seed 4 --time-limit 30");
        assert!(report["counterexample"].is_null() && report["cases"].as_u64() > Some(100));
        assert_eq!(report["seed"], 4);
    }
    let text = judge("bomberman", "none", "--cases 0").printed(0);
    for part in ["AC", "slowest", "s of 2 s", "MB of 512 MB"] {
        assert_contains(&text, part);
    }
}

#[test]
fn a_wrong_answer_shows_the_difference_and_a_trace_command_that_works() {
    let text = judge("bomberman", "plain-mod-4", "").printed(1);
    assert_contains(&text, "input (9 bytes)\n1 2 5\n");
    assert_contains(&text, "expected (confirmed by simulation)\nOO\n");
    assert_contains(&text, "^ line 1, column ");
    let (input, command) =
        text.split_once("printf '").unwrap().1.split_once("' | gridjudge ").unwrap();
    assert_contains(&pipe(input.replace(r"\n", "\n"), command).printed(0), "second 5");
}

#[test]
fn the_result_does_not_depend_on_the_number_of_jobs() {
    let report = |jobs| judge("mecho", "bear-crosses-hives", &format!("--jobs {jobs}")).printed(1);
    assert_eq!(report(1), report(5));
}

#[test]
fn a_crash_is_shrunk_and_shows_its_status_and_standard_error() {
    let text = judge("bomberman", "exit-3-on-a-bomb", "").printed(1);
    for part in
        ["RE  ended with status 3", "input (8 bytes)\n1 1 1\nO\n", "standard error\na bomb!\n"]
    {
        assert_contains(&text, part);
    }
}

#[test]
fn a_slow_program_gets_a_command_and_not_a_screenful() {
    let text = judge("mecho", "pass-for-each-hive", "--cases 0").printed(1);
    assert!(text.starts_with("TLE") && text.len() < 500, "{text}");
    let command = text.lines().find_map(|line| line.strip_prefix("gridjudge ")).unwrap();
    assert_contains(&text, &format!("({} bytes, too large", run(command).printed(0).len()));
    verdict("TLE", "bomberman", "every-second", "--time-limit 0.3");
}

#[test]
fn saving_never_overwrites_and_makes_tests_that_can_be_read_back() {
    let folder = Folder::new().with("kept/bomberman-wa-1.out", "mine");
    for _ in 0..2 {
        folder.run(&arguments("bomberman", "plain-mod-4", "--save kept")).printed(1);
    }
    assert_eq!(folder.read("kept/bomberman-wa-1.out"), "mine");
    assert_eq!(folder.read("kept/bomberman-wa-3.out"), "OO\n");
    assert_contains(
        &folder.run("check bomberman --cases 0 --tests kept").printed(0),
        "(2 from --tests)",
    );
}

#[test]
fn a_counterexample_that_cannot_be_saved_is_still_printed() {
    let run =
        Folder::new().with("file", "").run(&arguments("bomberman", "plain-mod-4", "--save file"));
    assert_eq!(run.status, 2);
    assert_contains(&run.stdout, "1 2 5");
    assert_contains(&run.stderr, "cannot save");
}

#[test]
fn a_users_tests_reach_the_program_clean_and_a_wrong_one_is_refused() {
    let folder = Folder::new().with("t/a.in", "\u{feff}1 2 5 \r\no .").with("t/a.out", "OO");
    let cases = |flags| {
        folder.run(&arguments("bomberman", "none", flags)).json(0)["cases"].as_u64().unwrap()
    };
    assert_eq!(cases("--json --cases 0 --tests t"), cases("--json --cases 0") + 1);
    let folder = folder.with("t/a.out", "O.");
    folder.run(&arguments("bomberman", "none", "--tests t")).refused("not the right answer");
}
