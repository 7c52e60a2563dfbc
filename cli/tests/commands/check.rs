use crate::{Folder, assert_contains, run};

#[test]
fn each_problem_reports_agreed_and_skipped_cases() {
    let report = run("check --cases 50 --json").json(0);
    let problems = report["problems"].as_array().unwrap();
    assert_eq!(problems.len(), 3);
    for problem in problems {
        assert!(problem["agreed"].as_u64() > Some(50), "{problem}");
        assert!(problem["disagreement"].is_null());
        assert_eq!(problem["skipped"], 0);
    }
}

#[test]
fn cases_that_a_limit_on_time_left_out_are_counted() {
    assert_contains(&run("check bomberman --seconds 0.001").printed(0), "left out by --seconds");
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
        .with("bad/a.in", "1 1 1\n0\n")
        .with("bad/a.out", "O\n");
    folder
        .run("check bomberman --tests empty")
        .refused("no tests, such as NAME.in with NAME.out; it holds notes.txt");
    std::fs::File::create(folder.path("empty/huge.in")).unwrap().set_len(2 << 30).unwrap();
    folder.run("check bomberman --tests empty").refused("huge.in: it is larger than the limit");
    folder.run("check bomberman --tests bad").refused("a.in: line 2, column 1");
    folder.run("check --tests bad").refused("PROBLEM");
}

#[test]
fn a_folder_is_read_as_people_keep_it() {
    const INPUT: &str = "2 2 5\nO.\n..\n";
    let folder = Folder::new()
        .with("t/lone.in", INPUT)
        .with("t/._lone.in", [0, 5, 22, 7])
        .with("t/.git/a.in", "junk")
        .with("t/B.IN", INPUT)
        .with("t/b.Out", "\u{feff}\ro .\r\r. .")
        .with("t/week 1/c.in", INPUT)
        .with("t/week 1/c.ans", "O.\n..\n");
    let check = |folder: &Folder| folder.run("check bomberman --cases 0 --tests t");
    assert_contains(&check(&folder).printed(0), "(3 from --tests)");
    let folder = folder.with("t/week 1/c.ans", "O.\n\n.O\n");
    assert_contains(&check(&folder).printed(1), "wrong at t/week 1/c.ans: line 3, column 2");
}

#[test]
fn no_answer_file_is_passed_over_in_silence() {
    const INPUT: &str = "1 2 5\nO.\n";
    let check = |folder: Folder| folder.run("check bomberman --cases 0 --tests t");
    for (input, answer) in [("t/in/x.in", "t/out/x.out"), ("t/a.in.1", "t/a.out.1")] {
        let report = check(Folder::new().with(input, INPUT).with(answer, "O.")).printed(1);
        assert_contains(&report, &format!("wrong at {answer}: line 1, column 2"));
    }
    let run =
        check(Folder::new().with("t/0.in", INPUT).with("t/0.ans", "OO").with("t/0.out", "O."));
    assert_eq!(run.status, 0, "{}", run.stdout);
    assert_contains(&run.stderr, "were not used: 0.out");
}
