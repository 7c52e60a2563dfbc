//! Problems that give a score: Kattis's subtasks, Polygon's groups, and zips of them.

use serde_json::{Value, json};

use crate::judge::{QUICK, notes};
use crate::{Folder, assert_contains};

const DOUBLE: &str = "print(2 * int(input()))";
/// It is right below 100.
const NARROW: &str = "print(2 * int(input()) % 200)";
/// `small` has numbers up to 99, and `large` from 150, which its validator is told.
const VALIDATOR: &str = "import re, sys\ntext = sys.stdin.read()\nleast, most = map(int, sys.argv[1:] or [0, 999])\n\
    sys.exit(42 if re.fullmatch(r'[1-9]\\d*\\n', text) and least <= int(text) <= most else 43)";

fn with_tests(mut folder: Folder, tests: &[(&str, u32)]) -> Folder {
    for (name, number) in tests {
        folder = folder.with(&format!("p/data/{name}.in"), format!("{number}\n"));
        folder = folder.with(&format!("p/data/{name}.ans"), format!("{}\n", 2 * number));
    }
    folder.with("double.py", DOUBLE).with("narrow.py", NARROW)
}

fn legacy() -> Folder {
    let subtask = |points, limits| {
        format!(
            "on_reject: break\naccept_score: {points}\ngrader_flags: min\ninput_validator_flags: {limits}\n"
        )
    };
    let tests =
        [("sample/1", 1), ("secret/large/1", 777), ("secret/large/2", 888), ("secret/small/1", 5)];
    with_tests(Folder::new(), &tests)
        .with("p/problem.yaml", "type: scoring\n")
        .with("p/.timelimit", "600")
        .with(
            "p/data/testdata.yaml",
            "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n",
        )
        .with("p/data/sample/testdata.yaml", "accept_score: 0\ngrader_flags: first_error\n")
        .with("p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n")
        .with("p/data/secret/small/testdata.yaml", subtask(30, "1 99"))
        .with("p/data/secret/large/testdata.yaml", subtask(70, "150 999"))
        .with("p/input_validators/limits.py", VALIDATOR)
        .with("p/submissions/accepted/double.py", DOUBLE)
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
#[ignore = "needs python3"]
fn a_subtask_is_scored_and_its_counterexample_keeps_its_limits() {
    let folder = legacy();
    let report = folder.run("judge ./p narrow.py --json --explain-seconds 0.01").json(1);
    assert_eq!(
        [&report["verdict"], &report["score"], &report["max_score"]],
        [&json!("WA"), &json!(30.0), &json!(100.0)]
    );
    assert_eq!(
        column(&report["groups"], "name"),
        json!(["sample", "secret/large", "secret/small"])
    );
    assert_eq!(column(&report["groups"], "verdict"), json!(["AC", "WA", "AC"]));
    assert_eq!(column(&report["groups"], "max_score"), json!([0.0, 70.0, 30.0]));
    assert_eq!(report["counterexample"]["input"], "150\n");

    assert_contains(
        &folder.run(&format!("judge ./p double.py {QUICK}")).printed(0),
        "score  100 of 100\n",
    );
    let one = folder.run(&format!("judge ./p narrow.py --only small --json {QUICK}")).json(0);
    assert_eq!([&one["score"], &one["cases"]], [&json!(30.0), &json!(1)]);
    folder.run("judge ./p narrow.py --only 1").refused("could be any of sample/1, secret/large/1");
    folder.run("judge ./p narrow.py --only huge").refused("there are sample, secret, secret/large");
    let all = folder
        .run("judge ./p narrow.py --all --json --shrink-seconds 0.01 --explain-seconds 0.01")
        .json(1);
    assert_eq!(column(&all["test_results"], "verdict"), json!(["AC", "WA", "WA", "AC"]));
}

#[test]
#[ignore = "needs python3"]
fn a_test_that_groups_share_runs_once_and_a_forgiven_sample_is_named() {
    let folder = with_tests(legacy(), &[("secret/large/0", 5), ("secret/small/2", 5)]);
    let counting = format!("open({:?}, 'a').write('.')\n{DOUBLE}", folder.path("runs"));
    let folder = folder
        .with("counts.py", counting)
        .with("odd.py", "n = int(input())\nprint(2 * n * (n > 1))");
    folder.run(&format!("judge ./p counts.py --no-sandbox --all {QUICK}")).printed(0);
    assert_eq!(folder.read("runs").len(), 4);
    let report = folder.run(&format!("judge ./p odd.py --json {QUICK}")).json(0);
    assert_contains(&notes(&report, "coverage"), "sample/1.in, which the problem's rules forgive");
}

#[test]
#[ignore = "needs python3"]
fn a_class_gets_scores_and_no_page_names_a_secret_test() {
    let folder =
        legacy().with("class/a.py", DOUBLE).with("class/b.py", NARROW).with("class/c.py", "(");
    let grade = "grade ./p class --csv t.csv --feedback pages --shrink-seconds 0.01 --explain-seconds 0.01 --json";
    assert_eq!(column(&folder.run(grade).json(1)["results"], "score"), json!([100.0, 30.0, 0.0]));
    let table = folder.read("t.csv");
    assert_contains(
        &table,
        ",student,score,score on sample,score on secret/large,score on secret/small\r\n",
    );
    assert_contains(&table, ",30,0,0,30\r\n");
    let page = folder.read("pages/class_b.py.txt");
    assert_contains(&page, "score  30 of 100");
    assert!(!page.contains("large/1") && !page.contains("777"), "{page}");
}

#[test]
#[ignore = "needs python3"]
fn check_holds_each_submission_to_its_claim() {
    let folder = legacy()
        .with("p/submissions/accepted/narrow.py", NARROW)
        .with(
            "p/submissions/partially_accepted/a.py",
            format!("# @EXPECTED_GRADES@ WA AC\n{NARROW}"),
        )
        .with(
            "p/submissions/partially_accepted/b.py",
            format!("# @EXPECTED_GRADES@ TLE AC\n{NARROW}"),
        )
        .with("p/submissions/partially_accepted/c.py", DOUBLE)
        .with("p/submissions/partially_accepted/d.py", "print(0)");
    let report = folder.run("check ./p --json --jobs 2 --time-limit 500").json(1);
    let judged = json!(report["results"].as_array().unwrap()[2..]);
    assert_eq!(
        column(&judged, "status"),
        json!(["ok", "failed", "ok", "failed", "failed", "failed"]),
        "{report:#}"
    );
    assert_eq!(column(&judged, "score"), json!([100.0, 30.0, 30.0, 30.0, 100.0, 0.0]));
    assert_eq!(judged[0]["time_limit_seconds"], 500.0);
    assert_contains(judged[3]["text"].as_str().unwrap(), "should get TLE on secret/large");
}

#[test]
#[ignore = "needs python3"]
fn a_newer_package_has_shares_multipliers_requirements_and_claimed_scores() {
    let validator = "import sys\nright, given = int(open(sys.argv[2]).read()), int(input())\n\
        if given == right + 1: open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\n\
        sys.exit(42 if given - right in (0, 1) else 43)";
    let tests = [
        ("secret/a/1", 500),
        ("secret/b/x/1", 2),
        ("secret/b/x/2", 3),
        ("secret/b/y", 4),
        ("secret/c/1", 6),
    ];
    let folder = with_tests(Folder::new(), &tests)
        .with(
            "p/problem.yaml",
            "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 600}\n",
        )
        .with("p/data/secret/a/test_group.yaml", "max_score: 10\n")
        .with("p/data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: sum\n")
        .with("p/data/secret/c/test_group.yaml", "max_score: 30\nrequire_pass: secret/a\n")
        .with("p/output_validator/validate.py", validator)
        .with("near.py", "n = int(input())\nprint(2 * n + (n == 3))");
    let report = folder.run(&format!("judge ./p narrow.py --json {QUICK}")).json(1);
    assert_eq!(column(&report["groups"], "verdict"), json!(["WA", "AC", "skipped"]));
    assert_eq!(report["score"], 60.0);
    let report = folder.run(&format!("judge ./p near.py --json {QUICK}")).json(1);
    assert_eq!([&report["verdict"], &report["score"]], [&json!("PA"), &json!(90.0)]);

    let claims =
        "some/a.py: {score: 60, secret/a: {required: [WA]}}\nsome/b.py: {score: [70, 100]}\n";
    let folder = folder.with("p/submissions/submissions.yaml", claims);
    let folder =
        folder.with("p/submissions/some/a.py", NARROW).with("p/submissions/some/b.py", NARROW);
    assert_eq!(
        column(&folder.run("check ./p --json").json(1)["results"], "status"),
        json!(["ok", "ok", "failed"])
    );
}

const POLYGON: &str = r#"<problem><judging input-file="in.txt" output-file="" treat-points-from-checker-as-percent="true">
<testset name="tests"><time-limit>600000</time-limit><memory-limit>1073741824</memory-limit><test-count>4</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test group="0" sample="true"/><test cmd="gen 7" group="2" points="60"/>
<test cmd="gen 500" group="1" points="40"/><test cmd="gen 8" from-file="4" group="1"/></tests>
<groups><group name="1" points-policy="complete-group"/>
<group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group></groups>
</testset></judging>
<files><executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
<assets><checker><source path="files/check.py" type="python.3"/></checker>
<solutions><solution tag="wrong-answer"><source path="narrow.py"/></solution>
<solution tag="main"><source path="main.py"/></solution></solutions></assets></problem>"#;

fn polygon() -> Folder {
    let checker = "import sys\ngiven, right = (int(open(name).read()) for name in sys.argv[2:])\n\
        if given == right + 1: print('points 25 nearly', file=sys.stderr)\nsys.exit({0: 0, 1: 7}.get(given - right, 1))";
    Folder::new()
        .with("p/problem.xml", POLYGON)
        .with("p/tests/01", "1\r\n")
        .with("p/files/gen.py", "import sys\nprint(sys.argv[1])\nopen('04', 'w').write('9\\n')")
        .with("p/files/check.py", checker)
        .with("p/main.py", "print(2 * int(open('in.txt').read()))")
        .with("p/narrow.py", NARROW)
        .with("near.py", "n = int(input())\nprint(2 * n + (n == 9))")
}

#[test]
#[ignore = "needs python3"]
fn a_polygon_package_makes_its_tests_and_keeps_its_dependencies() {
    let folder = polygon();
    let report = folder.run(&format!("judge ./p p/narrow.py --json {QUICK}")).json(1);
    assert_eq!(column(&report["groups"], "name"), json!(["0", "1", "2"]));
    assert_eq!(column(&report["groups"], "verdict"), json!(["AC", "WA", "skipped"]));
    assert_eq!(folder.run(&format!("judge ./p near.py --json {QUICK}")).json(1)["score"], 70.0);
    assert_contains(&folder.run("check ./p").printed(0), "main.py: it scores 100 of 100");
    assert!(!folder.path("p/tests/02").exists());

    let folder = folder.with("p/files/gen.py", "raise SystemExit(3)");
    folder.run("judge ./p near.py").refused("cannot make the tests that the package lacks");
}

#[test]
#[ignore = "needs python3"]
fn a_zip_is_a_problem_with_or_without_a_folder_at_its_top() {
    let folder = legacy();
    for (zip, root) in [("outer.zip", "."), ("inner.zip", "p")] {
        let mut python = std::process::Command::new("python3");
        python.args([
            "-c",
            "import shutil, sys; shutil.make_archive(sys.argv[1], 'zip', sys.argv[2], sys.argv[3])",
        ]);
        let base = if root == "p" { "." } else { "p" };
        assert!(
            python
                .args([&zip[..5], root, base])
                .current_dir(folder.path(""))
                .status()
                .unwrap()
                .success()
        );
        let report = folder.run(&format!("judge {zip} double.py --json {QUICK}")).json(0);
        assert_eq!([&report["problem"], &report["score"]], [&json!(zip), &json!(100.0)]);
    }
    folder
        .with("bad.zip", "PK")
        .run("judge bad.zip double.py")
        .refused("cannot unpack bad.zip: the zip is damaged");
}
