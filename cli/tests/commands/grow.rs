//! Inputs that are grown to a problem's limits. These need the real `testlib.h`, which `.ci/run` installs.

use std::path::PathBuf;
use std::{env, fs};

use serde_json::json;

use crate::judge::notes;
use crate::{Folder, assert_contains};

/// Each case is a tree with weights, and the answer is the weight of its heaviest path from vertex 1.
const TREE_VALIDATOR: &str = r#"#include "testlib.h"
int main(int argc, char** argv) {
    registerValidation(argc, argv);
    int total = 0;
    for (int cases = inf.readInt(1, 5000, "t"); inf.readEoln(), cases > 0; cases--) {
        int n = inf.readInt(2, 20000, "n");
        ensure((total += n) <= 20000);
        std::vector<int> up(n + 1);
        auto root = [&](int v) { while (up[v]) v = up[up[v]] ? up[v] = up[up[v]] : up[v]; return v; };
        for (int edge = 1; edge < n; edge++) {
            inf.readEoln();
            int u = root(inf.readInt(1, n, "u"));
            inf.readSpace();
            int v = root(inf.readInt(1, n, "v"));
            inf.readSpace();
            inf.readInt(1, 1000000000, "w");
            ensuref(u != v, "edge %d closes a cycle", edge);
            up[v] = u;
        }
    }
    inf.readEof();
}"#;
const TREE_GENERATOR: &str = r#"#include "testlib.h"
int main(int argc, char** argv) {
    registerGen(argc, argv, 1);
    int cases = rnd.next(1, 3);
    println(cases);
    while (cases--) {
        int n = rnd.next(2, 9);
        println(n);
        for (int v = 2; v <= n; v++) printf("%d %d ", rnd.next(1, v - 1), v), println(rnd.next(1, 50));
    }
}"#;

/// `check` may stop it, given the number of cases, the vertices, and a vertex's depth and weight.
fn tree_program(check: &str) -> String {
    format!(
        "t = int(input())\nfor _ in range(t):\n n = int(input())\n near = [[] for _ in range(n + 1)]\n \
         for _ in range(n - 1):\n  u, v, w = map(int, input().split())\n  near[u].append((v, w)); near[v].append((u, w))\n \
         todo = [(1, 0, 0, 0)]\n for v, parent, depth, weight in todo:\n  assert {check}\n  \
         todo += [(u, v, depth + 1, weight + w) for u, w in near[v] if u != parent]\n print(max(one[3] for one in todo))\n"
    )
}

/// Its statement would promise that the sum fits 32 bits, which the validator does not check.
const SUM_VALIDATOR: &str = r#"#include "testlib.h"
int main(int argc, char** argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 3000, "n");
    inf.readEoln();
    inf.readInts(n, 0, 1000000000, "a");
    inf.readEoln();
    inf.readEof();
}"#;
const SUM_GENERATOR: &str =
    "import random\nn = random.randint(1, 9)\nprint(n)\nprint(*random.choices(range(9), k=n))";
const SUM: &str = "input()\nprint(sum(map(int, input().split())))";

fn with_testlib() -> Folder {
    let folder = PathBuf::from(env::var_os("TESTLIB").unwrap_or_default());
    let header = fs::read(folder.join("testlib.h"));
    Folder::new().with(
        "third_party/testlib/testlib.h",
        header.expect("TESTLIB names a folder that has testlib.h"),
    )
}

#[test]
#[ignore = "needs testlib.h, g++ and python3"]
fn a_folder_is_tried_at_its_limits_and_a_failure_there_is_shrunk() {
    let folder = with_testlib()
        .with("p/validator.cpp", TREE_VALIDATOR)
        .with("p/generator.cpp", TREE_GENERATOR)
        .with("p/correct.py", tree_program("True"));
    let judge_with = |flags: &str, check: &str, status| {
        fs::write(folder.path("my.py"), tree_program(check)).unwrap();
        folder.run(&format!("judge ./p my.py --cases 20 --json {flags}")).json(status)
    };
    let judge = |check: &str, status| judge_with("", check, status);

    let accepted = judge("True", 0);
    let bounds = json!([
        {"name": "t", "limit": 5000, "reached": 5000},
        {"name": "n", "limit": 20000, "reached": 20000},
    ]);
    assert_eq!(accepted["bounds"], bounds);
    assert_eq!(accepted["small_cases_only"], false);
    assert_contains(
        &folder.run("judge ./p p/correct.py --cases 0").printed(0),
        "n 20,000 of 20,000",
    );

    for (check, shape) in
        [("depth < 99", "path"), ("len(near[v]) < 99", "star"), ("t < 500", "many-cases")]
    {
        let report = judge_with("--shrink-seconds 0.1", check, 1);
        assert_contains(&notes(&report, "grown"), &format!("the input {shape},"));
    }
    let overflow = judge("weight < 2**31", 1);
    assert!(
        overflow["counterexample"]["input"].as_str().unwrap().lines().count() < 9,
        "{overflow}"
    );
    let small = judge("n < 4", 1);
    assert_contains(&small["counterexample"]["shrunk_by"].to_string(), "choices");

    let list = folder.run("gen ./p --list").printed(0);
    let names: Vec<&str> = list.lines().skip(1).filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains(&"smallest") && names.contains(&"stretched-1"), "{list}");
    let input = |name: &&str| folder.run(&format!("gen ./p --shape {name}")).printed(0);
    let inputs: Vec<String> = names.iter().map(input).collect();
    for (name, input) in names.iter().zip(&inputs) {
        fs::write(folder.path("case.in"), input).unwrap();
        let verdict = folder.run("validate ./p --strict case.in");
        assert_eq!(verdict.status, 0, "{name}: {}", verdict.stdout);
    }
    assert!(inputs.contains(&"1\n2\n1 2 1\n".into()));
    let largest = inputs.iter().max_by_key(|input| input.len()).unwrap();
    assert!(folder.run("gen ./p --large").printed(0) == *largest);

    // A change to a reference has everything grown again, with the same bytes.
    let folder = folder.with("p/correct.py", tree_program("1"));
    assert!(folder.run(&format!("gen ./p --shape {}", names[0])).printed(0) == inputs[0]);
}

#[test]
#[ignore = "needs testlib.h, g++ and python3"]
fn an_input_that_the_references_cast_doubt_on_gives_no_verdict() {
    let narrow = "#include <stdio.h>\nint main() { int sum = 0, one; scanf(\"%*d\");\n\
                  while (scanf(\"%d\", &one) == 1) sum += one;\nprintf(\"%d\\n\", sum); }";
    let folder = with_testlib()
        .with("p/validator.cpp", SUM_VALIDATOR)
        .with("p/generator.py", SUM_GENERATOR)
        .with("p/correct_a.c", narrow)
        .with("my.py", SUM);
    let judge = "judge ./p my.py --cases 20";
    let report = folder.run(&format!("{judge} --json")).json(0);
    assert_contains(&notes(&report, "coverage"), "the sanitizers stopped correct_a.c");
    assert_eq!(report["bounds"][0]["reached"], 3000);

    let folder =
        folder.with("p/correct_b.py", format!("assert int(input()) < 3000\n{}", &SUM[8..]));
    let folder = folder
        .with("p/correct_a.c", narrow.replace("int sum", "long sum").replace("%d\\n", "%ld\\n"));
    assert_contains(&folder.run(judge).printed(0), "(seed 0)\nsizes    n 2,999 of 3,000");

    let folder = folder.with("p/correct_a.c", narrow).with(
        "p/correct_b.py",
        "n = int(input())\nprint(sum(map(int, input().split())) + (n > 99))",
    );
    let text = folder.run(judge).printed(0);
    assert_contains(&text, "(seed 0), on small cases only\nsizes    n 9 of 3,000");
    assert_contains(&text, "correct_a.c and correct_b.py disagreed");

    // What was grown is not kept past a change to any reference's module.
    let folder = folder.with("p/correct_b.py", "import part").with("p/part.py", "print(-1)");
    assert!(!folder.run("gen ./p --list").printed(0).contains("smallest"));
    let folder = folder.with("p/part.py", SUM);
    assert_contains(&folder.run("gen ./p --list").printed(0), "smallest");
    assert_eq!(folder.run("export ./p out --format flat").status, 0);
    let exported = fs::read_dir(folder.path("out")).unwrap().flatten();
    assert!(
        exported.map(|file| fs::read(file.path()).unwrap()).any(|case| case.starts_with(b"3000\n"))
    );

    // A brute force need not answer, and a crash still counts there.
    let folder = folder.with("brute.py", format!("assert int(input()) < 99\n{}", &SUM[8..]));
    let stress = "stress --against brute.py --gen p/generator.py --validator p/validator.cpp --cases 20 --json";
    let report = folder.run(&format!("{stress} --large my.py")).json(0);
    assert_contains(&notes(&report, "coverage"), "only time, memory and crashes were checked");
    let folder = folder.with("short.py", format!("assert int(input()) < 999\n{}", &SUM[8..]));
    assert_eq!(folder.run(&format!("{stress} short.py")).json(0)["bounds"], json!([]));
    let report = folder.run(&format!("{stress} --large short.py --shrink-seconds 1")).json(1);
    assert_eq!(report["verdict"], "RE");
    assert_eq!(report["counterexample"]["expected"], json!(null));

    let folder = folder.with("valid.py", "");
    folder
        .run("stress my.py --against my.py --gen p/generator.py --validator valid.py --large")
        .refused("the validator does not use testlib");
}

#[test]
#[ignore = "needs testlib.h, g++ and python3"]
fn permutations_distinct_lists_and_long_texts_reach_their_bounds() {
    let validator = r#"#include "testlib.h"
bool are_distinct(std::vector<int> list) { return std::set<int>(list.begin(), list.end()).size() == list.size(); }
int main(int argc, char** argv) {
    registerValidation(argc, argv);
    inf.readLine("[a-z]{1,5000}", "text");
    int n = inf.readInt(2, 3000, "n");
    inf.readEoln();
    for (int row = 0; row < 3; row++) {
        ensure(are_distinct(inf.readInts(n, 1, n, "order")));
        inf.readEoln();
    }
    auto one = inf.readInts(n, 1, 100000, "one");
    inf.readEoln();
    auto other = inf.readInts(n, 1, 100000, "other");
    inf.readEoln();
    ensure(are_distinct(one) && are_distinct(other));
    inf.readEof();
}"#;
    let generator = "from random import *\nprint('ab' * randint(90, 400))\nn = randint(2, 5)\nprint(n)\n\
                     for most in n, n, n, 99999, 99999: print(*sample(range(1, most + 1), n))";
    let folder = with_testlib()
        .with("p/validator.cpp", validator)
        .with("p/generator.py", generator)
        .with("p/correct.py", "print(len(input()))");
    let bounds = json!([
        {"name": "the length of text", "limit": 5000, "reached": 5000},
        {"name": "n", "limit": 3000, "reached": 3000},
    ]);
    assert_eq!(folder.run("judge ./p p/correct.py --cases 0 --json").json(0)["bounds"], bounds);
}

#[test]
#[ignore = "needs testlib.h, g++ and python3"]
fn a_grid_with_one_door_is_grown_by_its_generator() {
    let validator = r#"#include "testlib.h"
int main(int argc, char** argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 300, "n"), doors = 0;
    inf.readEoln();
    for (int row = 0; row < n; row++) {
        std::string cells = inf.readLine();
        doors += std::count(cells.begin(), cells.end(), 'D');
        ensure(int(cells.size()) == n && doors == 1);
    }
    inf.readEof();
}"#;
    let generator = r#"#include "testlib.h"
int main(int argc, char** argv) {
    registerGen(argc, argv, 1);
    int n = rnd.next(2, 9);
    println(n);
    println("D" + std::string(n - 1, '.'));
    for (int row = 1; row < n; row++) println(std::string(n, '.'));
}"#;
    let folder = with_testlib()
        .with("p/validator.cpp", validator)
        .with("p/generator.cpp", generator)
        .with("p/correct.py", "print(input())");
    let bounds = folder.run("judge ./p p/correct.py --cases 0 --json").json(0)["bounds"].take();
    assert_eq!(bounds[0], json!({"name": "n", "limit": 300, "reached": 300}));
}

#[test]
#[ignore = "needs testlib.h, g++ and python3"]
fn an_input_that_was_dropped_on_a_busy_machine_comes_back() {
    let folder = with_testlib();
    let busy = folder.path("busy");
    let reference = format!(
        "import os, time\nif int(input()) > 2000 and os.path.exists({busy:?}): time.sleep(1.3)\nprint(sum(map(int, input().split())))"
    );
    let folder = folder
        .with("p/metadata.yaml", "timeLimitMs: 100")
        .with("p/validator.cpp", SUM_VALIDATOR)
        .with("p/generator.py", SUM_GENERATOR)
        .with("p/correct.py", reference)
        .with("busy", "")
        .with("my.py", SUM);
    let reached = || {
        folder.run_plain("judge ./p my.py --cases 0 --json --no-sandbox").json(0)["bounds"][0]["reached"].as_u64()
    };
    assert!(reached() <= Some(2000));
    fs::remove_file(busy).unwrap();
    assert_eq!(reached(), Some(3000));
}
