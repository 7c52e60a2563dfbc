//! `guard`, on a workspace whose bench reads its times from a submodule.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::{Folder, Run, assert_contains};

fn git(folder: &Folder, place: &str, arguments: &str) -> String {
    let mut git = Command::new("git");
    for setting in ["user.name=test", "user.email=test@example.invalid", "commit.gpgSign=false"] {
        git.args(["-c", setting]);
    }
    git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    let output = git.args(arguments.split(' ')).current_dir(folder.path(place)).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn project() -> Folder {
    let package =
        |name| format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n");
    let benches = "[dependencies]\noutside.path = '../../outside'\n\
        [[bench]]\nname = 'times'\nharness = false\n[[bench]]\nname = 'other'\nharness = false\n";
    let folder = Folder::new()
        .with("outside/Cargo.toml", package("outside"))
        .with("outside/src/lib.rs", "pub const FACTOR: f64 = 1e6;")
        .with("project/Cargo.toml", "[workspace]\nmembers = ['member']\nresolver = '2'\n")
        .with("project/.gitattributes", "member/benches export-ignore\n")
        .with("project/member/Cargo.toml", package("member") + benches)
        .with("project/member/benches/times.rs", include_str!("../programs/bench.rs"))
        .with("project/member/benches/other.rs", "fn main() { panic!() }")
        .with("project/data/times", "same 100\nchanged 100\ngone 100\n");
    for place in ["project/data", "project"] {
        for command in ["init", "add .", "commit --message=first"] {
            git(&folder, place, command);
        }
    }
    folder
}

fn guard(folder: &Folder, arguments: &str) -> Run {
    let mut command = folder.command(&format!("guard {arguments}"));
    command.current_dir(folder.path("project/member/benches")).env_remove("CARGO_TARGET_DIR");
    command.output().unwrap().into()
}

#[test]
#[ignore = "needs git"]
fn a_slower_bench_fails_and_the_project_is_left_as_it_was() {
    let folder = project();
    fs::write(folder.path("project/data/times"), "same 100\nchanged 115\nadded 100\n").unwrap();
    let state = || {
        git(&folder, "project", "status --porcelain") + &git(&folder, "project", "worktree list")
    };
    let before = state();

    let report = guard(&folder, "HEAD --json");
    assert_eq!(report.status, 1, "{report:?}");
    assert_contains(&report.stderr, "outside is outside the repository");
    let report: serde_json::Value = serde_json::from_str(&report.stdout).unwrap();
    let column = |list: &str, key: &str| {
        json!(Vec::from_iter(report[list].as_array().unwrap().iter().map(|row| &row[key])))
    };
    assert_eq!(column("benches", "name"), json!(["same", "changed"]));
    assert_eq!(column("benches", "verdict"), json!(["fine", "slower"]));
    assert_eq!(report["benches"][1]["ratio"]["median"], 1.15);
    assert_eq!(
        column("skipped", "reason"),
        json!(["it does not use Criterion", "only HEAD has it", "HEAD lacks it"])
    );

    let lenient = guard(&folder, "HEAD --percent 20 -p member --bench times");
    assert_eq!(lenient.status, 0, "{lenient:?}");
    assert_contains(
        &lenient.stdout,
        "No bench is surely more than 20% slower than at HEAD (2 compared).",
    );
    assert_eq!(state(), before);

    guard(&folder, "nowhere").refused("there is no revision 'nowhere'");
    guard(&folder, "HEAD '('").refused("not a regular expression");
    guard(&folder, "HEAD --bench other").refused("there is no Criterion bench to compare");
    fs::write(folder.path("project/member/benches/times.rs"), "fn main() { 1 }").unwrap();
    guard(&folder, "HEAD").refused("mismatched types");
}
