//! Verdicts and counterexamples.

use std::process::Command;
use std::sync::LazyLock;

use gridjudge_problems::PROBLEMS;
use serde_json::Value;

use crate::{Folder, Run, assert_contains, pipe, problems, run};

/// `tests/programs/subject.rs`, built if it is stale and quoted for a command line.
pub(crate) static SUBJECT: LazyLock<String> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--workspace", "--example=subject", "--message-format=json"]);
    let output = cargo.args((!cfg!(debug_assertions)).then_some("--release")).output().unwrap();
    let messages = String::from_utf8(output.stdout).unwrap();
    let mut messages = messages.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let subject = messages.find_map(|message| message["executable"].as_str().map(String::from));
    shlex::try_quote(&subject.expect("the subject builds")).unwrap().into_owned()
});

/// Saves the seconds that go into notes, in a test that reads none.
const NO_NOTES: &str = "--explain-seconds 0.001";
/// And those of shrinking.
pub(crate) const QUICK: &str = "--explain-seconds 0.001 --shrink-seconds 0.001";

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

/// The texts of a report's notes of one kind.
pub(crate) fn notes(report: &Value, kind: &str) -> String {
    let notes = report["notes"].as_array().unwrap().iter().filter(|note| note["kind"] == kind);
    notes.map(|note| format!("{}\n", note["text"].as_str().unwrap())).collect()
}

#[test]
#[ignore = "some need the whole default run, then a long shrink"]
fn the_default_run_catches_every_known_mistake_and_gives_none_another_name() {
    let mut named = 0;
    for (problem, mistake) in PROBLEMS
        .iter()
        .flat_map(|problem| problem.mistakes.iter().map(|mistake| (problem.name, mistake)))
    {
        let report =
            judge(problem, mistake.name, "--json --explain-seconds 5 --shrink-seconds 10").json(1);
        let (verdict, found) = (report["verdict"].as_str().unwrap(), &report["counterexample"]);
        assert!(["WA", "RE"].contains(&verdict), "{}: {verdict}", mistake.name);
        let input = found["input"].as_str().unwrap();
        pipe(input, &format!("validate {problem} --strict")).printed(0);
        assert_eq!(found["expected"], pipe(input, &format!("solve {problem}")).printed(0));
        assert_ne!(found["expected"], found["actual"]);

        let name = notes(&report, "mistake");
        println!(
            "{problem} {}: {} bytes {name:?} {:?}",
            mistake.name,
            input.len(),
            notes(&report, "condition")
        );
        assert!(name.is_empty() || name.contains(mistake.about), "{}: {name}", mistake.name);
        named += usize::from(!name.is_empty());
    }
    assert!(named >= 30, "only {named} were named");
}

#[test]
fn a_correct_program_is_accepted_however_it_ends_its_lines() {
    for problem in problems() {
        let report = verdict("AC", problem, "untidy", "--cases 100 --seed 4");
        assert_eq!(report["notes"], serde_json::json!([]));
        assert!(report["counterexample"].is_null() && report["cases"].as_u64() > Some(100));
        assert_eq!(report["seed"], 4);
    }
    let text = judge("bomberman", "one-line", "--cases 0").printed(0);
    for part in ["AC", "slowest", "s of 600 s", "MB of 512 MB"] {
        assert_contains(&text, part);
    }
    let report =
        Folder::new().run_plain(&format!("judge bomberman --json {QUICK} -- false")).json(1);
    assert_eq!(report["time_limit_seconds"], 2.0);
}

#[test]
fn a_wrong_answer_shows_the_difference_and_a_trace_command_that_works() {
    let text = judge("bomberman", "plain-mod-4", NO_NOTES).printed(1);
    assert_contains(&text, "input (9 bytes)\n1 2 5\n");
    assert_contains(&text, "expected (confirmed by the naive reference)\nOO\n");
    assert_contains(&text, "^ line 1, column ");
    let (input, command) =
        text.split_once("printf '").unwrap().1.split_once("' | gridjudge ").unwrap();
    assert_contains(&pipe(input.replace(r"\n", "\n"), command).printed(0), "second 5");
}

#[test]
fn the_result_does_not_depend_on_the_number_of_jobs() {
    let found = |jobs| {
        let report =
            verdict("WA", "mecho", "bear-crosses-hives", &format!("--jobs {jobs} {NO_NOTES}"));
        (report["cases"].clone(), report["counterexample"].clone())
    };
    assert_eq!(found(1), found(5));
}

#[test]
fn a_crash_is_shrunk_and_shows_its_status_and_standard_error() {
    let text = judge("bomberman", "exit-3-on-a-bomb", NO_NOTES).printed(1);
    for part in
        ["RE  ended with status 3", "input (8 bytes)\n1 1 1\nO\n", "standard error\na bomb!\n"]
    {
        assert_contains(&text, part);
    }
}

#[test]
fn a_large_failure_gets_a_command_and_not_a_screenful() {
    let text = judge("mecho", "crash-at-full-size", &format!("--cases 0 {QUICK}")).printed(1);
    assert!(text.starts_with("RE") && text.len() < 900, "{text}");
    let command = text.lines().find_map(|line| line.strip_prefix("gridjudge ")).unwrap();
    assert_contains(&text, &format!("({} bytes, too large", run(command).printed(0).len()));
    assert_contains(&text, "confirmed by the");
}

#[test]
fn saving_never_overwrites_and_makes_tests_that_can_be_read_back() {
    let folder = Folder::new().with("kept/bomberman-re-1.out", "mine");
    let save = || {
        folder
            .run(&arguments("bomberman", "exit-3-on-a-bomb", &format!("--save kept {NO_NOTES}")))
            .printed(1)
    };
    assert_contains(&save(), "Saved kept/bomberman-re-2.in");
    assert_contains(&save(), "Not saved again: kept/bomberman-re-2.in");
    assert_eq!(folder.read("kept/bomberman-re-1.out"), "mine");
    assert_eq!(folder.read("kept/bomberman-re-2.out"), "O\n");
    std::fs::remove_file(folder.path("kept/bomberman-re-1.out")).unwrap();
    assert_contains(
        &folder.run("check bomberman --cases 0 --tests kept").printed(0),
        "(1 from --tests)",
    );
}

#[test]
fn a_counterexample_that_cannot_be_saved_is_still_printed() {
    let run = Folder::new().with("file", "").run(&arguments("bomberman", "exit-1", "--save file"));
    assert_eq!(run.status, 2);
    assert_contains(&run.stdout, "1 1 1");
    assert_contains(&run.stderr, "cannot save");
}

#[test]
fn a_users_tests_reach_the_program_clean_and_a_wrong_one_is_refused() {
    let folder = Folder::new().with("t/a.in", "\u{feff}1 2 5 \r\no .").with("t/a.out", "OO");
    let cases = |flags| {
        folder.run(&arguments("bomberman", "none", flags)).json(0)["cases"].as_u64().unwrap()
    };
    assert_eq!(cases("--json --cases 0 --tests t"), cases("--json --cases 0") + 1);
    assert_contains(
        &folder.run(&arguments("bomberman", "none", "--cases 0 --tests t")).printed(0),
        "1 from --tests",
    );
    let folder = folder.with("t/a.out", "O.");
    folder
        .run(&arguments("bomberman", "none", "--tests t"))
        .refused("t/a.out: line 1, column 2: this is not the right answer");
}

#[test]
fn shrinking_follows_a_failure_from_one_verdict_to_another() {
    let folder = Folder::new().with("t/wide.in", format!("1 120 1\n{}\n", ".".repeat(120)));
    let report = folder
        .run(&arguments("bomberman", "crash-when-small", &format!("--json --tests t {NO_NOTES}")))
        .json(1);
    assert_eq!(report["verdict"], "RE");
    assert!(report["counterexample"]["input"].as_str().unwrap().starts_with("1 81 1\n"));
}

#[test]
fn a_run_that_is_cut_short_says_how_to_run_the_rest() {
    let report = verdict("AC", "tornado", "dawdle", "--seconds 0.01");
    assert_contains(&notes(&report, "cut-short"), "add --cases 6000");
    // Each case sleeps for longer than all that time, so a faster machine runs no more.
    assert!(report["cases"].as_u64() < Some(300));
}

#[test]
fn running_out_of_time_to_shrink_or_explain_is_said_with_the_flag() {
    let folder = Folder::new().with("t/wide.in", format!("1 120 1\n{}\n", ".".repeat(120)));
    let flags = format!("--tests t {QUICK}");
    let text = folder.run(&arguments("bomberman", "crash-when-small", &flags)).printed(1);
    assert_contains(&text, "--shrink-seconds gives it longer");
    assert_contains(&text, "cut-short: The search for a cause ran out of time");
    assert_contains(&text, "Add --explain-seconds 20");
}

#[test]
fn a_failure_that_does_not_repeat_stands_and_is_called_flaky() {
    let elsewhere = Folder::new();
    let mode = format!("fail-once '{}'", elsewhere.path("failed").display());
    let report = verdict("WA", "tornado", &mode, "--jobs 1");
    assert_contains(&notes(&report, "flaky"), "passed this input when it was run again");
}

#[test]
fn a_mode_that_the_subject_does_not_know_is_no_correct_program() {
    assert_contains(&judge("tornado", "typo", QUICK).printed(1), "there is no mode typo");
}

#[test]
fn the_limit_on_output_follows_the_length_of_the_answer() {
    let count = "fn main() { print!(\"{}\", (1..=400_000).map(|n| format!(\"{n}\\n\")).collect::<String>()) }";
    let folder =
        Folder::new().with("p/metadata.yaml", "outputOnly: true").with("p/correct.rs", count);
    for (command, status, verdict) in [("seq 400000", 0, "AC"), ("yes", 1, "OLE")] {
        let report = folder.run(&format!("judge ./p --json {QUICK} -- {command}")).json(status);
        assert_eq!(report["verdict"], verdict);
    }
}
