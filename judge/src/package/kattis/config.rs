//! `problem.yaml`, and the other files in which a package may state its time limit.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gridjudge_differential::read_text;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::USUAL_OUTPUT_LIMIT;
use crate::package::timing::Timing;
use crate::package::yaml;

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
    constants: Option<BTreeMap<String, IgnoredAny>>,
}

/// Each version has its own spelling of a list.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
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
        let config: Self = yaml::read(&file)?;
        config.ensure_supported().with_context(|| file.display().to_string())?;
        Ok(config)
    }

    fn ensure_supported(&self) -> Result<()> {
        let version = self.version();
        ensure!(VERSIONS.contains(&version), "version {version} of the format is not supported");
        for word in self.words() {
            match word.as_str() {
                "pass-fail" | "interactive" | "default" | "custom" => {}
                "scoring" | "score" => bail!("a problem with scoring is not supported"),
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
        let numbers = [
            time_limit,
            time_multiplier,
            newer_multiplier,
            time_resolution,
            memory.map(f64::from),
            output.map(f64::from),
        ];
        ensure!(
            numbers.into_iter().flatten().all(is_sensible),
            "each limit must be a number from 0.001 to 1000000"
        );
        Ok(())
    }

    fn version(&self) -> &str {
        self.problem_format_version.as_deref().unwrap_or("legacy")
    }

    fn is_legacy(&self) -> bool {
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

    pub(super) fn needs_output_validator(&self) -> bool {
        self.words().iter().any(|word| word == "custom" || word == "interactive")
    }

    /// In the legacy format, an output validator is used only if it is asked for.
    pub(super) fn uses_default_validator(&self) -> bool {
        self.is_legacy() && !self.needs_output_validator()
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
        self.limits().output.map_or(USUAL_OUTPUT_LIMIT, |mebibytes| (mebibytes as usize) << 20)
    }

    pub(super) fn timing(&self, package: &Path) -> Result<Timing> {
        let limits = self.limits();
        if let Some(seconds) = limits
            .time_limit
            .map_or_else(|| domjudge_seconds(package), |seconds| Ok(Some(seconds)))?
        {
            return Ok(Timing::Stated(Duration::from_secs_f64(seconds)));
        }
        let stated = limits
            .time_multipliers
            .and_then(|both| both.ac_to_time_limit)
            .or(limits.time_multiplier);
        Ok(Timing::Measured {
            multiplier: stated.unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 }),
            resolution: limits.time_resolution.unwrap_or(1.0),
            slowest: OnceLock::new(),
        })
    }
}

/// DOMjudge has two files of its own for the time limit.
fn domjudge_seconds(package: &Path) -> Result<Option<f64>> {
    for name in ["domjudge-problem.ini", ".timelimit"] {
        let file = package.join(name);
        if !file.exists() {
            continue;
        }
        let text = read_text(&file)?;
        let mut settings = text.lines().filter_map(|line| line.split_once('='));
        let value = match settings.find(|(key, _)| key.trim() == "timelimit") {
            Some((_, value)) => value,
            None if name == ".timelimit" => &text,
            None => continue,
        };
        let seconds = value
            .trim()
            .trim_matches(['\'', '"'])
            .parse()
            .ok()
            .filter(|&seconds| is_sensible(seconds));
        return seconds.map(Some).with_context(|| {
            format!("{}: the time limit is not a number of seconds", file.display())
        });
    }
    Ok(None)
}

fn is_sensible(limit: f64) -> bool {
    (0.001..=1e6).contains(&limit)
}
