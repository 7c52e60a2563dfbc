use crate::{Folder, assert_contains};

/// Right only for a desert with no sand.
const ZERO: &str = r#"fn main() { println!("0") }"#;

#[test]
fn one_broken_file_stops_nothing_and_the_csv_keeps_names_as_text() {
    let folder = Folder::new()
        .with("=1+1.rs", "fn main() { honey }")
        .with("class/김철수, 1반.rs", ZERO)
        .with("class/notes.txt", "")
        .with("class/._junk.rs", "");
    let run =
        folder.run("grade tornado =1+1.rs missing.c class --cases 10 --json --csv grades.csv");
    assert_eq!(run.status, 2);
    assert_contains(&run.stderr, "1 of 3 files could not be judged");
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
    assert_eq!(report["skipped"], serde_json::json!(["class/notes.txt"]));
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
    folder.run("grade tornado marks.csv").refused("no source file to grade; found: marks.csv");
}
