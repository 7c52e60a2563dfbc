//! `problem.yaml`, and the files in which DOMjudge keeps the same settings.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::grading::{Legacy, Number};
use crate::description::{Limits, Measurement, TimeLimit};
use crate::files::{read_text, read_yaml};
use crate::scoring::{Objective, OnReject, Scores};

const VERSIONS: [&str; 6] =
    ["legacy", "legacy-icpc", "2023-07", "2023-07-draft", "2025-09", "2025-09-draft"];
const USUAL_MEMORY_MIB: u32 = 2048;

/// The keys that can change a verdict.
#[derive(Default, Deserialize)]
pub(super) struct Config {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Option<Words>,
    validation: Option<Words>,
    pub(super) validator_flags: Option<Words>,
    limits: Option<StatedLimits>,
    #[serde(alias = "scoring")]
    grading: Option<Grading>,
    constants: Option<BTreeMap<String, IgnoredAny>>,
    /// Whether the package has a `problem.yaml`.
    #[serde(skip)]
    is_stated: bool,
    /// The name of the program that DOMjudge should compare with, unless that is its usual one.
    #[serde(skip)]
    special_compare: Option<String>,
}

/// Each version has its own spelling of a list.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected words, or a list of them")]
pub(super) enum Words {
    Text(String),
    List(Vec<serde_json::Value>),
    /// The keys that are true.
    Switches(BTreeMap<String, bool>),
}

#[derive(Clone, Copy, Default, Deserialize)]
struct StatedLimits {
    time_limit: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<f64>,
    memory: Option<u32>,
    output: Option<u32>,
}

/// The last four keys are older than the legacy version, and stand for those of `testdata.yaml`.
#[derive(Clone, Default, Deserialize)]
struct Grading {
    objective: Option<Direction>,
    on_reject: Option<String>,
    accept_score: Option<Number>,
    reject_score: Option<Number>,
    range: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Max,
    Min,
}

#[derive(Clone, Copy, Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

impl Words {
    pub(super) fn list(&self) -> Vec<String> {
        match self {
            Self::Text(text) => text.split_whitespace().map(String::from).collect(),
            Self::List(values) => values
                .iter()
                .map(|value| value.as_str().map_or_else(|| value.to_string(), String::from))
                .collect(),
            Self::Switches(switches) => {
                switches.iter().filter(|(_, is_on)| **is_on).map(|(name, _)| name.clone()).collect()
            }
        }
    }
}

impl Config {
    pub(super) fn read(package: &Path) -> Result<Self> {
        let file = package.join("problem.yaml");
        let mut config: Self = read_yaml(&file)?;
        config.is_stated = file.exists();
        config.ensure_supported().with_context(|| file.display().to_string())?;
        config.add_domjudges(package)?;
        Ok(config)
    }

    fn add_domjudges(&mut self, package: &Path) -> Result<()> {
        let read = |file: &Path| if file.exists() { read_text(file) } else { Ok(String::new()) };
        let [ini, bare] = ["domjudge-problem.ini", ".timelimit"].map(|name| package.join(name));
        let text = read(&ini)?;
        let setting = |name: &str| {
            let (_, value) = text
                .lines()
                .filter_map(|line| line.split_once('='))
                .find(|(key, _)| key.trim() == name)?;
            Some(value.trim().trim_matches(['\'', '"']).to_owned())
                .filter(|value| !value.is_empty())
        };
        self.special_compare = setting("special_compare").filter(|name| name != "compare");
        if let Some(name) =
            setting("special_run").filter(|name| name != "run" && !self.is_interactive())
        {
            bail!("{}: special_run names {name}, which is not supported", ini.display());
        }
        self.validator_flags =
            self.validator_flags.take().or(setting("special_compare_args").map(Words::Text));

        let bare_text = Some(read(&bare)?.trim().to_owned()).filter(|_| bare.exists());
        let stated = [(&ini, setting("timelimit")), (&bare, bare_text)]
            .into_iter()
            .find_map(|(file, text)| Some((file, text?)));
        if let (limit @ None, Some((file, text))) =
            (&mut self.limits.get_or_insert_default().time_limit, stated)
        {
            let seconds = text.parse().ok().filter(|&seconds| is_sensible(seconds));
            *limit = Some(seconds.with_context(|| {
                format!("{}: the time limit is not a number of seconds", file.display())
            })?);
        }
        Ok(())
    }

    fn ensure_supported(&self) -> Result<()> {
        let version = self.version();
        ensure!(VERSIONS.contains(&version), "version {version} of the format is not supported");
        for word in self.words() {
            match word.as_str() {
                "pass-fail" | "interactive" | "default" | "custom" | "scoring" => {}
                "score" => ensure!(
                    self.objective() != Objective::Pass,
                    "only a problem of the type scoring can have a custom score"
                ),
                "multi-pass" | "multipass" => {
                    bail!("a problem with several passes is not supported")
                }
                _ => bail!("a problem of the type '{word}' is not supported"),
            }
        }
        let StatedLimits {
            time_limit,
            time_multiplier,
            time_multipliers,
            time_resolution,
            memory,
            output,
        } = self.limits();
        let newer_multiplier = time_multipliers.and_then(|both| both.ac_to_time_limit);
        for (key, number) in [
            ("time_limit", time_limit),
            ("time_multiplier", time_multiplier),
            ("time_multipliers.ac_to_time_limit", newer_multiplier),
            ("time_resolution", time_resolution),
            ("memory", memory.map(f64::from)),
            ("output", output.map(f64::from)),
        ] {
            ensure!(
                number.is_none_or(is_sensible),
                "limits.{key}: each limit must be a number from 0.001 to 1000000"
            );
        }
        Ok(())
    }

    fn version(&self) -> &str {
        self.problem_format_version.as_deref().unwrap_or("legacy")
    }

    pub(super) fn is_legacy(&self) -> bool {
        self.version().starts_with("legacy")
    }

    /// What kind of problem it is.
    fn words(&self) -> Vec<String> {
        [&self.kind, &self.validation].into_iter().flatten().flat_map(Words::list).collect()
    }

    fn limits(&self) -> StatedLimits {
        self.limits.unwrap_or_default()
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.words().iter().any(|word| word == "interactive")
    }

    pub(super) fn objective(&self) -> Objective {
        match self.grading.as_ref().and_then(|grading| grading.objective) {
            _ if !self.words().iter().any(|word| word == "scoring") => Objective::Pass,
            Some(Direction::Min) => Objective::Minimize,
            _ => Objective::Maximize,
        }
    }

    /// A legacy output validator gives scores only if the problem says so.
    pub(super) fn scores(&self) -> Scores {
        let is_allowed = !self.is_legacy() || self.words().iter().any(|word| word == "score");
        if is_allowed && self.objective() != Objective::Pass {
            Scores::Points
        } else {
            Scores::None
        }
    }

    /// What the root of the tests inherits.
    pub(super) fn grading(&self) -> Legacy {
        let Grading { on_reject, accept_score, reject_score, range, .. } =
            self.grading.clone().unwrap_or_default();
        let mut grading = Legacy::default();
        grading.on_reject = on_reject.filter(|word| word == "grade").map(|_| OnReject::Continue);
        (grading.accept_score, grading.reject_score, grading.range) =
            (accept_score, reject_score, range);
        grading
    }

    /// Which setting asks for an output validator, if one does.
    pub(super) fn demand_for_validator(&self) -> Option<String> {
        let word = self.words().into_iter().find(|word| word == "custom" || word == "interactive");
        let special = self
            .special_compare
            .as_ref()
            .map(|name| format!("special_compare in domjudge-problem.ini names {name}"));
        word.map(|word| format!("problem.yaml says {word}")).or(special)
    }

    /// In a legacy `problem.yaml`, an output validator is used only if it is asked for.
    pub(super) fn uses_default_validator(&self) -> bool {
        self.is_stated && self.is_legacy() && self.demand_for_validator().is_none()
    }

    pub(super) fn has_constant_in(&self, text: &str) -> bool {
        self.constants
            .iter()
            .flat_map(BTreeMap::keys)
            .any(|name| text.contains(&format!("{{{{{name}")))
    }

    pub(super) fn memory_limit(&self) -> u64 {
        u64::from(self.limits().memory.unwrap_or(USUAL_MEMORY_MIB)) << 20
    }

    pub(super) fn output_limit(&self) -> usize {
        self.limits()
            .output
            .map_or(Limits::FREE_OUTPUT_BYTES, |mebibytes| (mebibytes as usize) << 20)
    }

    /// `timed` gives the submissions from which a limit that is not stated follows.
    pub(super) fn time_limit(&self, timed: impl FnOnce() -> Result<Vec<String>>) -> TimeLimit {
        let limits = self.limits();
        if let Some(seconds) = limits.time_limit {
            return TimeLimit::Stated(Duration::from_secs_f64(seconds));
        }
        let stated = limits
            .time_multipliers
            .and_then(|both| both.ac_to_time_limit)
            .or(limits.time_multiplier);
        let multiplier = stated.unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 });
        let resolution = limits.time_resolution.unwrap_or(1.0);
        match timed() {
            Ok(solutions) => TimeLimit::Measured(Measurement { solutions, multiplier, resolution }),
            Err(error) => {
                TimeLimit::Unknown(format!("the package states no time limit, and {error:#}"))
            }
        }
    }
}

fn is_sensible(limit: f64) -> bool {
    (0.001..=1e6).contains(&limit)
}
