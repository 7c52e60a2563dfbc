//! What `judge` does with programs that misbehave.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::judge::{arguments, judge, notes, verdict};
use crate::{Folder, assert_contains};

const QUICK: &str = "--cases 0";

/// Waits, for as long as even a very busy machine could need.
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let held = (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(20));
        holds()
    });
    assert!(held, "it never happened that {what}");
}

/// Judges a program that leaves children, with its own folder for temporary files.
fn littering(mode: &str, flags: &str) -> (Folder, std::process::Command) {
    let folder = Folder::new().with("tmp/ours", "").with("pids", "");
    let mut command = folder.command(&arguments("bomberman", &format!("{mode} pids"), flags));
    command.env("TMPDIR", folder.path("tmp")).stdout(Stdio::piped());
    hear_ctrl_c(&mut command);
    (folder, command)
}

/// A shell starts a background job with SIGINT ignored, and the judge would leave it so.
fn hear_ctrl_c(command: &mut std::process::Command) {
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
}

fn survivors(folder: &Folder) -> usize {
    let pids = folder.read("pids");
    assert!(!pids.is_empty(), "the program never ran");
    pids.split_whitespace().filter(|pid| Path::new("/proc").join(pid).exists()).count()
}

fn assert_nothing_is_left(folder: &Folder) {
    assert_eq!(survivors(folder), 0);
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 1);
}

#[test]
fn children_and_files_go_after_a_normal_exit_and_after_a_broken_limit() {
    for (mode, flags, verdict) in
        [("leave-children", QUICK, "AC"), ("leave-children-and-hoard", "--memory-limit 32", "MLE")]
    {
        let (folder, mut command) = littering(mode, flags);
        assert!(command.output().unwrap().stdout.starts_with(verdict.as_bytes()));
        assert_nothing_is_left(&folder);
    }
}

#[test]
fn children_and_files_go_on_ctrl_c_and_children_even_on_sigkill() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let (folder, mut command) = littering("leave-children-and-sleep", "--jobs 1");
        let judge = command.spawn().unwrap();
        eventually("the program started", || !folder.read("pids").is_empty());
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let output = judge.wait_with_output().unwrap();
        assert!(output.stdout.is_empty() && output.status.code().is_none());
        if signal == Signal::KILL {
            eventually("the programs died", || survivors(&folder) == 0);
        } else {
            assert_nothing_is_left(&folder);
        }
    }
}

#[test]
fn unread_input_and_a_talkative_standard_error_block_nothing() {
    let folder = Folder::new();
    let large = folder.run("gen mecho --shape too-late").printed(0);
    let folder = folder.with("t/large.in", large).with("t/large.out", "-1");
    folder.run(&arguments("mecho", "chatter", &format!("{QUICK} --tests t"))).printed(0);
    assert_eq!(verdict("WA", "mecho", "ignore-input", "")["counterexample"]["actual"], "");
}

#[test]
fn endless_output_on_either_stream_is_capped() {
    for mode in ["flood-stdout", "flood-stderr"] {
        assert!(verdict("OLE", "mecho", mode, QUICK).to_string().len() < 2 << 20);
        assert!(judge("mecho", mode, QUICK).printed(1).len() < 1000);
    }
}

#[test]
fn output_that_is_not_utf8_is_a_wrong_answer() {
    verdict("WA", "tornado", "not-utf8", "");
}

#[test]
fn control_characters_are_spelled_out() {
    let mut command = Folder::new().command(&arguments("tornado", "escapes", ""));
    let coloured =
        command.current_dir("/").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output();
    let text = String::from_utf8(coloured.unwrap().stdout).unwrap();
    assert_contains(&text, r"\u{1b}]0;title\u{7}\u{9b}2J\r");
    assert_contains(&text, r"\u{1b}[2J");
}

#[test]
fn sleeping_and_spinning_both_run_out_of_time() {
    for mode in ["sleep", "spin"] {
        verdict(
            "TLE",
            "mecho",
            mode,
            "--time-limit 0.1 --shrink-seconds 0.001 --explain-seconds 0.001",
        );
    }
}

#[test]
fn allocating_without_end_is_stopped_and_a_crash_is_not_taken_for_it() {
    for mode in ["hoard", "hoard-in-child", "ask-too-much"] {
        let report = verdict("MLE", "tornado", mode, &format!("{QUICK} --memory-limit 64"));
        assert_contains(&notes(&report, "condition"), "A small input used this much memory");
        assert_eq!(notes(&report, "hint"), "");
    }
    assert_eq!(verdict("RE", "mecho", "abort", "")["counterexample"]["exit"], "signal 6 (SIGABRT)");
}

#[test]
fn recursion_a_million_deep_has_its_stack() {
    verdict("AC", "tornado", "recurse", QUICK);
}

#[test]
fn reported_memory_is_the_programs_own() {
    let peak = |mode| verdict("AC", "tornado", mode, QUICK)["peak_memory_mb"].as_f64().unwrap();
    assert!(peak("none") < 8.0);
    assert!((50.0..58.0).contains(&peak("use-50-mb")));
    verdict("MLE", "tornado", "use-50-mb", "--memory-limit 40");
    let near = verdict("AC", "tornado", "use-50-mb", &format!("{QUICK} --memory-limit 62"));
    assert_contains(&notes(&near, "near-limit"), "MB of its 62 MB");
}

#[test]
fn a_command_with_a_scratch_file_is_not_failed_by_its_own_other_runs() {
    verdict("AC", "tornado", "scratch-file", "--cases 40 --jobs 4");
}

#[test]
fn without_proc_the_wall_clock_still_ends_a_run() {
    let folder = Folder::new();
    for (mode, flags, expected) in [
        ("sleep", "--time-limit 0.1 --shrink-seconds 0.001 --explain-seconds 0.001", "TLE"),
        ("none", QUICK, "AC"),
    ] {
        let output = folder
            .command(&arguments("tornado", mode, flags))
            .env("GRIDJUDGE_NO_PROC", "1")
            .output();
        assert!(output.unwrap().stdout.starts_with(expected.as_bytes()), "{mode}");
    }
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let (folder, judge) = littering("leave-children-and-wait", "--cases 0 --jobs 1");
    let mut nohup = std::process::Command::new("nohup");
    nohup.arg(judge.get_program()).args(judge.get_args()).current_dir(folder.path(""));
    let judge =
        nohup.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the program started", || !folder.read("pids").is_empty());
    kill_process(Pid::from_child(&judge), Signal::HUP).unwrap();
    // The program ends only now, so the hangup came in the middle of its run.
    fs::write(folder.path("go"), "").unwrap();
    assert!(judge.wait_with_output().unwrap().stdout.starts_with(b"AC"));
}

/// Shrinking has ten minutes here, so a judge that waited for it would never be seen to end.
#[test]
#[ignore = "needs python3"]
fn a_signal_ends_the_shrinking_of_a_generators_choices() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::new();
        let generator = format!(
            "import _random, random, sys, time\nrandom.seed(int(sys.argv[1]))\n\
             is_replayed = random.random() != _random.Random(int(sys.argv[1])).random()\n\
             if is_replayed: open({:?}, 'w'); time.sleep(0.2)\n\
             print(*[random.randint(10**8, 10**9) for _ in range(1000)])",
            folder.path("shrinking")
        );
        let sum = "sum(map(int, input().split()))";
        let folder = folder.with("gen.py", generator).with("right.py", format!("print({sum})"));
        let folder = folder.with("wrong.py", format!("print({sum} % 2**38)"));
        let mut stress =
            folder.command("stress wrong.py --against right.py --gen gen.py --no-sandbox");
        hear_ctrl_c(&mut stress);
        let mut stress = stress.spawn().unwrap();
        eventually("it began to shrink", || folder.path("shrinking").exists());
        kill_process(Pid::from_child(&stress), signal).unwrap();
        eventually("it ended", || stress.try_wait().unwrap().is_some());
        assert_eq!(stress.wait().unwrap().code(), None);
    }
}
