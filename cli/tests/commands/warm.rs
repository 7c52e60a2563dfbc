//! Warm runs neither cause nor hide a verdict.

use serde_json::Value;

use crate::judge::{QUICK, notes};
use crate::{Folder, assert_contains};

const PYTHON: &str = r#"
import sys
def blast(g):
    near = lambda y, x: [g[b][a] for b, a in ((y, x), (y-1, x), (y+1, x), (y, x-1), (y, x+1)) if 0 <= b < r and 0 <= a < c]
    return ["".join("." if "O" in near(y, x) else "O" for x in range(c)) for y in range(r)]
def solve(text):
    global r, c
    r, c, n, *g = text.split()
    r, c, n = int(r), int(c), int(n)
    return "\n".join(["O" * c] * r if n % 2 == 0 else g if n == 1 else blast(g) if n % 4 == 3 else blast(blast(g)))
"#;

const JAVA: &str = r#"
import java.io.*; import java.util.*;
class Main {
    static int r, c, runs;
    static char[][] blast(char[][] g) {
        char[][] out = new char[r][c];
        for (int y = 0; y < r; y++) for (int x = 0; x < c; x++) {
            boolean hit = g[y][x] == 'O' || y > 0 && g[y-1][x] == 'O' || y+1 < r && g[y+1][x] == 'O' || x > 0 && g[y][x-1] == 'O' || x+1 < c && g[y][x+1] == 'O';
            out[y][x] = hit ? '.' : 'O';
        }
        return out;
    }
    static String solve(InputStream stream) {
        Scanner in = new Scanner(stream);
        r = in.nextInt(); c = in.nextInt();
        int n = in.nextInt();
        char[][] g = new char[r][];
        for (int y = 0; y < r; y++) g[y] = (n % 2 == 0 ? "O".repeat(c) : in.next()).toCharArray();
        if (n % 2 == 1 && n > 1) g = n % 4 == 3 ? blast(g) : blast(blast(g));
        StringBuilder text = new StringBuilder();
        for (char[] row : g) text.append(row).append('\n');
        return text.toString();
    }
    public static void main(String[] arguments) throws Exception { MAIN }
}
"#;

/// A board of 2 by 3 is in no stored case and no shape, so only a warm run meets one first.
fn assert_verdict(name: &str, source: &str, expected: &str) -> Value {
    let flags = if expected == "AC" { "--cases 10" } else { "--cases 100" };
    let judge = format!("judge bomberman {name} --json {flags} {QUICK}");
    let report = Folder::new().with(name, source).run(&judge).json((expected != "AC").into());
    assert_eq!(report["verdict"], expected, "{source}\n{report}");
    report
}

#[test]
#[ignore = "needs python3"]
fn python_programs_get_the_verdicts_of_fresh_processes() {
    for (expected, main) in [
        ("AC", "import os\nos.write(1, solve(open(0).read()).encode())\nos._exit(0)"),
        (
            "AC",
            "import threading\nthreading.Thread(target=lambda: print(solve(sys.stdin.read()))).start()",
        ),
        (
            "AC",
            "assert not hasattr(sys, 'ran')\nsys.ran = open('/dev/stdout', 'w')\nsys.ran.write(solve(open('/dev/stdin').read()))\nsys.ran.close()",
        ),
        ("RE", "print(solve(sys.stdin.read()))\nsys.exit(0.0 if (r, c) == (2, 3) else 0)"),
        (
            "WA",
            "print(solve(sys.stdin.read()))\nclass A:\n def __del__(self): print('x')\nif (r, c) == (2, 3): kept = A()",
        ),
        (
            "WA",
            "import atexit\nprint(solve(sys.stdin.read()))\natexit.register(print, 'x' * ((r, c) == (2, 3)))",
        ),
    ] {
        assert_verdict("a.py", &format!("{PYTHON}{main}"), expected);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_dependence_on_the_order_of_a_set_is_found_and_named() {
    let main = "print(solve(sys.stdin.read()), 'x' * (hash('bee') % 9 == 0))";
    let folder = Folder::new().with("a.py", format!("{PYTHON}{main}"));
    let report = folder.run(&format!("judge bomberman a.py --json --jobs 1 {QUICK}")).json(1);
    assert_contains(&notes(&report, "flaky"), "PYTHONHASHSEED=");
}

#[test]
#[ignore = "needs a JDK"]
fn java_programs_get_the_verdicts_of_fresh_processes() {
    for (expected, main) in [
        (
            "AC",
            "if (runs++ == 0) new Thread(() -> { System.out.print(solve(System.in)); System.exit(0); }).start();",
        ),
        (
            "AC",
            "new FileOutputStream(FileDescriptor.out).write(solve(new FileInputStream(FileDescriptor.in)).getBytes());",
        ),
        ("RE", "System.out.print(solve(System.in)); System.exit(r == 2 && c == 3 ? 1 : 0);"),
        (
            "WA",
            "System.out.print(solve(System.in)); if (r == 2 && c == 3) Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(1)));",
        ),
        (
            "WA",
            "String s = solve(System.in); try { if (r == 2 && c == 3) System.exit(0); } finally { System.out.print(s); }",
        ),
        (
            "WA",
            "System.out.print(solve(System.in)); if (r == 2 && c == 3) new FileOutputStream(FileDescriptor.out).write('x');",
        ),
    ] {
        assert_verdict("a.java", &JAVA.replace("MAIN", main), expected);
    }
}

const NODE: &str = r#"
let r, c;
const blast = g => g.map((row, y) => [...row].map((_, x) =>
    [g[y][x], g[y - 1]?.[x], g[y + 1]?.[x], row[x - 1], row[x + 1]].includes('O') ? '.' : 'O').join(''));
function solve(text) {
    const [rows, columns, n, ...g] = text.trim().split(/\s+/);
    [r, c] = [+rows, +columns];
    return (n % 2 == 0 ? g.map(() => 'O'.repeat(c)) : n == 1 ? g : n % 4 == 3 ? blast(g) : blast(blast(g))).join('\n');
}
"#;

/// Judges a right program that says whether its process is a warm one, and counts the fresh ones.
fn assert_mostly_warm(name: &str, source: &str) {
    let folder = Folder::new().with("fresh", "");
    let source = source.replace("LOG", &folder.path("fresh").to_string_lossy());
    let folder = folder.with(name, source);
    let report = folder
        .run(&format!("judge bomberman {name} --json --cases 200 --jobs 2 --no-sandbox {QUICK}"))
        .json(0);
    let fresh = folder.read("fresh").len() as u64;
    assert!((1..report["cases"].as_u64().unwrap() / 2).contains(&fresh), "{fresh} fresh: {report}");
}

#[test]
#[ignore = "needs Node"]
fn node_programs_get_the_verdicts_of_fresh_processes() {
    let read = "const answer = solve(require('fs').readFileSync(0, 'utf8'));";
    for (expected, main) in [
        ("RE", "console.log(answer); process.exitCode = +(r == 2 && c == 3);"),
        ("RE", "console.log(answer); if (r == 2 && c == 3) Promise.reject(1);"),
        ("WA", "console.log(answer); if (r == 2 && c == 3) setTimeout(console.log, 5, 'x');"),
        (
            "WA",
            "console.log(answer); if (r == 2 && c == 3) process.on('exit', () => console.log('x'));",
        ),
        ("WA", "try { if (r == 2 && c == 3) process.exit(); } finally { console.log(answer); }"),
    ] {
        assert_verdict("a.js", &format!("{NODE}{read}{main}"), expected);
    }

    let log = "if ('pid' in process) fs.appendFileSync('LOG', '.');";
    let lines = "let text = ''; if (!Array.ran) readline.createInterface({ input: process.stdin })\
        .on('line', line => text += line + ' ').on('close', () => { console.log(solve(text)); process.exit(); });\
        Array.ran = true;";
    let required = "const fs = require('fs'), readline = require('readline');";
    assert_mostly_warm("a.js", &format!("{required}{NODE}{log}{lines}"));
    let imported = "import fs, { readFileSync } from 'node:fs';";
    let main = "process.stdout.write(solve(readFileSync('/dev/stdin').toString()));";
    // The warm process dies at every thirtieth case, as an interpreter can by a fault of its own.
    let die = "const real = Buffer.constructor('return process')(); real.cases ??= 0;\
        if (++real.cases == 30) real.kill(real.pid, 'SIGKILL');";
    assert_mostly_warm("a.mjs", &format!("{imported}{NODE}{log}{die}{main}"));
}

#[test]
#[ignore = "needs Kotlin and a JDK"]
fn kotlin_gets_warm_runs_that_keep_no_unread_input() {
    let source = r#"
fun blast(g: List<String>) = g.mapIndexed { y, row -> row.indices.joinToString("") { x ->
    val near = listOf(y to x, y - 1 to x, y + 1 to x, y to x - 1, y to x + 1)
    if (near.any { g.getOrNull(it.first)?.getOrNull(it.second) == 'O' }) "." else "O" } }
fun main() {
    if (!System.getProperty("sun.java.command").contains("Warm")) java.io.File("LOG").appendText(".")
    val (r, c, n) = readLine()!!.split(" ").map { it.toInt() }
    val g = List(r) { if (n % 2 == 0) "O".repeat(c) else readLine()!! }
    println((if (n % 2 == 0 || n == 1) g else if (n % 4 == 3) blast(g) else blast(blast(g))).joinToString("\n"))
}"#;
    assert_mostly_warm("a.kt", source);
}

/// It stands in for testlib. Each program that includes it logs whether it was forked, and what it was given.
#[cfg(target_os = "linux")]
const TESTLIB: &str = r#"#include <bits/stdc++.h>
#include <unistd.h>
void log_run(const std::string& file, const std::string& given) {
    std::ofstream("FOLDER/" + file, std::ios::app) << (getpgrp() == getpid() ? "fresh " : "warm ") + given + '\n';
}"#;
#[cfg(target_os = "linux")]
const TESTLIB_GENERATOR: &str = r#"#include "testlib.h"
int runs = 0;
int main(int count, char **words) {
    log_run("made", std::to_string(++runs) + '|' + words[1] + '|' + words[2] + '|' + words[count - 1]);
    if (words[3] == std::string("50")) std::cout << std::string(3 << 20, '0');
    std::cout << words[3] << '\n';
}"#;
/// It reads before `main` starts.
#[cfg(target_os = "linux")]
const TESTLIB_VALIDATOR: &str = r#"#include "testlib.h"
int read_seed() { int seed = -1; scanf("%d", &seed); return seed; }
int seed = read_seed();
int main() {
    log_run("validated", std::to_string(seed));
    if (seed == 150) return fputs("too great", stderr), 3;
}"#;

#[test]
#[ignore = "needs g++"]
#[cfg(target_os = "linux")]
fn testlib_generators_and_validators_fork_for_each_case_and_start_from_nothing() {
    let echo =
        "#include <stdio.h>\nint main() { int seed; scanf(\"%d\", &seed); printf(\"%d\", seed); }";
    let folder = Folder::new().with("a.c", echo).with("b.c", echo);
    let testlib = TESTLIB.replace("FOLDER", &folder.path("").to_string_lossy());
    let folder = folder.with("testlib.h", testlib);
    let folder = folder.with("gen.cpp", TESTLIB_GENERATOR).with("val.cpp", TESTLIB_VALIDATOR);
    let stress = |cases: u32| {
        let flags = format!("--validator val.cpp --no-sandbox --jobs 2 --cases {cases}");
        folder.run(&format!("stress a.c --against b.c --gen \"gen.cpp 'a b' ''\" {flags}"))
    };

    assert_contains(&stress(100).printed(0), "accepted on 100 cases");
    let (made, validated) = (folder.read("made"), folder.read("validated"));
    for seed in 10..100 {
        assert_contains(&made, &format!("warm 1|a b||{seed}\n"));
        // That input is too long for a warm run.
        let kind = if seed == 50 { "fresh" } else { "warm" };
        assert_contains(&validated, &format!("{kind} {seed}\n"));
        assert_eq!(made.contains(&format!("fresh 1|a b||{seed}\n")), seed == 50, "{made}");
    }
    stress(200).refused("refused the input: too great");
}
