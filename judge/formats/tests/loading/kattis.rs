use gridjudge_formats::{Allowances, Decider, LetterCase, TimeLimit, Visibility};

use crate::{Folder, tests};

const NEW: &str = "problem_format_version: 2025-09\n";

fn package(files: &[(&str, &str)]) -> Folder {
    Folder::of(&[&[("data/secret/1.in", ""), ("data/secret/1.ans", "")], files].concat())
}

#[test]
fn tests_with_equal_inputs_keep_their_own_flags() {
    let problem = package(&[
        ("problem.yaml", NEW),
        ("input_validators/a.py", ""),
        ("data/sample/1.in", ""),
        ("data/sample/1.ans", ""),
        (
            "data/secret/test_group.yaml",
            "output_validator_args: [case_sensitive]\ninput_validator_args: ['9']",
        ),
    ])
    .load();
    let [sample, secret] = &tests(&problem)[..] else { panic!("{problem:?}") };
    assert_eq!([sample.visibility, secret.visibility], [Visibility::Public, Visibility::Secret]);
    assert_eq!(
        [sample, secret].map(|test| test.flags.comparison.unwrap().case),
        [LetterCase::IgnoredInAscii, LetterCase::Counts]
    );
    assert_eq!([sample, secret].map(|test| test.flags.validators[0].concat()), ["", "9"]);
    assert_eq!((&problem.flags.unwrap(), problem.allowances), (&secret.flags, Allowances::None));
}

#[test]
fn an_output_validator_is_used_or_reported() {
    let validator = ("output_validators/check.py", "");
    assert!(matches!(package(&[validator]).load().decider, Decider::Checker(_)));
    let unasked = package(&[validator, ("problem.yaml", "name: a")]).load();
    assert!(
        matches!(unasked.decider, Decider::Compare) && unasked.unused.unwrap().contains("check.py")
    );

    let special = ("domjudge-problem.ini", "special_compare = 'any'");
    assert!(matches!(
        package(&[validator, special, ("problem.yaml", "")]).load().decider,
        Decider::Checker(_)
    ));
    package(&[special]).refused("special_compare");
}

#[test]
fn tests_that_have_yet_to_be_made_are_an_error() {
    for (file, text) in [
        ("generators/generators.yaml", "data: {secret: {data: {one: gen.py 1, two: gen.py 2}}}"),
        ("data/generator.sh", "group large 50"),
        ("data/secret/large.zip", ""),
    ] {
        package(&[("problem.yaml", ""), (file, text)]).refused(file.rsplit('/').next().unwrap());
    }
    #[cfg(unix)]
    {
        let folder = package(&[("problem.yaml", "")]);
        std::os::unix::fs::symlink("gone", folder.path("data/secret/large")).unwrap();
        folder.refused("large");
    }
}

#[test]
fn a_file_that_is_not_understood_is_reported() {
    let files = [
        ("problem.yaml", ""),
        ("README.md", ""),
        ("data/secret/1.png", ""),
        ("data/extra/1.in", ""),
    ];
    let unused = package(&files).load().unused.unwrap();
    assert!(
        unused.contains("extra") && !unused.contains("README") && !unused.contains("png"),
        "{unused}"
    );
}

#[test]
fn python_2_is_skipped_and_a_validator_may_read_what_lies_near_it() {
    let problem = package(&[
        ("submissions/accepted/old.py", "print 1"),
        ("submissions/accepted/new.py3", "print (1)"),
        ("submissions/accepted/plain.C", ""),
        ("input_validators/common.h", ""),
        ("input_validators/main/main.cpp", ""),
        ("input_validators/main/words.txt", ""),
    ])
    .load();
    assert_eq!(
        (problem.references.len(), &*problem.unusable[0].reason),
        (2, "Python 2 is not supported")
    );
    let [validator] = &problem.validators[..] else { panic!("{problem:?}") };
    assert!(
        validator.program.shared[0].ends_with("common.h")
            && validator.program.data[0].ends_with("words.txt")
    );
}

#[test]
fn each_version_has_its_own_submissions_that_set_the_time_limit() {
    let rule = |config: &str, expectations: &str| {
        let names = ["accepted/a.c", "time_limit_exceeded/t.c", "wrong_answer/w.c"];
        let folder =
            package(&[("problem.yaml", config), ("submissions/submissions.yaml", expectations)]);
        let folder = names
            .iter()
            .fold(folder, |folder, name| folder.with(&format!("submissions/{name}"), ""));
        let TimeLimit::Measured(rule) = folder.load().limits.time else { panic!("{config}") };
        (rule.multiplier, rule.solutions.join(" ").replace("submissions/", ""))
    };
    assert_eq!(rule("", ""), (5.0, "accepted/a.c".into()));
    assert_eq!(rule(NEW, ""), (2.0, "accepted/a.c wrong_answer/w.c".into()));
    assert_eq!(
        rule(NEW, "wrong_answer: {use_for_time_limit: false}"),
        (2.0, "accepted/a.c".into())
    );
}

#[test]
fn an_error_in_the_settings_names_its_key() {
    package(&[("problem.yaml", "limits: {memory: much}")]).refused("limits.memory");
}
