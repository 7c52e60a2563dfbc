use std::time::Duration;

use gridjudge_formats::{Allowances, Cases, Decider, Dialect, TimeLimit};

use crate::Folder;

#[test]
fn each_program_has_the_role_that_its_name_says() {
    let names = [
        "correct.cpp",
        "correct_2.cs",
        "generator.py",
        "singlegen_a.py",
        "validator.cpp",
        "checker.cpp",
        "rejected_1.c",
    ];
    let folder = Folder::of(&names.map(|name| (name, "")));
    let problem =
        folder.with("metadata.yaml", "timeLimitMs: 1500\ncodes: {correct.cpp: cpp14}").load();
    let Cases::Computed(_, generation) = &problem.cases else { panic!("{problem:?}") };
    assert_eq!(
        (&*generation.generators[0].name, &*generation.singles[0].name),
        ("generator.py", "singlegen_a.py")
    );
    assert_eq!(
        [problem.references.len(), problem.validators.len(), problem.solutions.len()],
        [1; 3]
    );
    assert_eq!(
        (problem.references[0].dialect, &*problem.unusable[0].name),
        (Dialect::Named("c++14"), "correct_2.cs")
    );
    assert!(matches!(problem.decider, Decider::Checker(_)));
    assert!(
        matches!(problem.limits.time, TimeLimit::Stated(time) if time == Duration::from_millis(1500))
    );
}

#[test]
fn a_reference_hides_no_test() {
    let names = [
        "correct.c",
        "sample.in",
        "sample.out",
        "large/1.in",
        "large/1.out",
        "input2.txt",
        "output2.txt",
    ];
    let mut inputs = Folder::of(&names.map(|name| (name, ""))).inputs();
    inputs.sort();
    assert_eq!(inputs, ["input2.txt", "large/1.in", "sample.in"]);
}

#[test]
fn several_answers_without_a_checker_cannot_be_told_apart() {
    let folder = Folder::of(&[("correct.c", ""), ("metadata.yaml", "isSpecialJudge: true")]);
    assert!(matches!(folder.load().decider, Decider::Unknown));
}

#[test]
fn only_bojs_problems_in_a_clone_get_its_allowances() {
    let folder =
        Folder::of(&[("testcase/boj/1/correct.c", ""), ("testcase/koi/2020/a/correct.c", "")]);
    let allowances = |problem| folder.try_load(problem).unwrap().allowances;
    assert_eq!(
        ["testcase/boj/1", "testcase/koi/2020/a"].map(allowances),
        [Allowances::Boj, Allowances::None]
    );
}

#[test]
fn an_error_in_the_settings_names_its_key() {
    Folder::of(&[("metadata.yaml", "title: a\nmemoryLimitMb: much")]).refused("memoryLimitMb");
}
