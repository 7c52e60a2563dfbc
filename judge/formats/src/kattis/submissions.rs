//! What each of a package's submissions should get, and which of them set the time limit.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::config::Config;
use super::programs::Programs;
use crate::description::{Dialect, Fault, Program, Role, Solution};
use crate::files::{self, entries};

/// Each folder of submissions, and the ways in which one of them should fail.
const VERDICTS: [(&str, &[Fault]); 6] = [
    ("accepted", &[]),
    ("wrong_answer", &[Fault::WrongAnswer, Fault::Output]),
    ("time_limit_exceeded", &[Fault::Time]),
    ("run_time_error", &[Fault::Crash, Fault::Memory, Fault::Output]),
    ("brute_force", &[Fault::Time, Fault::Crash, Fault::Memory]),
    ("rejected", Fault::ALL),
];
/// From version 2023-07 on, the submissions in these folders must keep the time limit.
const NEVER_TOO_SLOW: [&str; 3] = ["accepted", "wrong_answer", "run_time_error"];

/// What `submissions.yaml` says of the submissions that match a pattern.
#[derive(Default, Deserialize)]
struct Expectation {
    permitted: Option<Vec<String>>,
    use_for_time_limit: Option<Value>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

pub(super) fn read(package: &Path, programs: &mut Programs<'_>) -> Result<Vec<Solution>> {
    let mut solutions = Vec::new();
    for folder in entries(&package.join("submissions"))? {
        let Some((_, faults)) = VERDICTS.iter().find(|(name, _)| folder.ends_with(name)) else {
            if folder.is_dir() || folder.ends_with("submissions.yaml") {
                programs.usable(
                    &folder,
                    Role::Submission,
                    Err("only the format's own folders of submissions are checked"),
                );
            }
            continue;
        };
        for path in programs.among(&folder)? {
            let Some(program) =
                programs.usable(&path, Role::Submission, programs.submission(&path))
            else {
                continue;
            };
            let program = Program { dialect: Dialect::Contest, ..program };
            solutions.push(Solution { name: programs.name_of(&path), program, faults });
        }
    }
    Ok(solutions)
}

/// Their names. It is an error if the package's rules for that cannot be followed.
pub(super) fn that_set_the_time_limit(
    package: &Path,
    config: &Config,
    solutions: &[Solution],
) -> Result<Vec<String>> {
    let file = package.join("submissions/submissions.yaml");
    let mut rules: BTreeMap<String, Option<Expectation>> = files::read_yaml(&file)?;
    for folder in &NEVER_TOO_SLOW[..if config.is_legacy() { 1 } else { NEVER_TOO_SLOW.len() }] {
        rules
            .entry((*folder).into())
            .or_default()
            .get_or_insert_default()
            .permitted
            .get_or_insert_default();
    }
    rules.retain(|_, rule| rule.is_some());
    let mut names = Vec::new();
    for solution in solutions {
        let path = Path::new(&solution.name).strip_prefix("submissions")?;
        let is_match = |pattern: &str| {
            path.ancestors()
                .any(|part| fast_glob::glob_match(pattern, part.to_string_lossy().as_bytes()))
        };
        let own = rules
            .iter()
            .filter(|(pattern, _)| is_match(pattern))
            .filter_map(|(_, rule)| rule.as_ref());
        if own.clone().any(Expectation::sets_the_time_limit) {
            names.push(solution.name.clone());
            continue;
        }
        let mut on_groups =
            own.flat_map(|rule| rule.others.values()).flat_map(Expectation::deserialize);
        ensure!(
            !on_groups.any(|rule| rule.sets_the_time_limit()),
            "{} times {} on only some tests, which is not supported",
            file.display(),
            solution.name
        );
    }
    Ok(names)
}

impl Expectation {
    fn sets_the_time_limit(&self) -> bool {
        let must_keep_it = self
            .permitted
            .as_ref()
            .is_some_and(|verdicts| verdicts.iter().all(|verdict| verdict != "TLE"));
        match &self.use_for_time_limit {
            Some(choice) if *choice != json!(true) => choice == "lower",
            _ => must_keep_it,
        }
    }
}
