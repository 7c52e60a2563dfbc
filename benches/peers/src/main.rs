//! Prints a table that compares the harness with its peers, each with its default settings.
//!
//! A bug is planted as a condition on the input. A run finds it if any of its inputs meets that.

mod bugs;
mod builds;
mod tools;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;
use std::{env, process};

use bugs::Bug;
use tools::{Lists, Tool};

const RUNS: u64 = 10;
/// This executable is run again with this argument, on one core.
const SPEED: &str = "--speed";

fn main() {
    if env::args().any(|argument| argument == SPEED) {
        return row("trivial cases a second on one core, in millions", cases_a_second);
    }
    println!("| | gridjudge | proptest | bolero | arbtest |\n| --- | ---: | ---: | ---: | ---: |");
    row("lines of a test of a function; of a structure", builds::lines_of_tests);
    row("seconds of a cold build on one core; crates", builds::cold_build);
    let mut pinned = process::Command::new("taskset");
    pinned.args(["-c", "0"]).arg(env::current_exe().unwrap()).arg(SPEED);
    assert!(pinned.status().expect("taskset is installed").success());

    for (lists, bugs) in bugs::ALL {
        let found = Tool::ALL.map(|tool| runs_that_find(tool, lists, bugs));
        for (index, bug) in bugs.iter().enumerate() {
            row(bug.name, |tool| found[tool as usize].0[index].to_string());
        }
        row(&format!("seconds of a run on lists of up to {}", lists.longest), |tool| {
            format!("{:.1}", found[tool as usize].1)
        });
    }
}

fn row(name: &str, cell: impl Fn(Tool) -> String) {
    println!("| {name} | {} |", Tool::ALL.map(cell).join(" | "));
}

/// For each bug, how many runs find it. The second is the seconds of one run.
fn runs_that_find(tool: Tool, lists: Lists, bugs: &[Bug]) -> (Vec<u64>, f64) {
    let start = Instant::now();
    let mut counts = vec![0; bugs.len()];
    for seed in 0..RUNS {
        let found: Vec<AtomicBool> = bugs.iter().map(|_| AtomicBool::new(false)).collect();
        tool.run_on_lists(lists, seed, &|values| {
            for (bug, found) in bugs.iter().zip(&found).filter(|(_, found)| !found.load(Relaxed)) {
                found.fetch_or((bug.shows)(values), Relaxed);
            }
        });
        counts
            .iter_mut()
            .zip(found)
            .for_each(|(count, found)| *count += u64::from(found.into_inner()));
    }
    (counts, start.elapsed().as_secs_f64() / RUNS as f64)
}

/// The median of five runs.
fn cases_a_second(tool: Tool) -> String {
    let mut rates = [(); 5].map(|()| {
        let (cases, start) = (AtomicU64::new(0), Instant::now());
        tool.run_on_numbers(&|_| cases.store(cases.load(Relaxed) + 1, Relaxed));
        cases.into_inner() as f64 / start.elapsed().as_secs_f64() / 1e6
    });
    rates.sort_by(f64::total_cmp);
    format!("{:.1}", rates[2])
}
