//! What each tool costs before it runs: lines to write, and a build.

use std::collections::HashSet;
use std::fs;
use std::process::Command;
use std::time::Instant;

use crate::tools::Tool;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// The bodies of the two tests in the tool's file in `tests`.
pub fn lines_of_tests(tool: Tool) -> String {
    let name = ["gridjudge", "proptest", "bolero", "arbtest"][tool as usize];
    let text = fs::read_to_string(format!("{HERE}/tests/with_{name}.rs")).unwrap();
    let lines =
        |test: &str| test.lines().skip(2).take_while(|&line| line != "}").count().to_string();
    text.split("#[test]").skip(1).map(lines).collect::<Vec<_>>().join("; ")
}

/// Of an empty crate that depends on the tool, in the profile that tests have.
pub fn cold_build(tool: Tool) -> String {
    let dependency = match tool {
        Tool::Gridjudge => &format!(
            "gridjudge-harness = {{ path = '{HERE}/../../harness', default-features = false }}"
        ),
        Tool::Proptest => "proptest = '1'",
        Tool::Bolero => "bolero = '0.13'",
        Tool::Arbtest => "arbtest = '0.3'",
    };
    let folder = tempfile::tempdir().unwrap();
    let manifest = format!(
        "[package]\nname = 'empty'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[dependencies]\n{dependency}"
    );
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.path().join("lib.rs"), "").unwrap();
    let cargo = |arguments: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        let output = cargo
            .args(arguments.split(' '))
            .current_dir(&folder)
            .env_remove("CARGO_TARGET_DIR")
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let crates = cargo("tree --prefix none --no-dedupe --edges normal,build")
        .lines()
        .skip(1)
        .collect::<HashSet<_>>()
        .len();
    let start = Instant::now();
    cargo("build --jobs 1");
    format!("{:.0}; {crates}", start.elapsed().as_secs_f64())
}
