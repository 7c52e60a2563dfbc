//! The parts of `problem.xml` that can change a verdict.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;

use crate::files::read_text;

#[derive(Deserialize)]
pub(super) struct Problem {
    pub(super) judging: Judging,
    #[serde(default)]
    pub(super) files: Files,
    #[serde(default)]
    pub(super) assets: Assets,
    #[serde(default)]
    pub(super) properties: List<Property>,
}

/// An element whose children are all alike.
#[derive(Deserialize)]
pub(super) struct List<T> {
    #[serde(rename = "$value", default = "Vec::new")]
    pub(super) items: Vec<T>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

#[derive(Deserialize)]
pub(super) struct Judging {
    #[serde(rename = "@input-file", default)]
    pub(super) input_file: String,
    #[serde(rename = "@output-file", default)]
    pub(super) output_file: String,
    #[serde(rename = "@run-count")]
    pub(super) run_count: Option<u32>,
    #[serde(rename = "@treat-points-from-checker-as-percent", default)]
    pub(super) points_are_percent: bool,
    #[serde(rename = "testset", default)]
    pub(super) testsets: Vec<Testset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Testset {
    #[serde(rename = "@name", default)]
    pub(super) name: String,
    /// In milliseconds.
    pub(super) time_limit: u32,
    /// In bytes.
    pub(super) memory_limit: u64,
    pub(super) test_count: Option<usize>,
    pub(super) input_path_pattern: String,
    pub(super) answer_path_pattern: Option<String>,
    #[serde(default)]
    pub(super) tests: List<Test>,
    #[serde(default)]
    pub(super) groups: List<Group>,
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Test {
    #[serde(rename = "@cmd")]
    pub(super) command: Option<String>,
    #[serde(rename = "@from-file")]
    pub(super) from_file: Option<String>,
    #[serde(rename = "@group", default)]
    pub(super) group: String,
    /// It is missing unless the problem has points turned on.
    #[serde(rename = "@points")]
    pub(super) points: Option<f64>,
    #[serde(rename = "@sample", default)]
    pub(super) is_sample: bool,
}

#[derive(Deserialize)]
pub(super) struct Group {
    #[serde(rename = "@name")]
    pub(super) name: String,
    #[serde(rename = "@points", default)]
    pub(super) points: f64,
    #[serde(rename = "@points-policy", default)]
    pub(super) points_policy: PointsPolicy,
    #[serde(default)]
    pub(super) dependencies: List<Dependency>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum PointsPolicy {
    #[default]
    EachTest,
    CompleteGroup,
}

#[derive(Deserialize)]
pub(super) struct Dependency {
    #[serde(rename = "@group")]
    pub(super) group: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Files {
    pub(super) resources: List<Resource>,
    pub(super) executables: List<Asset>,
}

#[derive(Deserialize)]
pub(super) struct Resource {
    #[serde(rename = "@path")]
    pub(super) path: String,
    /// The kinds of program that it is compiled into.
    #[serde(default)]
    pub(super) assets: List<Named>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    #[serde(rename = "@name")]
    pub(super) name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Assets {
    pub(super) checker: Option<Asset>,
    pub(super) interactor: Option<Asset>,
    /// The oldest packages have one, with no list around it.
    pub(super) validator: Option<Asset>,
    pub(super) validators: List<Asset>,
    pub(super) solutions: List<Solution>,
}

#[derive(Deserialize)]
pub(super) struct Asset {
    pub(super) source: Source,
}

#[derive(Deserialize)]
pub(super) struct Source {
    #[serde(rename = "@path")]
    pub(super) path: String,
    /// Its language and compiler, such as `cpp.g++17`.
    #[serde(rename = "@type", default)]
    pub(super) kind: String,
}

#[derive(Deserialize)]
pub(super) struct Solution {
    #[serde(rename = "@tag")]
    pub(super) tag: String,
    pub(super) source: Source,
    #[serde(rename = "extra-tags", default)]
    pub(super) extra_tags: List<ExtraTag>,
}

#[derive(Deserialize)]
pub(super) struct ExtraTag {
    #[serde(rename = "@group")]
    pub(super) group: Option<String>,
    #[serde(rename = "@tag")]
    pub(super) tag: String,
}

#[derive(Deserialize)]
pub(super) struct Property {
    #[serde(rename = "@name")]
    pub(super) name: String,
    #[serde(rename = "@value")]
    pub(super) value: String,
}

impl Problem {
    /// An error names the element at fault.
    pub(super) fn read(file: &Path) -> Result<Self> {
        let text = read_text(file)?;
        ensure!(!text.trim().is_empty(), "{} is empty", file.display());
        let mut xml = quick_xml::de::Deserializer::from_str(&text);
        serde_path_to_error::deserialize(&mut xml).map_err(|error| {
            let place = error.path().to_string().replace(".$value", "");
            let place = if place == "." { String::new() } else { format!("{place}: ") };
            anyhow!("{}: {place}{}", file.display(), error.inner())
        })
    }
}

/// The file that a path in `problem.xml` means. It is an error if that could be outside the package.
pub(super) fn file(package: &Path, path: &str) -> Result<PathBuf> {
    let inside = PathBuf::from(path.replace('\\', "/"));
    let stays =
        inside.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    ensure!(stays && !path.is_empty(), "the path '{path}' is not inside the package");
    Ok(package.join(inside))
}
