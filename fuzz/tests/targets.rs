//! The fuzz targets, and the findings that were kept from them.

use std::fs;
use std::process::Command;

use gridjudge_differential::fuzzing;
use gridjudge_problems::PROBLEMS;

#[test]
fn every_problem_has_a_small_and_a_large_target() {
    let manifest = include_str!("../Cargo.toml");
    for problem in PROBLEMS {
        for target in [problem.name.to_owned(), format!("{}_large", problem.name)] {
            assert!(manifest.contains(&format!("fuzz_targets/{target}.rs")), "no target {target}");
        }
    }
}

#[test]
fn every_kept_finding_passes() {
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/regressions")).unwrap();
    let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path())).flatten();
    let mut inputs: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    assert!(!inputs.is_empty());
    for path in inputs {
        println!("{}", path.display());
        gridjudge_fuzz::replay(&path).unwrap();
    }
}

/// A finding that joined the corpus may have broken only an invariant.
#[test]
fn the_corpus_passes_what_the_targets_assert() {
    for problem in PROBLEMS {
        for case in problem.examples() {
            fuzzing::check(problem, &case).unwrap();
        }
    }
}

#[test]
fn an_input_that_passes_is_printed_as_it_is_and_is_not_kept() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = |command: &str, name: &[&str]| {
        let mut target = Command::new(env!("CARGO_BIN_EXE_bomberman"));
        let output = target.arg(command).arg(file.path()).args(name).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(run("fmt", &[]), (Some(0), "1 1 1\n.\n".into()));
    assert_eq!(run("keep", &["name"]), (Some(3), String::new()));
    assert_eq!(run("keep", &["../name"]), (Some(2), String::new()));
}
