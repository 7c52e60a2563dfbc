//! Listing and timing the benches of a program that uses Criterion 0.5 or later.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use walkdir::WalkDir;

use crate::targets::Program;
use crate::tool;

/// So many names make a pattern that is still far below the limit on one argument.
const NAMES_IN_ONE_RUN: usize = 200;
/// In nanoseconds. Less than this mostly times the clock and a cold cache.
const SHORTEST_SAMPLE: f64 = 1e6;
/// In nanoseconds. One iteration that takes so long needs no warming up.
const LONG_ITERATION: f64 = 1e9;

/// How long Criterion spends on a bench. Many short runs in alternation tell more than a few long ones.
///
/// A group can set its own times and sample size, which beat any flag but `--quick`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Length {
    /// It doubles the iterations for a hundredth of a second.
    Brief,
    /// The same for a tenth of a second and at least three iterations, or for one that takes over a second.
    Longer,
    /// It warms up and takes samples, as usual. Only here does time spent on setting up not count.
    Usual,
}

impl Length {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Brief => &["--quick", "--measurement-time=0.01"],
            Self::Longer => &["--quick", "--measurement-time=1", "--significance-level=0.99"],
            Self::Usual => {
                &["--warm-up-time=0.002", "--measurement-time=0.005", "--sample-size=10"]
            }
        }
    }
}

/// Criterion's `sample.json`.
#[derive(Deserialize)]
pub(crate) struct Samples {
    iters: Vec<f64>,
    times: Vec<f64>,
}

impl Samples {
    /// The least time of an iteration. Noise only ever adds time.
    pub(crate) fn least(&self) -> f64 {
        let times = self.times.iter().zip(&self.iters).map(|(time, iterations)| time / iterations);
        times.fold(f64::INFINITY, f64::min)
    }

    /// Whether a run with `--quick` timed the bench's steady state.
    pub(crate) fn are_enough(&self) -> bool {
        let is_warm = self.iters.iter().any(|&iterations| iterations > 1.0);
        let is_long = self.times.last().is_some_and(|&time| time >= SHORTEST_SAMPLE);
        is_warm && is_long || self.least() >= LONG_ITERATION
    }
}

/// Criterion's `benchmark.json`.
#[derive(Deserialize)]
struct Benchmark {
    /// As it is listed: cut short if it is long, and numbered if it is not the first with its name.
    title: String,
}

pub(crate) struct Criterion<'a> {
    pub(crate) program: Program,
    environment: &'a [(&'a str, &'a str)],
}

impl<'a> Criterion<'a> {
    /// Any other program would take the flags for something else, so it is known by a name that it holds.
    pub(crate) fn of(
        program: Program,
        environment: &'a [(&'a str, &'a str)],
    ) -> Result<Option<Self>> {
        let found = memchr::memmem::find(&fs_err::read(&program.path)?, b"CRITERION_HOME");
        Ok(found.map(|_| Self { program, environment }))
    }

    /// The benches whose names match a regular expression.
    pub(crate) fn list(&self, filter: &str) -> Result<Vec<String>> {
        let home = tempfile::tempdir()?;
        let listed = tool::text(self.command(home.path()).args(["--list", "--", filter]))?;
        let names = listed.lines().filter_map(|line| line.strip_suffix(": benchmark"));
        Ok(names.map(String::from).collect())
    }

    /// The samples of each of these benches.
    pub(crate) fn time(&self, names: &[&str], length: Length) -> Result<Vec<Samples>> {
        let mut samples = Vec::new();
        for names in names.chunks(NAMES_IN_ONE_RUN) {
            let home = tempfile::tempdir()?;
            let mut command = self.command(home.path());
            command.args(length.flags()).args(["--nresamples=1001", "--noplot", &pattern(names)]);
            tool::output(&mut command)?;
            let mut found = read_results(home.path())?;
            for name in names {
                samples.push(
                    found
                        .remove(*name)
                        .with_context(|| format!("Criterion did not time {name}"))?,
                );
            }
        }
        Ok(samples)
    }

    fn command(&self, home: &Path) -> Command {
        let mut command = self.program.command();
        command.env("CRITERION_HOME", home).envs(self.environment.iter().copied());
        command
    }
}

pub(crate) fn check_filter(filter: &str) -> Result<()> {
    regex_syntax::parse(filter).context("the filter is not a regular expression")?;
    Ok(())
}

/// Matches these titles. Criterion filters by the whole name, of which a title may have only the start.
fn pattern(titles: &[&str]) -> String {
    let mut choices = Vec::new();
    for title in titles {
        let numbered = title.rsplit_once(" #").filter(|(_, number)| number.parse::<u32>().is_ok());
        for name in [*title].into_iter().chain(numbered.map(|(name, _)| name)) {
            choices.push(match name.strip_suffix("...") {
                Some(start) => regex_syntax::escape(start),
                None => regex_syntax::escape(name) + "$",
            });
        }
    }
    format!("^(?:{})", choices.join("|"))
}

fn read_results(home: &Path) -> Result<HashMap<String, Samples>> {
    let mut results = HashMap::new();
    for entry in WalkDir::new(home) {
        let path = entry?.into_path();
        if path.ends_with("new/sample.json") {
            let Benchmark { title } =
                serde_json::from_slice(&fs_err::read(path.with_file_name("benchmark.json"))?)?;
            let samples: Samples = serde_json::from_slice(&fs_err::read(path)?)?;
            ensure!(samples.least().is_normal(), "Criterion has no time for {title}");
            results.insert(title, samples);
        }
    }
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::targets::Target;

    #[test]
    fn a_bench_is_timed_briefly_whatever_its_name_and_its_own_settings() {
        let tests = std::env::current_exe().unwrap();
        let name = format!("../examples/odd_names{}", std::env::consts::EXE_SUFFIX);
        let mut target = Target::default();
        target.folder = ".".into();
        let program = Program { target, path: tests.with_file_name(name) };
        let criterion = Criterion::of(program, &[]).unwrap().expect("it uses Criterion");
        let names = criterion.list("").unwrap();
        assert_eq!(names.len(), 9);
        for name in names {
            assert_eq!(criterion.time(&[&name], Length::Brief).unwrap().len(), 1, "{name}");
        }
    }

    #[test]
    fn a_cold_iteration_or_a_moment_is_not_enough() {
        let samples =
            |iters: [f64; 2], times: [f64; 2]| Samples { iters: iters.into(), times: times.into() };
        assert!(samples([64.0, 128.0], [2e6, 4e6]).are_enough());
        assert!(samples([1.0, 1.0], [3e9, 3e9]).are_enough());
        for poor in [samples([1.0, 1.0], [5e7, 5e7]), samples([1.0, 2.0], [5e7, 80.0])] {
            assert!(!poor.are_enough());
        }
    }
}
