//! Interactive problems. The problem is to guess a number from 1 to 100 in seven tries.

use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::judge::{QUICK, notes};
use crate::{Folder, assert_contains};

/// In testlib's convention. `START` stands for a first step.
const INTERACTOR: &str = "\
import sys, time
START
secret = int(open(sys.argv[1]).read())
print(100, flush=True)
for tries in range(1, 8):
    word = sys.stdin.readline().strip()
    if not word.isdigit(): sys.exit('not a number')
    print('<=>'[(secret >= int(word)) + (secret > int(word))], flush=True)
    if int(word) == secret:
        open(sys.argv[2], 'w').write(str(tries))
        sys.exit(0)
sys.exit('too many tries')";
const RIGHT: &str = "\
low, high = 1, int(input())
while True:
    print(guess := (low + high) // 2)
    reply = input()
    if reply == '=': break
    low, high = (low, guess - 1) if reply == '<' else (guess + 1, high)
";

fn game(start: &str) -> Folder {
    Folder::new()
        .with("talk.py", INTERACTOR.replace("START", start))
        .with("t/1.in", "25")
        .with("right.py", RIGHT)
}

fn judge(folder: Folder, source: &str, flags: &str) -> Value {
    let run = folder
        .with("my.py", source)
        .run(&format!("judge t/ my.py --interactor talk.py --json {QUICK} {flags}"));
    let status = run.status.min(1);
    run.json(status)
}

#[test]
#[ignore = "needs python3"]
fn whoever_fails_first_decides_the_verdict() {
    for (source, verdict) in [
        (RIGHT.to_owned(), "AC"),
        (format!("{RIGHT}1 / 0"), "RE"),
        ("input(); print(50); input(); 1 / 0".into(), "RE"),
        ("".into(), "WA"),
        // It dies of the end of its input, after the interactor has given up.
        ("input()\nwhile True: print(1); input()".into(), "WA"),
        ("print('x', flush=True); 1 / 0".into(), "WA"),
        ("while True: print(1)".into(), "WA"),
        ("print('x', flush=True)\nwhile True: pass".into(), "WA"),
    ] {
        assert_eq!(judge(game(""), &source, "")["verdict"], verdict, "{source}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_rejection_stands_when_a_starved_judge_learns_of_both_endings_at_once() {
    let folder = (2..=20)
        .fold(game(""), |folder, test| folder.with(&format!("t/{test}.in"), test.to_string()));
    let folder = folder.with("my.py", "input(); print('x'); input()");
    let mut command =
        folder.command(&format!("judge t/ my.py --interactor talk.py --json --all {QUICK}"));
    let report = std::fs::File::create(folder.path("report")).unwrap();
    let mut judge = command.stdout(report).spawn().unwrap();
    while judge.try_wait().unwrap().is_none() {
        for (signal, milliseconds) in [(Signal::STOP, 12), (Signal::CONT, 2)] {
            kill_process(Pid::from_child(&judge), signal).unwrap();
            std::thread::sleep(Duration::from_millis(milliseconds));
        }
    }
    let report: Value = serde_json::from_str(&folder.read("report")).unwrap();
    let verdicts: Vec<_> =
        report["test_results"].as_array().unwrap().iter().map(|test| &test["verdict"]).collect();
    assert_eq!(verdicts, ["WA"; 20]);
}

#[test]
#[ignore = "needs python3"]
fn a_failure_shows_who_said_what() {
    let source = "input(); print(50); input(); print('x'); input()";
    let report = judge(game(""), source, "");
    let dialogue = json!([
        {"from": "judge", "text": "100\n"},
        {"from": "program", "text": "50\n"},
        {"from": "judge", "text": "<\n"},
        {"from": "program", "text": "x\n"},
    ]);
    assert_eq!(report["counterexample"]["dialogue"], dialogue);
    assert_eq!(notes(&report, "checker"), "not a number\n");
    let text = game("").with("my.py", source).run("judge t/ my.py --interactor talk.py").printed(1);
    assert_contains(&text, "dialogue\njudge:   100\nprogram: 50\njudge:   <\nprogram: x\n");
}

#[test]
#[ignore = "needs python3"]
fn a_deadlock_is_a_tle_with_a_hint_and_waiting_for_the_interactor_is_not_timed() {
    let unflushed = "import sys\nsys.stdin.readline(); print(50); sys.stdin.readline()";
    let report = judge(game(""), unflushed, "--time-limit 0.5");
    assert_eq!(report["verdict"], "TLE");
    assert_contains(&notes(&report, "hint"), "Flush standard output");
    let spinning = judge(game(""), "while True: pass", "--time-limit 0.5");
    assert_eq!((&spinning["verdict"], notes(&spinning, "hint")), (&"TLE".into(), String::new()));
    assert_eq!(judge(game("time.sleep(2)"), RIGHT, "--time-limit 1.5")["verdict"], "AC");
}

#[test]
#[ignore = "needs python3"]
fn a_broken_interactor_gives_no_verdict() {
    for (start, words) in [
        ("1 / 0", "ZeroDivisionError"),
        ("sys.exit(3)", "status 3"),
        ("sys.exit(0)", "accepted silence"),
    ] {
        game(start).run("judge t/ right.py --interactor talk.py").refused(words);
    }
}

#[test]
#[ignore = "needs python3"]
fn stress_needs_no_reference_and_a_checker_reads_what_the_interactor_wrote() {
    let folder = game("")
        .with("gen.py", "import random\nprint(random.randint(1, 100))")
        .with(
            "linear.py",
            "input()\nfor guess in range(1, 101):\n print(guess)\n if input() == '=': break",
        )
        .with(
            "check.py",
            "import sys\nsys.exit(int(open(sys.argv[2]).read()) > int(open(sys.argv[3]).read()))",
        );
    let stress = |flags: &str| {
        folder.run(&format!("stress --interactor talk.py --gen gen.py --cases 12 --json {flags}"))
    };
    stress("right.py").json(0);
    assert_eq!(stress("linear.py").json(1)["counterexample"]["input"], "8\n");
    stress("right.py --against right.py --checker check.py").json(0);

    let folder = folder.with("t/1.out", "1");
    folder.run("judge t/ right.py --interactor talk.py --checker check.py").printed(1);
    assert_contains(
        &folder.run("grade t/ right.py linear.py --interactor talk.py").printed(1),
        "1/1",
    );
}

#[test]
#[ignore = "needs python3"]
fn a_packages_validator_may_be_interactive() {
    let validator = INTERACTOR
        .replace("START", "")
        .replace("exit(0)", "exit(42)")
        .replace("sys.argv[2]", "'tries'");
    let validator = validator.replace("'not a number'", "43").replace("'too many tries'", "43");
    for (config, place) in [
        ("validation: custom interactive", "output_validators/v"),
        ("problem_format_version: 2025-09\ntype: interactive", "output_validator"),
    ] {
        let folder = Folder::new()
            .with("p/problem.yaml", config)
            .with(&format!("p/{place}/v.py"), &validator);
        let folder = folder
            .with("p/data/secret/1.in", "25")
            .with("p/data/secret/1.ans", "")
            .with("p/.timelimit", "600");
        let folder = folder
            .with("p/submissions/accepted/a.py", RIGHT)
            .with("p/submissions/wrong_answer/b.py", "print(1)");
        assert_contains(&folder.run("check ./p").printed(0), "b.py: it gets WA");
    }
}
