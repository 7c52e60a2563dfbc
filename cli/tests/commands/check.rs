use crate::{Folder, assert_contains, run};

#[test]
fn each_problem_reports_agreed_and_skipped_cases() {
    let report = run("check --cases 50 --json").json(0);
    let problems = report["problems"].as_array().unwrap();
    assert_eq!(problems.len(), 3);
    for problem in problems {
        assert!(problem["agreed"].as_u64() > Some(50), "{problem}");
        assert!(problem["disagreement"].is_null());
    }
    assert!(problems[0]["skipped"].as_u64() > Some(0), "naive cannot afford a full-size forest");
}

#[test]
fn stored_tests_are_counted_however_they_were_saved() {
    let folder = Folder::new().with("t/a.in", "1 2 5\r\nO.").with("t/a.out", "OO \r\n\r\n");
    let report = folder.run("check bomberman --tests t --cases 0").printed(0);
    assert_contains(&report, "agreed (1 from --tests), 0 skipped");
}

#[test]
fn a_wrong_stored_answer_is_a_finding_with_a_replay_that_works() {
    let folder = Folder::new().with("my t/a.in", "1 2 5\nO.\n").with("my t/a.out", "O.\n");
    let report = folder.run("check bomberman --tests 'my t'").printed(1);
    assert_contains(&report, "--- input\n1 2 5\nO.\n--- naive\nOO\n--- stored\nO.\n");
    let replay = report.split_once("Replay: gridjudge ").unwrap().1.replace(" < ", " ");
    assert_eq!(folder.run(&replay).printed(0), "OO\n");
}

#[test]
fn a_folder_that_cannot_be_checked_is_an_error() {
    let folder = Folder::new()
        .with("empty/notes.txt", "")
        .with("lone/a.in", "1 1 1\nO\n")
        .with("bad/a.in", "1 1 1\n0\n")
        .with("bad/a.out", "O\n");
    folder.run("check bomberman --tests empty").refused("no NAME.in and NAME.out pairs");
    folder.run("check bomberman --tests lone").refused("a.out");
    folder.run("check bomberman --tests bad").refused("a.in: line 2, column 1");
    folder.run("check --tests bad").refused("PROBLEM");
}
