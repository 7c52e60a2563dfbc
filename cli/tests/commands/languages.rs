//! Building source files. The ignored tests need the compilers; `.ci/run` runs them.

use crate::judge::QUICK;
use crate::{Folder, Run, assert_contains, run};

/// Judges a program that prints 0, which is right only for a desert that loses no sand.
fn assert_runs(name: &str, source: &str, time_limit: f64, memory_limit: f64) {
    let folder = Folder::new().with(name, source);
    let report = folder.run(&format!("judge 20057 --json {QUICK} './{name}'")).json(1);
    assert_eq!(report["verdict"], "WA", "{report}");
    assert_eq!(report["counterexample"]["actual"], "0\n");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1, "files were left beside it");
    let limits = folder.with(name, "}").limits("20057", &format!("./{name}"));
    assert_eq!(limits, (time_limit, memory_limit));
}

/// What a program that gets WA printed.
#[track_caller]
fn printed(judge: &mut std::process::Command) -> String {
    let report = Run::from(judge.output().unwrap()).json(1);
    assert_eq!(report["verdict"], "WA", "{report}");
    report["counterexample"]["actual"].as_str().unwrap().into()
}

fn assert_fails(verdict: &str, name: &str, source: impl AsRef<[u8]>, words: &str) {
    let text = Folder::new()
        .with(name, source)
        .run(&format!("judge mecho {name} --shrink-seconds 0.001 --explain-seconds 0.001"))
        .printed(1);
    assert!(text.starts_with(verdict), "{text}");
    assert_contains(&text, words);
}

#[test]
fn rust_is_built_whatever_its_path() {
    assert_runs("내 풀이/-a b; $c.rs", r#"fn main() { println!("0") }"#, 1.0, 528.0);
    let folder = Folder::new().with("@a.rs", r#"fn main() { print!("7") }"#).with("a.rs", "honey");
    assert_eq!(printed(&mut folder.command(&format!("judge tornado @a.rs --json {QUICK}"))), "7");
    assert_fails("CE", "a.rs", "fn main() { honey }", "cannot find value `honey`");
}

#[test]
fn what_is_missing_is_named() {
    let folder = Folder::new().with("a.cpp", "").with("a.rb", "");
    let without_path = folder
        .command("judge mecho a.cpp")
        .env_remove("CXX")
        .env("PATH", folder.path("none"))
        .output();
    Run::from(without_path.unwrap()).refused("cannot find g++");
    folder.run("judge mecho a.rb").refused("add --language, or give a command after --");
    run("judge mecho -- 'ruby a.rb'").refused("leave out the quotes");
    run("judge mecho 'ruby a.rb'").refused("without the quotes");
    let other_compiler = folder.command("judge mecho a.cpp").env("CXX", "my-c++ -v").output();
    Run::from(other_compiler.unwrap()).refused("cannot find my-c++");
    run("judge mecho missing.c").refused("cannot read missing.c");
    run("judge mecho -- ./missing").refused("cannot find ./missing");
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_and_cpp_get_bojs_flags() {
    let source =
        "#include <stdio.h>\n#if ONLINE_JUDGE && BOJ\nint main() { puts(\"0\"); }\n#endif\n";
    assert_runs("풀이 1.c", source, 1.0, 512.0);
    assert_runs("풀이 1.cpp", &source.replace("puts", "register int n; puts"), 1.0, 512.0);
    let folder = Folder::new().with("@a.c", source).with("a.c", "honey 'bee");
    assert_eq!(printed(&mut folder.command(&format!("judge tornado @a.c --json {QUICK}"))), "0\n");
    assert_fails("CE", "a.cpp", "int main() { honey; }", "a.cpp:1:14");
    assert_fails("RE", "a.cpp", "#include <cassert>\nint main() { assert(1 > 2); }", "1 > 2");
}

#[test]
#[ignore = "needs python3"]
fn python_gets_its_allowances() {
    assert_runs("random.py", "import random\nprint(random.randint(0, 0))\n", 5.0, 1056.0);
    assert_fails("CE", "a.py", "print(", "SyntaxError");
    assert_fails("CE", "a.py", b"# \xb0\xf5\nprint(0)", "a.py:1: error: the file is not UTF-8");
    assert_fails("RE", "mine.py", "assert False", "File \"mine.py\", line 1");
    assert_fails("RE", "a.py", "def f(): f()\nf()", "The stack overflowed");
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
    assert_fails(
        "CE",
        "a.java",
        class("Main", "honey();"),
        "\na.java:1: error: cannot find symbol",
    );
    let hoard = "var all = new java.util.ArrayList<int[]>(); for (;;) all.add(new int[99999]);";
    assert_fails("MLE", "a.java", class("Main", hoard), "272 MB");
    assert_fails("RE", "a.java", class("Main", "a[0].length();"), "Main.main(a.java:1)");
    assert_fails(
        "WA",
        "a.java",
        class("Main", "System.out.println(new int[50_000_000].length);"),
        "50000000",
    );
}

#[test]
#[ignore = "needs a JDK"]
fn the_compiler_says_which_java_class_runs_in_any_locale_and_folder() {
    let main = "{ public static void main(String[] a) { System.out.print(7); } }";
    for source in [
        format!(
            "/*\npublic class Main {{\n*/ package a . b; public final strictfp class 곰 {main}"
        ),
        format!("class Main {{}}\nclass Solution {main}"),
    ] {
        let folder = Folder::new().with("a.java", source).with("임시: 1/keep", "");
        let mut judge = folder.command(&format!("judge tornado a.java --json {QUICK}"));
        assert_eq!(printed(judge.env("LC_ALL", "C").env("TMPDIR", folder.path("임시: 1"))), "7");
    }
    assert_fails("CE", "a.java", "class Main {}", "no class has a main method");
}

#[test]
#[ignore = "needs Node"]
fn no_package_json_changes_a_verdict() {
    let plain = "if (require.main === module) process.stdout.write(require('./h'))";
    let module = "import fs from 'fs'; fs.writeSync(1, '7')";
    for (package, source) in [
        (r#"{"type": "module"}"#, plain),
        ("{", "require('fs').writeSync(1, '7')"),
        (r#"{"type": "commonjs"}"#, module),
    ] {
        let folder = Folder::new().with("package.json", package).with("src/a.js", source);
        let folder = folder.with("src/h.js", "module.exports = '7'");
        let mut judge = folder.command(&format!("judge tornado src/a.js --json {QUICK}"));
        assert_eq!(printed(&mut judge), "7", "{package}");
    }
}

#[test]
#[ignore = "needs Node"]
fn node_loses_no_output_by_exiting_at_once() {
    let print = "console.log('a'.repeat(1 << 20)); process.stdout.write('b'.repeat(1 << 20));";
    let folder = Folder::new()
        .with("t/1.in", "1")
        .with("t/1.out", format!("{}\n{}", "a".repeat(1 << 20), "b".repeat(1 << 20)))
        .with("a.js", format!("{print} process.exit()"))
        .with("a.mjs", format!("import {{ exit }} from 'process'; {print} exit()"))
        .with("a \"b/empty", "");
    for program in ["a.js", "a.mjs", "-- node a.js"] {
        let mut judge = folder.command(&format!("judge t/ --json {QUICK} {program}"));
        let output = judge.env("TMPDIR", folder.path("a \"b")).output().unwrap();
        assert_eq!(Run::from(output).json(0)["verdict"], "AC", "{program}");
    }
}

#[test]
fn a_utf16_source_is_called_that() {
    assert_fails("CE", "a.py", b"\xff\xfe1\0", "saved as UTF-16");
}

#[test]
#[ignore = "needs Node and Go"]
fn node_and_go_get_their_allowances() {
    assert_runs("풀이 1.js", "console.log('0')", 5.0, 1024.0);
    assert_fails("CE", "a.js", "let = ;", "SyntaxError");
    assert_runs(
        "_a_test.go",
        "package main\nimport \"fmt\"\nfunc main() { fmt.Println(0) }",
        3.0,
        1024.0,
    );
    assert_fails(
        "CE",
        "a.go",
        "package main\nfunc main() { honey() }",
        "\na.go:2:15: undefined: honey",
    );
}

#[test]
#[ignore = "needs Kotlin"]
fn kotlin_gets_javas_allowances() {
    assert_runs("풀이 1.kt", "fun main() { println(0) }", 3.0, 1040.0);
}

#[test]
#[ignore = "needs the compilers"]
fn a_source_gets_its_sibling_files_in_every_language() {
    for (name, source, sibling, contents) in [
        ("a.c", "#include \"h.h\"\nint main() { printf(\"%d\", N); }", "h.h", "#define N 7"),
        ("a.rs", "mod h; fn main() { print!(\"{}\", h::N) }", "h.rs", "pub const N: u8 = 7;"),
        ("a.py", "import h\nprint(h.N, end='')", "h.py", "N = 7"),
        ("a.js", "process.stdout.write(require('./h'))", "h.js", "module.exports = '7'"),
        (
            "a.go",
            "package main\nimport \"fmt\"\nfunc main() { fmt.Print(N) }",
            "h.go",
            "package main\nconst N = 7",
        ),
        (
            "a.java",
            "class Main { public static void main(String[] a) { System.out.print(H.N); } }",
            "H.java",
            "class H { static int N = 7; }",
        ),
    ] {
        let folder = Folder::new()
            .with(&format!("src/{name}"), source)
            .with(&format!("src/{sibling}"), contents);
        let report = folder.run(&format!("judge tornado src/{name} --json {QUICK}")).json(1);
        assert_eq!(report["counterexample"]["actual"], "7", "{name}: {report}");
        assert_eq!(std::fs::read_dir(folder.path("src")).unwrap().count(), 2, "{name}");
    }
}

#[test]
#[ignore = "needs g++"]
fn a_compile_error_comes_before_any_warnings_and_cpp20_is_suggested() {
    let noisy = format!("{}int main() {{ honey; }}", "#warning noise\n".repeat(2000));
    let report = Folder::new().with("a.cpp", noisy).run("judge mecho a.cpp --json").json(1);
    assert_contains(report["compiler_output"].as_str().unwrap().lines().nth(1).unwrap(), "honey");

    let folder =
        Folder::new().with("a.cpp", "consteval int f() { return 0; } int main() { return f(); }");
    assert_contains(&folder.run("judge mecho a.cpp").printed(1), "hint: It compiles as C++20");
    assert!(folder.run("judge mecho a.cpp --language c++20").printed(1).starts_with("WA"));
}

/// The compiler is a script around the real one, which acts as if it had fewer libraries.
#[test]
#[ignore = "needs gcc"]
fn c_is_judged_without_static_libraries_or_sanitizers() {
    let script = "case \"$*\" in *-static* | *-fsanitize*) echo 'ld: cannot find -lm' >&2; exit 1;; esac; exec gcc \"$@\"";
    let folder = Folder::new()
        .with("cc", script)
        .with("a.c", "main() { int n; scanf(\"%d\", &n); puts(\"0\"); }");
    let output = folder.command("judge tornado a.c").env("CC", "sh cc").output();
    let text = Run::from(output.unwrap()).printed(1);
    assert!(text.starts_with("WA"), "{text}");
    assert_eq!(text.matches("could not be built with the sanitizers").count(), 1);
}

#[test]
#[ignore = "needs g++"]
fn scratch_files_and_forked_children_cause_no_verdict() {
    let right = gridjudge_problems::BOMBERMAN.solution.unwrap().text;
    let with = |code: &str| {
        let headers = "#include <bits/stdc++.h>\n#include <sys/wait.h>\n#include <unistd.h>\n";
        headers.to_owned() + &right.replacen("int main() {", &format!("int main() {{ {code}"), 1)
    };
    let scratch = r#"std::ofstream("s") << std::cin.rdbuf(); usleep(2000); std::ifstream in("s"); std::cin.rdbuf(in.rdbuf());"#;
    let forks = "std::vector<char> big(60 << 20, 1); for (int i = 0; i < 3; i++) if (!fork()) { usleep(40000); _exit(!big[i]); } while (wait(0) > 0);";
    for code in [scratch, forks] {
        let folder = Folder::new().with("a.cpp", with(code));
        folder.run("judge bomberman a.cpp --cases 20 --jobs 4 --memory-limit 128").printed(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs g++"]
fn a_precompiled_header_changes_no_verdict() {
    let source = |body: &str| format!("#include <bits/stdc++.h>\nint main() {{ {body} }}\n");
    let mut folder = Folder::new().with("p/problem.yaml", "limits: {time_limit: 600}");
    folder = folder.with("p/data/secret/1.in", "").with("p/data/secret/1.ans", "7");
    for (name, body) in [
        ("a", "puts(\"7\");"),
        ("b", "printf(\"7\");"),
        ("c", "std::cout << 7;"),
        ("d", "std::cout << 8;"),
        ("e", "honey();"),
    ] {
        folder = folder.with(&format!("p/submissions/accepted/{name}.cpp"), source(body));
    }
    let lines = folder.run("check ./p --jobs 1").printed(1);
    for part in ["c.cpp: it passes", "d.cpp: it gets WA", "e.cpp:2:14: error: "] {
        assert_contains(&lines, part);
    }
    let kept = walkdir::WalkDir::new(folder.1.path()).into_iter().flatten();
    assert_eq!(kept.filter(|file| file.file_name() == "precompiled.h.gch").count(), 1);
}
