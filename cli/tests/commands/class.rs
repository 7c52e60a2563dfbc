//! Students are graded apart, and see no secret test. The problem is to double a number.

use serde_json::Value;

use crate::judge::QUICK;
use crate::{Folder, assert_contains, is_left_out};

const C: &str =
    "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";
const PYTHON: &str = "print(2 * int(input()))";
const JAVA: &str = "public class Main { public static void main(String[] a) { System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }";
const RUST: &str = "pub fn run() { for n in std::io::stdin().lines() { println!(\"{}\", 2 * n.unwrap().parse::<u32>().unwrap()) } }";
const TWICE: &str = "public class Twice { public static int of(int n) { return 2 * n; } }";

fn class(files: &[(&str, &str)]) -> Folder {
    let tests = [
        ("t/sample.in", "1\n"),
        ("t/sample.out", "2\n"),
        ("t/zebra.in", "4321\n"),
        ("t/zebra.out", "8642\n"),
    ];
    let folder = tests.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text));
    files.iter().fold(folder, |folder, (name, text)| folder.with(&format!("c/{name}"), text))
}

fn rows(folder: &Folder, flags: &str) -> Vec<Value> {
    let run = folder.run(&format!("grade ./t c --json {QUICK} {flags}"));
    let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    report["results"].as_array().unwrap().clone()
}

fn verdicts(folder: &Folder, flags: &str) -> String {
    let verdict = |row: &Value| format!("{} {}", row["student"], row["verdict"]).replace('"', "");
    rows(folder, flags).iter().map(verdict).collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "needs gcc, python3 and java"]
fn nobody_can_use_a_classmates_work() {
    if is_left_out() {
        return;
    }
    let folder =
        class(&[("a.c", C), ("b.py", PYTHON), ("d/Main.java", JAVA), ("d/Twice.java", TWICE)]);
    let whole = folder.path("c").display().to_string();
    let folder = folder
        .with("c/e.c", "#include \"a.c\"")
        .with("c/f/main.c", format!("#include \"{whole}/a.c\""))
        .with("c/g.py", "import b")
        .with("c/h.py", format!("exec(open('{whole}/b.py').read())"))
        .with("c/i/Main.java", format!("// package i;\nimport d.*;\n{JAVA}"));
    std::os::unix::fs::symlink("a.c", folder.path("c/j.c")).unwrap();
    assert_eq!(verdicts(&folder, ""), "a AC, b AC, d AC, e CE, f CE, g RE, h RE, i CE, j error");
}

#[test]
#[ignore = "needs every compiler"]
fn a_program_may_have_several_files_in_every_language() {
    let folder = class(&[
        (
            "c/main.c",
            &C.replace("2 * n", "twice(n)").replace("int main", "#include \"util.h\"\nint main"),
        ),
        ("c/util.h", "int twice(int);"),
        ("c/util.c", "int twice(int n) { return 2 * n; }"),
        (
            "go/main.go",
            "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(twice(n)) }",
        ),
        ("fractions.py", "import fractions\nprint(2 * fractions.Fraction(input()))"),
        ("go/util.go", "package main\nfunc twice(n int) int { return 2 * n }"),
        ("java/src/Main.java", &format!("import lib.Twice;\n{JAVA}")),
        ("java/src/lib/Twice.java", &format!("package lib;\n{TWICE}")),
        ("kotlin/a.kt", "fun main() { println(twice(readLine()!!.toInt())) }"),
        ("kotlin/b.kt", "fun twice(n: Int) = 2 * n"),
        ("node/a.js", "console.log(require('./b').twice(require('fs').readFileSync(0)))"),
        ("node/b.js", "exports.twice = n => 2 * n"),
        ("python/solve.py", "from lib.b import twice\nprint(twice(int(input())))"),
        ("python/lib/b.py", "def twice(n): return 2 * n"),
        ("rust-package/Cargo.toml", "[package]\nname = \"my-work\""),
        ("rust-package/build.rs", "fn main() {}"),
        ("rust-package/src/main.rs", "fn main() { my_work::run() }"),
        ("rust-package/src/lib.rs", RUST),
        ("rust/src/main.rs", "mod b; fn main() { b::run() }"),
        ("rust/src/b.rs", RUST),
    ]);
    assert_eq!(
        verdicts(&folder, ""),
        "c AC, fractions AC, go AC, java AC, kotlin AC, node AC, python AC, rust AC, rust-package AC"
    );
}

#[test]
fn an_unclear_program_is_an_error_until_it_is_named_and_nobody_drops_out() {
    let folder = class(&[
        ("a/new.rs", "fn main() { honey }"),
        ("a/old.rs", "fn main() {}"),
        ("b/essay.pdf", ""),
    ]);
    let rows = rows(&folder, "");
    assert_contains(
        rows[0]["error"].as_str().unwrap(),
        "which of new.rs, old.rs is the program; name it with --entry",
    );
    assert_contains(rows[1]["error"].as_str().unwrap(), "no program");
    for entry in ["new", "new.rs"] {
        assert_eq!(verdicts(&folder, &format!("--entry {entry}")), "a CE, b error");
    }
    assert_contains(&folder.run("judge ./t c/a --entry new").printed(1), "c/a/new.rs:1");
}

#[test]
#[ignore = "needs python3"]
fn a_page_gives_nothing_of_a_secret_test_away() {
    let on_secret =
        |deed: &str| format!("import sys, time\nn = int(input())\nif n > 1: {deed}\nprint(2 * n)");
    let folder = class(&[
        ("crash.py", &on_secret("sys.exit(f'it is {n}')")),
        ("right.py", &on_secret("time.sleep(0.2)")),
        ("sample.py", "print('moose')"),
        ("wrong.py", &on_secret("print(n)")),
    ]);
    let folder = folder.with("check.py", "import sys\ngot, want = (open(name).read() for name in sys.argv[2:4])\nif got != want: sys.exit(f'not {want}')");
    let pages = |flags: &str| {
        folder.run(&format!("grade ./t c --checker check.py --feedback pages {flags}")).printed(1);
        ["crash", "right", "sample", "wrong"]
            .map(|name| folder.read(&format!("pages/c_{name}.py.txt")))
    };
    let hidden = pages("");
    for secret in ["4321", "8642", "zebra"] {
        assert!(!hidden.concat().contains(secret), "{hidden:#?}");
    }
    assert_contains(&hidden[2], "moose");
    assert_contains(&hidden[3], "It passed 1 of 2 tests.\n\nWA  wrong answer on test 2 of 2");
    assert_contains(&pages("--show-tests")[3], "4321");
}

#[test]
fn control_characters_reach_neither_the_table_nor_a_page() {
    let folder = class(&[("a\x1b[2J\r\n\x07.rs", "compile_error!(\"\\x1b[2J\\x07\\0\");")]);
    folder.run("grade ./t c --csv g.csv --feedback pages").printed(1);
    let page = folder.path("pages").read_dir().unwrap().next().unwrap().unwrap().path();
    let page = std::fs::read_to_string(page).unwrap().replace('\n', "");
    let table = folder.read("g.csv");
    assert_eq!(table.matches("\r\n").count(), 2);
    assert_contains(&table, ",note,student,score\r\n");
    assert!(!(page + &table.replace("\r\n", "")).contains(char::is_control));
}
