//! A verdict rests on the program's own time and memory. The problem is to repeat the input.

use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::judge::{QUICK, notes};
use crate::{Folder, Run, assert_contains};

const HEADERS: &str = "#define _GNU_SOURCE\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n\
    #include <string.h>\n#include <time.h>\n#include <unistd.h>\n";

fn problem() -> Folder {
    Folder::new().with("t/1.in", "1\n").with("t/1.out", "1\n")
}

fn report(folder: &Folder, source: &str, flags: &str) -> Value {
    let run = folder.run(&format!("judge ./t {source} --json {QUICK} {flags}"));
    serde_json::from_str(&run.stdout).expect(&run.stderr)
}

/// A program that does something, and then repeats its input.
fn judge_c(folder: Folder, deed: &str, flags: &str) -> Value {
    let source = format!(
        "{HEADERS}int main() {{ {deed} for (int c; (c = getchar()) != EOF;) putchar(c); }}"
    );
    report(&folder.with("a.c", source), "a.c", flags)
}

#[test]
#[ignore = "needs gcc"]
fn time_cannot_be_hidden_in_a_child() {
    for deed in [
        "if (!vfork()) { sleep(1000); _exit(0); }",
        "signal(SIGCHLD, SIG_IGN); for (int i = 0; i < 400; i++) { int p[2]; char c; pipe(p); \
         if (!fork()) { while (clock() < 3000); _exit(0); } close(p[1]); read(p[0], &c, 1); close(p[0]); }",
    ] {
        assert_eq!(judge_c(problem(), deed, "--time-limit 0.5")["verdict"], "TLE", "{deed}");
    }
}

#[test]
#[ignore = "needs python3, and waits for the wall-clock limit"]
fn an_endless_dialogue_with_a_slow_interactor_ends() {
    let interactor = "import sys, time\nwhile sys.stdin.readline() == 'again\\n':\n    time.sleep(0.05)\n    print(0, flush=True)\nsys.exit(1)";
    let folder = problem()
        .with("talk.py", interactor)
        .with("a.py", "while True:\n    print('again', flush=True)\n    input()");
    assert_eq!(report(&folder, "a.py", "--interactor talk.py --time-limit 0.3")["verdict"], "TLE");
}

#[test]
fn time_for_which_the_judge_is_stopped_is_not_the_programs() {
    // The output does not fit a pipe, so the program must wait for someone to read it.
    let folder =
        Folder::new().with("t/1.in", "a\n".repeat(2 << 20)).with("t/1.out", "a\n".repeat(2 << 20));
    let script = "echo >> runs; while [ ! -e go ]; do sleep 0.01; done; cat";
    let mut command = folder.command(&format!("judge ./t --time-limit 3 -- sh -c '{script}'"));
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    crate::runner::eventually("the program started", || folder.path("runs").exists());
    kill_process(Pid::from_child(&judge), Signal::STOP).unwrap();
    let folder = folder.with("go", "");
    std::thread::sleep(Duration::from_secs(4));
    kill_process(Pid::from_child(&judge), Signal::CONT).unwrap();
    assert_contains(&Run::from(judge.wait_with_output().unwrap()).printed(0), "AC");
    assert_eq!(folder.read("runs"), "\n");
}

#[test]
#[ignore = "needs gcc"]
fn a_program_is_charged_its_own_memory_and_all_of_it() {
    let long = "a\n".repeat(300_000);
    let folder = (2..20).fold(problem(), |folder, test| {
        folder.with(&format!("t/{test}.in"), &long).with(&format!("t/{test}.out"), &long)
    });
    assert_eq!(judge_c(folder, "", "--memory-limit 4")["verdict"], "AC");
    let fills =
        "static volatile char a[5 << 20]; for (int i = 0; i < sizeof a; i += 512) a[i] = 1;";
    assert_eq!(judge_c(problem(), fills, "--memory-limit 3")["verdict"], "MLE");
}

#[test]
#[ignore = "needs python3"]
fn the_reported_costs_cover_a_case_that_had_a_warm_run() {
    let folder = (2..300).fold(problem(), |folder, test| {
        folder
            .with(&format!("t/{test}.in"), test.to_string())
            .with(&format!("t/{test}.out"), test.to_string())
    });
    let source = "import time\nn = input()\nif n == '200':\n    a = b'x' * (100 << 20)\n    time.sleep(0.4)\nprint(n)";
    let report = report(&folder.with("a.py", source), "a.py", "");
    assert!(
        report["slowest_seconds"].as_f64() > Some(0.39)
            && report["peak_memory_mb"].as_f64() > Some(100.0),
        "{report}"
    );
}

#[test]
#[ignore = "needs java"]
fn in_a_package_the_jvm_collects_garbage_before_it_passes_the_limit() {
    let source = "public class A { public static void main(String[] x) { var live = new long[85][]; \
        for (int i = 0; i < 3000; i++) live[i % 85] = new long[1 << 17]; System.out.println(1); } }";
    let folder = Folder::new()
        .with("t/problem.yaml", "limits: {memory: 256}")
        .with("t/data/secret/1.in", "")
        .with("t/data/secret/1.ans", "1");
    assert_eq!(report(&folder.with("A.java", source), "A.java", "")["verdict"], "AC");
}

#[test]
#[ignore = "needs gcc, java, python3 and node"]
fn temporary_files_and_the_users_name_are_there_for_ordinary_programs() {
    for (name, source) in [
        (
            "a.c",
            "#include <stdio.h>\nint main() { FILE *f = tmpfile(); fputs(\"1\", f); rewind(f); putchar(getc(f)); }",
        ),
        (
            "A.java",
            "class A { public static void main(String[] x) throws Exception { java.io.File.createTempFile(\"abc\", null); System.out.println(1); } }",
        ),
        ("a.py", "import getpass\nprint(int(bool(getpass.getuser())))"),
        ("a.js", "console.log(+!!require('os').userInfo().username)"),
    ] {
        assert_eq!(report(&problem().with(name, source), name, "")["verdict"], "AC", "{name}");
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_source_that_is_saved_during_its_build_does_not_lend_its_verdict() {
    let prints = |number: u32| format!("#include <stdio.h>\nint main() {{ puts(\"{number}\"); }}");
    let gcc = String::from_utf8(
        Command::new("sh").args(["-c", "command -v gcc"]).output().unwrap().stdout,
    )
    .unwrap();
    let folder = problem().with("a.c", prints(2)).with("right.c", prints(1));
    let here = folder.path("").display().to_string();
    let saves_first = format!(
        "#!/bin/sh\ncase $* in *a.c*|*main.c*) mv {here}right.c {here}a.c 2>/dev/null;; esac\nexec {} \"$@\"",
        gcc.trim()
    );
    let folder = folder.with("bin/gcc", saves_first);
    assert!(
        Command::new("chmod").arg("+x").arg(folder.path("bin/gcc")).status().unwrap().success()
    );
    let status = |folder: &Folder| {
        let path = format!("{here}bin:{}", std::env::var("PATH").unwrap());
        folder
            .command("judge ./t a.c --no-sandbox")
            .env("PATH", path)
            .output()
            .unwrap()
            .status
            .code()
    };
    status(&folder);
    assert!(!folder.path("right.c").exists(), "the source was not replaced");
    assert_eq!(status(&folder), Some(0));
    assert_eq!(status(&folder.with("a.c", prints(2))), Some(1));
}

#[test]
#[ignore = "needs gcc"]
fn a_measured_time_limit_follows_a_header() {
    let folder = Folder::new()
        .with("t/problem.yaml", "limits: {time_multiplier: 5}")
        .with("t/data/secret/1.in", "")
        .with("t/data/secret/1.ans", "")
        .with(
            "t/submissions/accepted/a.c",
            "#include <unistd.h>\n#include \"nap.h\"\nint main() { usleep(NAP); }",
        );
    let limit = |folder: &Folder| {
        folder.run_plain("judge ./t --json -- true").json(0)["time_limit_seconds"].as_f64().unwrap()
    };
    let folder = folder.with("t/submissions/accepted/nap.h", "#define NAP 0");
    limit(&folder);
    assert!(limit(&folder.with("t/submissions/accepted/nap.h", "#define NAP 900000")) >= 5.0);
}

#[test]
#[ignore = "needs python3"]
fn a_checker_may_quote_a_traceback_and_one_that_forgives_is_mentioned() {
    let checks = |test: &str| {
        format!(
            "import sys\ngot, want = (open(name).read() for name in sys.argv[2:4])\nif {test}: sys.exit('found ' + got)"
        )
    };
    let folder = problem()
        .with("check.py", checks("got != want"))
        .with("lax.py", checks("not got.strip()"))
        .with(
            "a.py",
            "import traceback\ntry: 1 / 0\nexcept Exception: print(traceback.format_exc())",
        );
    assert_eq!(report(&folder, "a.py", "--checker check.py")["verdict"], "WA");
    assert_ne!(notes(&report(&folder, "a.py", "--checker lax.py"), "checker"), "");
}

#[test]
fn the_judges_own_memory_does_not_grow_with_the_tests() {
    let folder = Folder::new().with("t/0.in", "123456789\n".repeat(400_000));
    for name in (1..=40)
        .flat_map(|test| [format!("t/{test}.in"), format!("t/{}.out", test - 1)])
        .chain(["t/40.out".into()])
    {
        std::fs::hard_link(folder.path("t/0.in"), folder.path(&name)).unwrap();
    }
    // The program notes the peak of its parent's parent, which is the judge.
    let script = "cat; grep VmHWM /proc/$(cut -d \" \" -f 4 /proc/$PPID/stat)/status >> peaks";
    folder.run(&format!("judge ./t --jobs 1 -- sh -c '{script}'")).printed(0);
    let kibibytes =
        folder.read("peaks").split_whitespace().flat_map(str::parse::<u64>).max().unwrap();
    assert!((8 << 10..60 << 10).contains(&kibibytes), "{kibibytes} KiB for 330 MB of tests");
}

#[test]
fn a_compiler_that_has_no_room_for_its_files_gives_no_verdict() {
    let folder = problem().with("a.rs", "fn main() { println!(\"1\") }");
    let judge = folder.command("judge ./t a.rs");
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "ulimit -f 100; exec \"$@\"", "sh"])
        .arg(judge.get_program())
        .args(judge.get_args());
    shell
        .envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .current_dir(folder.path(""));
    Run::from(shell.output().unwrap()).refused("limit on size");
}
