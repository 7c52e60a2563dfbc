//! What each of a package's submissions should get, and which of them set the time limit.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::config::Config;
use super::programs::Programs;
use crate::claim::{Claim, Demand};
use crate::description::{Dialect, Fault, Program, Role, Solution};
use crate::files::{self, entries};
use crate::test::Group;

/// From version 2023-07 on, the submissions in these folders must keep the time limit.
const NEVER_TOO_SLOW: [&str; 3] = ["accepted", "wrong_answer", "run_time_error"];
/// In a source, this is followed by a verdict for each secret group. Kattis's testdata_tools checks that.
const GRADES_MARK: &str = "@EXPECTED_GRADES@";

/// `submissions.yaml`, by patterns of the submissions' paths.
pub(super) struct Rules {
    file: PathBuf,
    by_pattern: BTreeMap<String, Expectation>,
}

#[derive(Default, Deserialize)]
struct Expectation {
    permitted: Option<Vec<Verdict>>,
    required: Option<Vec<Verdict>>,
    score: Option<Score>,
    message: Option<String>,
    use_for_time_limit: Option<Value>,
    /// Among these are the same keys for some tests, under a pattern of their names.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Verdict {
    Ac,
    Wa,
    Tle,
    Rte,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a score, or the least and the greatest")]
enum Score {
    Exactly(f64),
    Between(f64, f64),
}

impl Verdict {
    fn faults(self) -> &'static [Fault] {
        match self {
            Self::Ac => &[],
            Self::Wa => &[Fault::WrongAnswer, Fault::Output],
            Self::Tle => &[Fault::Time],
            Self::Rte => &[Fault::Crash, Fault::Memory, Fault::Output],
        }
    }

    fn demand(self) -> Demand {
        if self == Self::Ac { Demand::Accepted } else { Demand::FailsWith(self.faults().into()) }
    }
}

fn demand_of_folder(name: &str) -> Option<Demand> {
    Some(match name {
        "accepted" => Demand::Accepted,
        "partially_accepted" => Demand::Partial,
        "wrong_answer" => Verdict::Wa.demand(),
        "time_limit_exceeded" => Verdict::Tle.demand(),
        "run_time_error" => Verdict::Rte.demand(),
        "brute_force" => Demand::FailsWith(vec![Fault::Time, Fault::Crash, Fault::Memory]),
        "rejected" => Demand::FailsWith(Fault::ALL.into()),
        _ => return None,
    })
}

impl Rules {
    pub(super) fn read(package: &Path) -> Result<Self> {
        let file = package.join("submissions/submissions.yaml");
        let rules: BTreeMap<String, Option<Expectation>> = files::read_yaml(&file)?;
        let by_pattern = rules.into_iter().filter_map(|(key, rule)| Some((key, rule?))).collect();
        Ok(Self { file, by_pattern })
    }

    pub(super) fn solutions(
        &self,
        root: &Group,
        programs: &mut Programs<'_>,
    ) -> Result<Vec<Solution>> {
        let submissions = self.file.with_file_name("");
        let mut solutions = Vec::new();
        for folder in entries(&submissions)?.into_iter().filter(|folder| folder.is_dir()) {
            for path in programs.among(&folder)? {
                let mut claims = self.claims(path.strip_prefix(&submissions)?, root)?;
                let program = match programs.submission(&path) {
                    Ok(_) if claims.is_empty() => Err("nothing says what it should get"),
                    program => program,
                };
                let Some(program) = programs.usable(&path, Role::Submission, program) else {
                    continue;
                };
                claims.extend(expected_grades(&path, root));
                let program = Program { dialect: Dialect::Contest, ..program };
                solutions.push(Solution { name: programs.name_of(&path), program, claims });
            }
        }
        if self.by_pattern.values().any(|rule| rule.message.is_some()) {
            programs.usable(&self.file, Role::Submission, Err("its messages are not checked"));
        }
        Ok(solutions)
    }

    /// Their names. It is an error if the package's rules for that cannot be followed.
    pub(super) fn that_set_the_time_limit(
        &self,
        config: &Config,
        solutions: &[Solution],
    ) -> Result<Vec<String>> {
        let folders = &NEVER_TOO_SLOW[..if config.is_legacy() { 1 } else { NEVER_TOO_SLOW.len() }];
        let mut names = Vec::new();
        for solution in solutions {
            let path = Path::new(&solution.name).strip_prefix("submissions")?;
            let folder = folder_of(path);
            let by_folder = folders.contains(&&*folder)
                && self.by_pattern.get(&folder).is_none_or(|rule| rule.sets_the_time_limit(true));
            if by_folder || self.matching(path).any(|rule| rule.sets_the_time_limit(false)) {
                names.push(solution.name.clone());
                continue;
            }
            let mut on_tests = self.matching(path).flat_map(Expectation::on_tests);
            ensure!(
                !on_tests.any(|(_, rule)| rule.is_ok_and(|rule| rule.sets_the_time_limit(false))),
                "{} times {} on only some tests, which is not supported",
                self.file.display(),
                solution.name
            );
        }
        Ok(names)
    }

    fn matching(&self, path: &Path) -> impl Iterator<Item = &Expectation> {
        self.by_pattern
            .iter()
            .filter(move |(pattern, _)| is_match(pattern, path))
            .map(|(_, rule)| rule)
    }

    fn claims(&self, path: &Path, root: &Group) -> Result<Vec<Claim>> {
        let folder = folder_of(path);
        // A rule under a folder's own name replaces what that folder usually means.
        let is_replaced = self.by_pattern.get(&folder).is_some_and(|rule| {
            if folder == "accepted" { rule.permitted.is_some() } else { rule.required.is_some() }
        });
        let usual = demand_of_folder(&folder).filter(|_| !is_replaced);
        let mut claims = Vec::from_iter(usual.map(Claim::from));
        for rule in self.matching(path) {
            claims.extend(rule.demands().map(Claim::from));
            for (pattern, rule) in rule.on_tests() {
                let place = || format!("{}: {pattern}", self.file.display());
                let mut about = root.names();
                about.retain(|name| fast_glob::glob_match(pattern, name));
                if about.is_empty() {
                    bail!("{} matches no group and no test", place());
                }
                let demands = rule.with_context(place)?.demands();
                claims.extend(demands.map(|demand| Claim { about: about.clone(), demand }));
            }
        }
        Ok(claims)
    }
}

impl Expectation {
    fn demands(&self) -> impl Iterator<Item = Demand> + use<> {
        let faults = |verdicts: &Vec<Verdict>| {
            verdicts.iter().flat_map(|one| one.faults()).copied().collect()
        };
        let required = self.required.as_ref().filter(|verdicts| !verdicts.contains(&Verdict::Ac));
        let score = self.score.map(|score| match score {
            Score::Exactly(score) => Demand::Score(score..=score),
            Score::Between(least, greatest) => Demand::Score(least..=greatest),
        });
        let permitted = self.permitted.as_ref().map(faults).map(Demand::FailsOnlyWith);
        [permitted, required.map(faults).map(Demand::FailsWith), score].into_iter().flatten()
    }

    fn on_tests(&self) -> impl Iterator<Item = (&str, serde_json::Result<Self>)> {
        let nested = self
            .others
            .iter()
            .filter(|(key, value)| value.is_object() && !key.starts_with("author"));
        nested.map(|(pattern, rule)| (pattern.as_str(), Self::deserialize(rule)))
    }

    /// `usually` is the answer if it does not say which verdicts are permitted.
    fn sets_the_time_limit(&self, usually: bool) -> bool {
        match &self.use_for_time_limit {
            Some(choice) if *choice != json!(true) => choice == "lower",
            _ => self
                .permitted
                .as_ref()
                .map_or(usually, |verdicts| !verdicts.contains(&Verdict::Tle)),
        }
    }
}

fn folder_of(submission: &Path) -> String {
    submission.iter().next().unwrap_or_default().display().to_string()
}

fn is_match(pattern: &str, path: &Path) -> bool {
    path.ancestors().any(|part| fast_glob::glob_match(pattern, part.to_string_lossy().as_bytes()))
}

/// There are none unless the mark has a known verdict for each group.
fn expected_grades(source: &Path, root: &Group) -> Vec<Claim> {
    let text = files::read_text(source).unwrap_or_default();
    let line = text.lines().find_map(|line| line.split_once(GRADES_MARK));
    let words = line.map_or("", |(_, rest)| rest).split_whitespace();
    let verdicts: Vec<Verdict> =
        words.map_while(|word| Verdict::deserialize(json!(word)).ok()).collect();
    let secret = root.groups().filter(|group| group.name == "secret");
    let groups: Vec<&Group> = secret.flat_map(Group::groups).collect();
    if verdicts.len() != groups.len() {
        return Vec::new();
    }
    let claim = |(group, verdict): (&Group, Verdict)| Claim {
        about: vec![group.name.clone()],
        demand: verdict.demand(),
    };
    groups.into_iter().zip(verdicts).map(claim).collect()
}
