//! `stress`, on problems of a few lines. The ignored tests need Python or a C compiler.

use serde_json::{Value, json};

use crate::judge::{QUICK, notes};
use crate::{Folder, Run, assert_contains};

/// The problem is to print the greatest of a counted list. The wrong program never looks at the last.
const RIGHT: &str = "input()\nprint(max(map(int, input().split())))";
const WRONG: &str = "input()\nlist = [*map(int, input().split())]\nprint(max(list[:-1] or list))";
const GENERATOR: &str = "from random import *\nn = randint(1, 30)\nprint(n)\nprint(*(randint(1, 10**30) for _ in range(n)))";
const VALIDATOR: &str = "n, list = int(input()), [*map(int, input().split(' '))]\nassert n == len(list) and min(list) > 0";
const C_GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(int count, char **words) {
    srand(SEED);
    int n = rand() % 30 + 3;
    for (printf("%d\n", n); n--;) printf("%d%c", rand() % 999 + 1, " \n"[!n]);
}"#;
const SMALLEST: &str = "2\n1 2\n";

fn folder() -> Folder {
    let files =
        [("right.py", RIGHT), ("wrong.py", WRONG), ("gen.py", GENERATOR), ("val.py", VALIDATOR)];
    files.into_iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
}

fn stress(folder: &Folder, arguments: &str) -> Run {
    let against = if arguments.contains("--against") { "" } else { "--against right.py" };
    folder.run(&format!("stress {against} {arguments}"))
}

fn found(folder: &Folder, arguments: &str) -> Value {
    stress(folder, &format!("{arguments} --json")).json(1)
}

fn replayed(folder: &Folder, report: &Value) -> Value {
    let replay = report["counterexample"]["replay"].as_str().unwrap().strip_prefix("gridjudge ");
    folder.run(&format!("{} --json {QUICK}", replay.unwrap())).json(1)
}

#[test]
fn a_stress_test_in_rust_keeps_its_builds_until_a_file_changes() {
    let generator = "fn main() { println!(\"{}\", std::env::args().nth(1).unwrap()) }";
    let echo = "mod last; fn main() { let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap(); println!(\"{}\", n.min(last::N)) }";
    let folder = Folder::new().with("gen.rs", generator).with("a/a.rs", echo).with("b/b.rs", echo);
    let folder = folder
        .with("a/last.rs", "pub const N: u8 = 99;")
        .with("b/last.rs", "pub const N: u8 = 99;");
    let arguments = format!("a/a.rs --against b/b.rs --gen gen.rs --cases 9 {QUICK}");
    assert_contains(&stress(&folder, &arguments).printed(0), "accepted on 9 cases (seeds 0 to 8)");

    let kept = || std::fs::read_dir(folder.1.path().join("builds")).unwrap();
    let builds = || kept().filter(|entry| entry.as_ref().unwrap().path().is_file()).count();
    assert_eq!(builds(), 3);
    std::fs::write(folder.path("a/last.rs"), "pub const N: u8 = 6;").unwrap();
    let text = stress(&folder, &format!("{arguments} --save kept")).printed(1);
    assert_contains(&text, "on case 8 (seed 7)");
    assert_contains(&text, "a/a.rs --seed 7 --cases 1 --time-limit 600\n");
    assert_eq!((folder.read("kept/stress-wa-1.out").as_str(), builds()), ("7\n", 3));
}

#[test]
#[ignore = "needs python3"]
fn a_python_generator_is_seeded_and_shrunk_however_it_reaches_random() {
    let own = "import random, sys\nr = random.Random(int(sys.argv[1]))\nlist = r.choices(range(1, 99), k=r.randrange(1, 30))\nprint(len(list))\nprint(*list)";
    let timed = GENERATOR.replace("\nn =", "\nimport time\nseed(time.time())\nn =");
    for (generator, flags, ways) in [
        (own, "", json!(["choices"])),
        (GENERATOR, "", json!(["choices"])),
        (&timed, "--validator val.py", json!(["choices", "validator"])),
    ] {
        let folder = folder().with("gen.py", generator);
        let report = found(&folder, &format!("wrong.py --gen gen.py {flags}"));
        let Value::Object(found) = &report["counterexample"] else { panic!("{report}") };
        assert_eq!(
            (&found["input"], &found["shrunk_by"]),
            (&json!(SMALLEST), &ways),
            "{generator}"
        );
        assert_eq!(replayed(&folder, &report)["counterexample"]["origin"], found["origin"]);
        assert_eq!(report["notes"], json!([]));
    }
}

#[test]
#[ignore = "needs python3"]
fn a_range_with_negative_numbers_shrinks_toward_zero() {
    let generator = "from random import *\nprint(randint(-10**9, 10**9), randrange(-999, -6), randint(-3, 999), randint(-999, 3))";
    let wrong = "a, _, c, d = map(int, input().split())\nprint(int(a < 0 and c > 5 and d < -5))";
    let folder =
        folder().with("gen.py", generator).with("wrong.py", wrong).with("right.py", "print(0)");
    let found = &found(&folder, "wrong.py --gen gen.py")["counterexample"];
    assert_eq!(
        (&found["input"], &found["shrunk_by"]),
        (&json!("-1 -7 6 -6\n"), &json!(["choices"]))
    );
}

#[test]
#[ignore = "needs python3 and gcc"]
fn any_other_generator_is_shrunk_by_a_validator_or_by_seeds() {
    let folder = folder().with("gen.c", C_GENERATOR.replace("SEED", "atoi(words[1])"));
    let folder = folder.with("clock.c", C_GENERATOR.replace("SEED", "time(0)"));
    // Shrinking must not end on an input that this reference cannot answer.
    let folder = folder.with("picky.py", RIGHT.replacen("input()", "assert int(input()) != 2", 1));
    let report = found(&folder, "wrong.py --gen gen.c --validator val.py --against picky.py");
    assert_eq!(report["counterexample"]["input"], "3\n1 1 2\n");
    assert_eq!(report["counterexample"]["shrunk_by"], json!(["validator"]));

    let report = stress(&folder, "wrong.py --gen clock.c --json --shrink-seconds 1").json(1);
    assert_eq!(report["counterexample"]["shrunk_by"], json!(["seeds"]));
    assert_contains(&notes(&report, "shrinking"), "add --validator");
    assert_contains(&notes(&report, "generator"), "cannot be made again");
    assert_eq!(replayed(&folder, &report)["tests"], 1);
}

#[test]
#[ignore = "needs python3"]
fn the_program_that_failed_is_named_with_its_seed_and_the_input_is_kept() {
    let folder = folder().with("gen.py", "import sys\nprint(1)\nprint(sys.argv[1])");
    for (flags, bad, words) in [
        (
            "--gen gen.py --against bad.py",
            "input()\nn = int(input())\nprint(n + 0 // (n - 3))",
            "the reference bad.py ended with status 1",
        ),
        (
            "--gen gen.py --validator bad.py",
            "input()\nexit(input() == '3')",
            "the validator bad.py refused the input",
        ),
        (
            "--gen gen.py --checker bad.py",
            "import sys\nexit(3 * ('3' in open(sys.argv[1]).read()))",
            "the checker bad.py ended with status 3",
        ),
        (
            "--gen gen.py --checker bad.py",
            "import sys\n1 / (int(open(sys.argv[2]).read()) - 3)",
            "the checker bad.py ended with status 1",
        ),
        (
            "--gen bad.py",
            "import sys\nprint(1)\nprint(sys.argv[1])\nexit(sys.argv[1] == '3')",
            "the generator bad.py ended with status 1",
        ),
    ] {
        std::fs::write(folder.path("bad.py"), bad).unwrap();
        let run = stress(&folder, &format!("right.py {flags}"));
        let kept = run.stderr.split_once("kept in ").expect(&run.stderr).1.trim().to_owned();
        assert_contains(&run.stderr, "error: seed 3 of ");
        run.refused(words);
        assert_eq!(std::fs::read_to_string(kept).unwrap(), "1\n3\n");
    }
    let folder =
        folder.with("flood.py", "while True: print('1' * 99999)").with("same.py", "print('1\\n1')");
    stress(&folder, "right.py --gen flood.py --jobs 1")
        .refused("flood.py printed more than the limit of 64 MiB");
    let folder = folder.with("empty.py", "");
    stress(&folder, "right.py --gen empty.py").refused("the generator printed nothing: seed 0");
    stress(&folder, "right.py --gen same.py --cases 5")
        .refused("prints the same input for every seed");
}

#[test]
#[ignore = "needs python3"]
fn a_checker_or_a_tolerance_takes_other_right_answers() {
    let checker = "import sys\n_, out, answer = (open(name).read() for name in sys.argv[1:])\nif abs(int(out)) != int(answer): sys.exit('not the greatest')";
    let folder =
        folder().with("checker.py", checker).with("negated.py", RIGHT.replace("max", "-max"));
    stress(&folder, "negated.py --gen gen.py --checker checker.py --cases 3").printed(0);
    let report =
        stress(&folder, &format!("wrong.py --gen gen.py --checker checker.py --json {QUICK}"));
    assert_eq!(notes(&report.json(1), "checker"), "not the greatest\n");

    let folder = folder.with("third.py", "print(1 / 3)").with("near.py", "print(0.3333)");
    for (tolerance, status) in [("1e-3", 0), ("1e-6", 1)] {
        let flags =
            format!("--against third.py --gen gen.py --cases 2 --tolerance {tolerance} {QUICK}");
        stress(&folder, &format!("near.py {flags}")).printed(status);
    }
}

#[test]
#[ignore = "needs gcc"]
fn one_job_runs_one_compiler_at_a_time() {
    // A folder can be made only once, so a second compiler at the same time leaves a mark.
    let compiler = r#"mkdir "$0.busy" || touch "$0.shared"; gcc "$@"; status=$?; rmdir "$0.busy"; exit $status"#;
    let echo = "int main(int count, char **words) { puts(words[count - 1][0] == '/' ? \"0\" : words[1]); }";
    let folder =
        Folder::new().with("cc", compiler).with("a.c", echo).with("b.c", echo).with("gen.c", echo);
    let mut stress =
        folder.command("stress a.c --against b.c --gen gen.c --cases 2 --jobs 1 --no-sandbox");
    Run::from(stress.env("CC", "sh cc").output().unwrap()).printed(0);
    assert!(!folder.path("cc.shared").exists());
}
