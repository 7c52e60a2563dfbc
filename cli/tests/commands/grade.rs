use std::fs;
use std::process::Command;

use crate::judge::QUICK;
use crate::{BINARY, Folder, Run, assert_contains};

/// Right only for a desert with no sand.
const ZERO: &str = r#"fn main() { println!("0") }"#;

#[test]
fn one_broken_file_stops_nothing_and_the_csv_keeps_names_as_text() {
    let folder = Folder::new()
        .with("=1+1.rs", "fn main() { honey }")
        .with("class/김철수, 1반.rs", ZERO)
        .with("class/notes.txt", "")
        .with("class/._junk.rs", "");
    let run = folder.run(
        "grade tornado =1+1.rs missing.c class --cases 10 --json --csv grades.csv --feedback pages",
    );
    assert_eq!(run.status, 2);
    assert_contains(&run.stderr, "1 of 3 submissions could not be judged");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let field = |name: &str| {
        report["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row[name].as_str().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(field("verdict"), ["CE", "error", "WA"]);
    assert_eq!(field("language"), ["rust", "c11", "rust"]);
    assert_eq!(report["skipped"], serde_json::json!(["class/._junk.rs", "class/notes.txt"]));
    assert_eq!(report["skipped_reasons"][1], "not a source");
    let full_size = &report["results"][2]["full_size"];
    assert!(
        (1..full_size["run"].as_u64().unwrap()).contains(&full_size["passed"].as_u64().unwrap())
    );

    let csv = folder.read("grades.csv");
    assert!(csv.starts_with("\u{feff}file,"));
    for row in [
        "\r\n'=1+1.rs,rust,CE,",
        "\r\n\"class/김철수, 1반.rs\",rust,WA,",
        "\r\nclass/notes.txt,,skipped,",
    ] {
        assert_contains(&csv, row);
    }

    assert_contains(&folder.read("pages/=1+1.rs.txt"), "cannot find value `honey`");
    assert_contains(&folder.read("pages/missing.c.txt"), "It could not be judged");
    let page = folder.read("pages/class_김철수, 1반.rs.txt");
    for part in ["small cases.\n", "\ninput (", "\nexpected (", "\nactual\n0\n"] {
        assert_contains(&page, part);
    }
    let replay = page.split_once("Replay: gridjudge ").unwrap().1.trim_end();
    let replayed = folder.run(&format!("{replay} {QUICK}")).printed(1);
    assert_contains(&page, replayed.lines().next().unwrap());
}

#[test]
#[cfg(target_os = "linux")]
fn whatever_is_left_is_listed_and_pages_never_share_a_name() {
    use std::os::unix::ffi::OsStrExt;

    let utf16 = b"\xff\xfe";
    let names =
        ["c/kim/main.py", "c/lee/main.py", "c/Kim/a.py", "c/.a.py", "c/all.ZIP", "far/a.py"];
    let folder = names.into_iter().fold(Folder::new(), |folder, name| folder.with(name, utf16));
    for name in [b"\xb0.py", b"\xb1.py"] {
        fs::write(folder.path("c").join(std::ffi::OsStr::from_bytes(name)), utf16).unwrap();
    }
    fs::create_dir(folder.path("c/park")).unwrap();
    std::os::unix::fs::symlink("../far", folder.path("c/link")).unwrap();
    assert!(Command::new("mkfifo").arg(folder.path("c/pipe.py")).status().unwrap().success());

    let text = folder.run("grade bomberman c --cases 0 --feedback pages").stdout;
    for part in [
        r"c/\xb0.py",
        r"c/\xb1.py",
        "skipped c/.a.py: hidden",
        "c/all.ZIP: the zip is damaged",
        "c/link: it is a link",
        "no program: there is no file",
        "c/pipe.py: it is not a file",
    ] {
        assert_contains(&text, part);
    }
    assert_eq!(fs::read_dir(folder.path("pages")).unwrap().count(), 9);
    assert!(folder.read("pages/c_lee.txt").starts_with("Feedback on c/lee/main.py\n"));
    let folder = folder.with("pages/c_lee.txt", "mine");
    folder.run("grade bomberman c --feedback pages").refused("not an earlier page");
}

#[test]
fn a_program_of_two_files_gets_one_row_and_a_slow_program_shows_its_time() {
    let folder = Folder::new()
        .with("c/kim/main.rs", "mod nap; fn main() { nap::nap() }")
        .with("c/kim/nap.rs", "pub fn nap() { loop { std::thread::park() } }");
    let flags = format!("--cases 0 --time-limit 0.1 --json {QUICK}");
    let report = folder.run(&format!("grade bomberman c {flags}")).json(1);
    let [row] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!(row["verdict"] == "TLE" && row["slowest_seconds"].as_f64() > Some(0.1), "{row}");
}

#[test]
fn a_table_that_cannot_be_written_leaves_the_earlier_one() {
    let folder = Folder::new().with("a.py", b"\xff\xfe");
    folder.run("grade bomberman a.py --cases 0 --csv marks.csv").printed(1);
    let earlier = folder.read("marks.csv");
    // No file may grow past a block or two, as on a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" grade bomberman --no-sandbox --cases 0 --csv marks.csv \"$@\"";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, BINARY]).args(["a.py"; 20]).current_dir(folder.path(""));
    assert_contains(&Run::from(shell.output().unwrap()).stderr, "cannot write marks.csv");
    assert_eq!(folder.read("marks.csv"), earlier);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn the_csv_replaces_only_an_earlier_table() {
    let folder = Folder::new().with("a.rs", "honey").with("marks.csv", "mine");
    folder.run("grade tornado a.rs --csv marks.csv").refused("not an earlier table");
    assert_eq!(folder.read("marks.csv"), "mine");
    for _ in 0..2 {
        assert_contains(
            &folder.run("grade tornado a.rs --cases 0 --csv new.csv").printed(1),
            "a.rs  rust      CE",
        );
    }
    let first_release = "\u{feff}file,language,verdict,small passed,small run,small total,\
        full-size passed,full-size run,full-size total,seconds,memory MB,note\r\n";
    let folder = folder.with("old/marks.csv", first_release);
    folder.run("grade tornado a.rs --cases 0 --csv old/marks.csv").printed(1);
    folder.run("grade tornado old").refused("no source file to grade; found: old/marks.csv");
}

#[test]
#[cfg(target_os = "linux")]
fn the_csv_is_written_even_if_standard_output_is_full() {
    let folder = Folder::new().with("a.py", b"\xff\xfe");
    let mut grade = folder.command("grade bomberman a.py --cases 0 --csv marks.csv");
    let full = fs::File::create("/dev/full").unwrap();
    Run::from(grade.stdout(full).output().unwrap()).refused("cannot write to standard output");
    assert_contains(&folder.read("marks.csv"), "a.py,python,CE");
}
