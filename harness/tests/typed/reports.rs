//! Reports, saved failures, aborts and hangs. Some run this executable again, in a crate of their own.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use gridjudge_harness::compare;
use tempfile::TempDir;

use crate::{ints, planted};

/// It does what the variable `DEED` says on a list that has a 7, and passes without that variable.
#[test]
fn child() {
    let deed = env::var("DEED").unwrap_or_default();
    let least = i32::from(deed == "shifted");
    let fast = |values: &Vec<i32>| match deed.as_str() {
        _ if !values.contains(&7) => false,
        "abort" => std::process::abort(),
        "hang" => loop {
            std::thread::park();
        },
        deed => ["wrong", "fuzz"].contains(&deed),
    };
    let test = compare("../seven", |source| source.vec(0..=3, |source| source.int(least..=9)))
        .fast(fast)
        .reference(|_| false);
    if deed == "fuzz" {
        (0..=255).for_each(|byte| test.fuzz(&[byte; 40]));
    }
    test.assert();
}

/// Whether it passed, and all that it printed.
fn run_child(package: &Path, deed: &str) -> (bool, String) {
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", "reports::child", "--nocapture"]).env("DEED", deed);
    let output = child
        .env("CARGO_MANIFEST_DIR", package)
        .env("GRIDJUDGE_HANG_SECONDS", if deed == "hang" { "1" } else { "600" })
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_ends((passed, text): (bool, String), should_pass: bool, words: &str) {
    assert!(passed == should_pass && text.contains(words), "no {words:?} in:\n{text}");
}

#[test]
fn a_failure_is_saved_once_tried_first_and_reported_when_it_goes_stale() {
    let package = TempDir::new().unwrap();
    let run = |deed| run_child(package.path(), deed);
    assert_ends(run("fuzz"), false, "--- input\n[7]\n");
    assert_ends(run("wrong"), false, "GRIDJUDGE_SEED=0 cargo test reports::child");
    let files: Vec<_> =
        fs::read_dir(package.path().join("regressions/___seven")).unwrap().flatten().collect();
    let [file] = &files[..] else { panic!("{files:?}") };
    let text = fs::read_to_string(file.path()).unwrap();
    assert_eq!(
        text,
        "gridjudge regression 1\ninput: [7]\nchecksum: 568437ac46e75cf4\nchoices: 1 7\n"
    );

    fs::write(file.path(), format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_ends(run("right"), true, "inputs agreed, with lists of up to 3 of the 3 items");
    assert_ends(run("shifted"), false, "it now makes the input [8], in place of [7]");
    #[cfg(unix)]
    assert_ends(run("abort"), false, "--- input\n[7]\n");
    for (from, to, words) in
        [("regression 1", "regression 2", "version 2"), ("1 7", "1 x", "\"x\" is not a choice")]
    {
        fs::write(file.path(), text.replace(from, to)).unwrap();
        assert_ends(run("right"), false, words);
    }
}

#[test]
#[cfg(unix)]
fn an_abort_and_a_hang_are_reported_with_their_input() {
    for (deed, words) in [
        ("abort", "crashed on this input\n--- input\n["),
        ("hang", "seven has run for 1 s without an answer on this input\n--- input\n["),
    ] {
        assert_ends(run_child(TempDir::new().unwrap().path(), deed), false, words);
    }
}

#[test]
#[cfg(unix)]
fn threads_that_crash_together_give_one_whole_report() {
    let package = TempDir::new().unwrap();
    for _ in 0..30 {
        let (_, text) = run_child(package.path(), "abort");
        let (_, input) = text.split_once("crashed on this input\n--- input\n").expect(&text);
        assert!(input.lines().count() == 1 && input.ends_with("]\n"), "{text}");
    }
}

#[test]
fn a_report_names_the_first_difference_and_abridges_what_is_long() {
    let test = compare("long", |source| source.vec(2000..=2000, |source| source.int(0..=1)))
        .fast(|values| ("a, [b", vec![vec![], [&values[..1500], &[5], &values[1501..]].concat()]))
        .reference(|values| ("a, [b", vec![vec![], values.clone()]));
    let report = test.check().unwrap_err().to_string();
    assert!(
        report.contains("They first differ at field 1, index 1, index 1500.")
            && report.contains("(6000 bytes in all)"),
        "{report}"
    );
    assert!(report.len() < 2000, "{report}");
}

#[test]
fn a_panic_is_shrunk_and_a_failure_that_does_not_repeat_is_not() {
    let panics = planted(ints, |values| {
        values.iter().any(|&value| if value > 9 { panic!("too much") } else { false })
    });
    assert!(
        panics
            .check()
            .unwrap_err()
            .to_string()
            .contains("the fast side panicked\n--- input\n[10]\n--- panic\ntoo much")
    );
    let is_first = std::sync::atomic::AtomicBool::new(true);
    let once = planted(ints, move |_| is_first.swap(false, std::sync::atomic::Ordering::Relaxed));
    assert!(once.check().unwrap_err().to_string().contains("It passed when it was run again"));
}
