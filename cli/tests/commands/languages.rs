//! Building source files. The ignored tests need gcc, g++, Python and a JDK; `.ci/run` runs them.

use crate::{Folder, Run, assert_contains, run};

/// Judges a program that prints 0, which is right only for a desert that loses no sand.
fn assert_runs(name: &str, source: &str, time_limit: f64, memory_limit: f64) {
    let folder = Folder::new().with(name, source);
    let report = folder.run(&format!("judge 20057 --json './{name}'")).json(1);
    assert_eq!(report["verdict"], "WA", "{report}");
    assert_eq!(report["counterexample"]["actual"], "0\n");
    assert_eq!(report["time_limit_seconds"], time_limit);
    assert_eq!(report["memory_limit_mb"], memory_limit);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1, "files were left beside it");
}

fn assert_fails(verdict: &str, name: &str, source: &str, words: &str) {
    let text = Folder::new().with(name, source).run(&format!("judge mecho {name}")).printed(1);
    assert!(text.starts_with(verdict), "{text}");
    assert_contains(&text, words);
}

#[test]
fn rust_is_built_whatever_its_path() {
    assert_runs("내 풀이/-a b; $c.rs", r#"fn main() { println!("0") }"#, 1.0, 512.0);
    assert_fails("CE", "a.rs", "fn main() { honey }", "cannot find value `honey`");
}

#[test]
fn what_is_missing_is_named() {
    let folder = Folder::new().with("a.cpp", "").with("a.kt", "");
    let without_path =
        folder.command("judge mecho a.cpp").env("PATH", folder.path("none")).output();
    Run::from(without_path.unwrap()).refused("cannot find g++");
    folder.run("judge mecho a.kt").refused("give a command after --");
    run("judge mecho missing.c").refused("cannot read missing.c");
    run("judge mecho -- ./missing").refused("cannot find ./missing");
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_and_cpp_get_bojs_flags() {
    let source =
        "#include <stdio.h>\n#if ONLINE_JUDGE && BOJ\nint main() { puts(\"0\"); }\n#endif\n";
    assert_runs("풀이 1.c", source, 1.0, 512.0);
    assert_runs("풀이 1.cpp", source, 1.0, 512.0);
    assert_fails("CE", "a.cpp", "int main() { honey; }", "a.cpp:1:14");
    assert_fails("RE", "a.cpp", "#include <cassert>\nint main() { assert(1 > 2); }", "1 > 2");
}

#[test]
#[ignore = "needs python3"]
fn python_gets_its_allowances() {
    assert_runs("random.py", "import random\nprint(random.randint(0, 0))\n", 5.0, 1056.0);
    assert_fails("CE", "a.py", "print(", "SyntaxError");
    assert_fails("RE", "a.py", "assert False", "AssertionError");
    assert_fails("MLE", "a.py", "a = [0] * 10**17", "MemoryError");
}

#[test]
#[ignore = "needs a JDK"]
fn java_runs_under_any_name() {
    let class = |name, body| {
        format!("public class {name} {{ public static void main(String[] a) {{ {body} }} }}")
    };
    let zero = "System.out.println(0); /* 곰 */";
    assert_runs("20057 풀이.java", &format!("\u{feff}{}", class("Main", zero)), 3.0, 1040.0);
    assert_runs("a.java", &format!("package boj;\n{}", class("Solution", zero)), 3.0, 1040.0);
    assert_fails("CE", "a.java", &class("Main", "honey();"), "cannot find symbol");
    let hoard = "var all = new java.util.ArrayList<int[]>(); for (;;) all.add(new int[99999]);";
    assert_fails("MLE", "a.java", &class("Main", hoard), "272 MB");
}
