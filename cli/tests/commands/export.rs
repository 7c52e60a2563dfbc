use std::collections::BTreeMap;
use std::fs;

use gridjudge_differential::{Case, Origin, Problem};
use gridjudge_formats::{Pair, TestFolder};
use gridjudge_problems::PROBLEMS;

use crate::{Folder, assert_contains};

fn files(folder: &Folder, name: &str) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
    let root = folder.path(name);
    let files = walkdir::WalkDir::new(&root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            (file.path().strip_prefix(&root).unwrap().to_owned(), fs::read(file.path()).unwrap())
        })
        .collect()
}

fn assert_rejects_every_mistake(problem: &Problem) {
    let folder = Folder::new();
    folder.run(&format!("export {} flat --format flat", problem.name)).printed(0);
    let cases = TestFolder::find(&folder.path("flat")).unwrap().pairs;
    let read = |Pair { input, answer }| Case {
        input: fs::read_to_string(&input).unwrap(),
        answer: answer.map(|answer| fs::read_to_string(answer).unwrap()),
        origin: Origin::Test(input),
    };
    let cases: Vec<Case> = cases.into_iter().map(read).collect();
    assert!((100..=200).contains(&cases.len()));
    assert!(files(&folder, "flat").values().map(Vec::len).sum::<usize>() <= 50_000_000);
    for Case { input, answer, origin, .. } in &cases {
        assert_eq!(
            problem.validate(input).and_then(|()| problem.reprint(input)).as_ref(),
            Ok(input),
            "{origin}"
        );
        assert_eq!(&problem.solve(input).ok(), answer, "{origin}");
    }
    for mistake in problem.mistakes {
        assert!(
            cases.iter().any(|case| mistake.output(&case.input).ok() != case.answer),
            "{}",
            mistake.name
        );
    }
}

#[test]
#[ignore = "runs each mistake on full-size cases"]
fn every_exported_set_is_legal_and_rejects_every_known_mistake() {
    PROBLEMS.iter().for_each(assert_rejects_every_mistake);
}

#[test]
fn a_package_has_every_part_and_the_same_bytes_each_time() {
    let folder = Folder::new();
    // As an export that was killed leaves it.
    let folder = folder.with("again/.export-x/package/problem.yaml", "");
    for name in ["new/bomberman", "again"] {
        assert_contains(
            &folder.run(&format!("export bomberman {name}")).printed(0),
            "Wrote 200 cases",
        );
    }
    assert!(files(&folder, "new/bomberman") == files(&folder, "again"));
    assert_contains(&folder.read("again/problem.yaml"), "time_limit: 2.0\n  memory: 512\n");
    for part in [
        "statement/problem.en.md",
        "problem.txt",
        "data/sample/001-worked-example.ans",
        "input_validators/validate.cpp",
        "output_validator/validator/compare.cpp",
        "submissions/accepted/cycle.cpp",
    ] {
        assert!(!folder.read(&format!("again/{part}")).is_empty());
    }
}

#[test]
fn what_a_killed_export_left_beside_a_new_folder_goes_but_a_running_ones_stays() {
    let folder = Folder::new().with(".export-dead/package/a", "").with(".export-dead/lock", "");
    let folder = folder.with(".export-live/package/a", "").with(".export-live/lock", "");
    let lock = fs::File::open(folder.path(".export-live/lock")).unwrap();
    lock.lock().unwrap();
    folder.run("export bomberman new --format flat").printed(0);
    assert!(!folder.path(".export-dead").exists() && folder.path(".export-live").exists());
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn a_package_that_is_read_back_gives_the_verdicts_of_the_original() {
    for (problem, format) in
        [("bomberman", "kattis"), ("mecho", "domjudge"), ("tornado", "bapctools")]
    {
        let folder = Folder::new();
        folder.run(&format!("export {problem} p --format {format}")).printed(0);
        let subject = format!("{} {problem}", *crate::judge::SUBJECT);
        let judge = |command: String| {
            folder.run(&format!("judge ./p {} -- {command}", crate::judge::QUICK)).status
        };
        assert_eq!(judge(format!("{subject} untidy")), 0);
        let mistake = gridjudge_problems::find(problem).unwrap().mistakes[0].name;
        assert_eq!(judge(format!("{subject} {mistake}")), 1);
        // The format's default validator would take both of these.
        let filtered = |filter: &str| {
            format!("sh -c {}", shlex::try_quote(&format!("{subject} none | {filter}")).unwrap())
        };
        assert_eq!(judge(filtered("sed 's/^/ /'")), 1);
        assert_eq!(judge(filtered("tr O o")), i32::from(problem == "bomberman"));
        // DOMjudge takes 128 MiB of this from Java.
        assert_contains(
            &folder.read("p/problem.yaml"),
            if problem == "mecho" { "memory: 256" } else { "memory: 512" },
        );
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++ and python3"]
fn a_folders_checker_and_validator_go_with_it_or_it_is_refused() {
    let checker = r#"#include <fstream>
int link;
int main(int, char **files) {
    int output = 0, answer = 0;
    std::ifstream file(files[2]);
    file >> output, std::ifstream(files[3]) >> answer;
    return output * output != answer * answer || file.get() != EOF;
}"#;
    let folder = Folder::new()
        .with("f/metadata.yaml", "isSpecialJudge: true\ntimeLimitMs: 600000")
        .with("f/correct.py", "print(input())")
        .with("f/generator.py", "import random\nprint(random.randint(1, 4))")
        .with("f/validator.cpp", "#include <cstdio>\nint main() { return getchar() > '4'; }");
    folder.run("export ./f p").refused("has no checker");
    let folder = folder.with("f/checker.cpp", checker);
    folder.run("export ./f p --format flat").refused("the flat format has no checker");
    assert_contains(&folder.run("export ./f p").stdout, "Wrote 4 cases");
    folder.run("judge ./p -- sed 's/.*/-& /'").printed(0);
    folder.run("judge ./p -- sed s/3/5/").printed(1);
    folder.run("check ./p").printed(0);
    assert_eq!(folder.pipe("5\n", "validate ./p").status, 1);
}

#[test]
fn nothing_is_overwritten_and_a_failure_leaves_nothing() {
    let folder = Folder::new().with("taken/mine.txt", "mine");
    for name in ["taken", "taken/mine.txt", "taken/mine.txt/below"] {
        folder.run(&format!("export bomberman {name} --format flat")).refused("cannot export");
    }
    assert_eq!(files(&folder, "").into_values().collect::<Vec<_>>(), [b"mine"]);
    assert_eq!(fs::read_dir(folder.path("taken")).unwrap().count(), 1);
}
