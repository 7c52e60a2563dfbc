//! The settings for scores, in Kattis's format and in Polygon's.

use std::io::Write;

use gridjudge_formats::{
    Acceptance, Aggregation, Best, Cases, Group, Objective, OnReject, unpack_problem,
};
use zip::write::SimpleFileOptions;

use crate::{Folder, tests};

fn kattis(settings: &str) -> Folder {
    let tests = ["sample/1", "secret/a/1", "secret/b/1"].into_iter();
    let files =
        tests.flat_map(|test| ["in", "ans"].map(|extension| format!("data/{test}.{extension}")));
    files.fold(Folder::of(&[("problem.yaml", settings)]), |folder, file| folder.with(&file, "1\n"))
}

fn root(folder: &Folder) -> Group {
    let Cases::Official(root) = folder.load().cases else {
        panic!("a package's tests are official")
    };
    root
}

#[test]
fn legacy_keys_are_inherited_one_by_one_and_the_last_flag_wins() {
    let folder = kattis("type: scoring\ngrading: {objective: min}")
        .with(
            "data/testdata.yaml",
            "on_reject: continue\nrange: -5 +inf\ngrader_flags: ignore_sample",
        )
        .with(
            "data/secret/b/testdata.yaml",
            "accept_score: '2.5'\ngrader_flags: min always_accept avg",
        );
    assert_eq!(folder.load().objective, Objective::Minimize);
    let root = root(&folder);
    assert_eq!(
        (root.policy.aggregation, root.policy.best),
        (Aggregation::Last, Best::Stated(-5.0))
    );
    let [a, b] = Vec::from_iter(root.groups().flat_map(Group::groups))[..] else {
        panic!("two groups")
    };
    assert_eq!((a.policy.aggregation, a.policy.best), (Aggregation::Sum, Best::Within(-5.0)));
    assert_eq!(
        (b.policy.aggregation, b.policy.acceptance),
        (Aggregation::Average, Acceptance::Always)
    );
    assert_eq!(b.policy.on_reject, OnReject::Continue);
    let summary = root.tests().into_iter().map(|test| (test.worth.accepted, test.repeats));
    assert_eq!(
        Vec::from_iter(summary),
        [(Some(1.0), None), (Some(1.0), Some(0)), (Some(2.5), Some(0))]
    );
}

#[test]
fn scoring_that_cannot_be_followed_is_refused_with_its_file() {
    for (text, words) in [
        ("grading: custom", "a/testdata.yaml: a grader of the package's own"),
        ("grader_flags: median", "has no flag 'median'"),
        ("range: 9 1", "range: expected"),
        ("accept_score: many", "accept_score: expected a number"),
    ] {
        kattis("type: scoring").with("data/secret/a/testdata.yaml", text).refused(words);
    }
    for (text, words) in [
        ("{}", "a/test_group.yaml: a group that is pass-fail needs a max_score"),
        ("max_score: -1", "max_score: expected"),
        (
            "{max_score: 1, require_pass: secret/b}",
            "secret/a requires secret/b, which is no earlier group",
        ),
    ] {
        let folder = kattis("problem_format_version: 2025-09\ntype: scoring");
        folder
            .with("data/secret/b/test_group.yaml", "max_score: 9")
            .with("data/secret/a/test_group.yaml", text)
            .refused(words);
    }
}

const XML: &str = r#"<problem><judging><testset name="tests">
<time-limit>1000</time-limit><memory-limit>268435456</memory-limit><test-count>2</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test group="a" points="1"/><test group="b" points="2"/></tests>
<groups><group name="a"><dependencies><dependency group="b"/></dependencies></group><group name="b"/></groups>
</testset></judging><assets><checker><source path="check.cpp"/></checker></assets></problem>"#;

fn polygon(xml: &str) -> Folder {
    let files =
        ["tests/01", "tests/01.a", "tests/02", "tests/02.a", "check.cpp", "statements/example.01"];
    Folder::of(&files.map(|name| (name, ""))).with("problem.xml", xml)
}

#[test]
fn a_polygon_group_runs_after_those_that_it_depends_on() {
    assert_eq!(
        polygon(&format!("\u{feff}{}", XML.replace('\n', "\r\n"))).inputs(),
        ["tests/02", "tests/01"]
    );
    let description = polygon(&XML.replace("points=", "other=")).with("tests/03", "").load();
    assert_eq!((description.objective, tests(&description).len()), (Objective::Pass, 2));
    assert!(description.unused.unwrap().contains("tests/03"));
}

#[test]
fn points_that_are_all_zero_are_left_to_a_checker_that_gives_some() {
    let xml =
        XML.replace(r#"points="1""#, r#"points="0.0""#).replace(r#"points="2""#, r#"points="0.0""#);
    assert_eq!(polygon(&xml).load().objective, Objective::Pass);
    let folder = polygon(&xml).with("check.cpp", "quitp(10.0);");
    assert_eq!(
        (folder.load().objective, root(&folder).policy.best),
        (Objective::Maximize, Best::Unknown)
    );
}

#[test]
fn a_polygon_package_that_is_broken_or_incomplete_gives_no_verdict() {
    for (old, new, words) in [
        ("1000", "soon", "time-limit"),
        ("<test-count>2", "<test-count>3", "test-count is 3, but 2 tests are listed"),
        ("tests/%02d<", "tests/%03d<", "tests/001 is missing, and no command makes it"),
        ("%02d.a", "%02d.b", "there is no main solution"),
        ("tests/%02d<", "../%02d<", "is not inside the package"),
        ("<judging>", "<judging run-count='2'>", "several passes"),
        ("check.cpp", "check.dpr", "the checker check.dpr cannot be run"),
        ("dependency group=\"b\"", "dependency group=\"a\"", "in a circle"),
        ("</problem>", "", "problem.xml"),
    ] {
        polygon(&XML.replace(old, new)).refused(words);
    }
}

#[test]
#[cfg(unix)]
fn a_zipped_problem_keeps_its_links_and_hidden_files_but_nothing_leaves_it() {
    let unpacked = |links: &[(&str, &str)]| {
        let folder = Folder::of(&[("to/.keep", "")]);
        let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("p.zip")).unwrap());
        for name in [".timelimit", "out/1.out"] {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(b"1").unwrap();
        }
        for (link, target) in links {
            zip.add_symlink(*link, *target, SimpleFileOptions::default()).unwrap();
        }
        zip.finish().unwrap();
        unpack_problem(&folder.path("p.zip"), &folder.path("to"))
            .map(|()| folder)
            .map_err(|error| format!("{error:#}"))
    };
    let folder = unpacked(&[("a/2.out", "../out/1.out")]).unwrap();
    assert!(folder.path("to/.timelimit").is_file() && folder.path("to/a/2.out").is_file());
    for (links, words) in [
        (&[("a", "../p.zip")][..], "points outside it"),
        (&[("a/b", ".."), ("a/b/c", "..")], "inside a link"),
        (&[("a/b", ".."), ("a/c", "b/../p.zip")], "leads to nothing in it"),
    ] {
        let error = unpacked(links).err().unwrap();
        assert!(error.contains(words), "{error}");
    }
}
