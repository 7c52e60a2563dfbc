//! Small cases a second in the sandbox, beside `--no-sandbox`.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use gridjudge_benches::{build, whole, working_tree};
use gridjudge_guard::median;

const ROUNDS: usize = 9;
const CASES: u32 = 3000;
/// Each adds two numbers, so nearly all of the time is the judge's own.
const PROGRAMS: [(&str, &str); 3] = [
    (
        "sum.cpp",
        r#"#include <cstdio>
int main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", a + b); }"#,
    ),
    ("sum.py", "print(sum(map(int, input().split())))"),
    (
        "Main.java",
        r#"public class Main { public static void main(String[] a) throws Exception {
    String[] words = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine().split(" ");
    System.out.println(Long.parseLong(words[0]) + Long.parseLong(words[1])); } }"#,
    ),
];

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let gridjudge = build(&working_tree()?, whole::BUILD, folder.join("gridjudge"))?;
    fs::create_dir(folder.join("tests"))?;
    for case in 0..CASES {
        fs::write(folder.join(format!("tests/{case}.in")), format!("{case} 1\n"))?;
        fs::write(folder.join(format!("tests/{case}.out")), format!("{}\n", case + 1))?;
    }

    println!("| program | cases a second | with `--no-sandbox` | ratio |");
    println!("| --- | ---: | ---: | ---: |");
    for (name, source) in PROGRAMS {
        fs::write(folder.join(name), source)?;
        let rate = |flags: &[&str]| {
            let mut judge = Command::new(&gridjudge);
            judge
                .args(["judge", "tests/", name])
                .args(flags)
                .current_dir(folder)
                .stdout(Stdio::null());
            judge.env("GRIDJUDGE_CACHE", folder).env_remove("LD_LIBRARY_PATH");
            let start = Instant::now();
            ensure!(judge.status()?.success(), "{judge:?} failed");
            Ok(f64::from(CASES) / start.elapsed().as_secs_f64())
        };
        let mut confined = Vec::new();
        let mut unconfined = Vec::new();
        for _ in 0..=ROUNDS {
            confined.push(rate(&[])?);
            unconfined.push(rate(&["--no-sandbox"])?);
        }
        // The first round builds the program.
        confined.remove(0);
        unconfined.remove(0);
        let ratio = median(confined.iter().zip(&unconfined).map(|(ours, theirs)| ours / theirs));
        println!("| `{name}` | {:.0} | {:.0} | {ratio:.2} |", median(confined), median(unconfined));
    }
    Ok(())
}
