//! A package's tests, and the settings that each inherits from the folders above it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::config::{Config, Words};
use super::grading::{self, Legacy, Newer};
use super::sharing;
use crate::comparison::{Comparison, LetterCase, Spacing, Tolerance};
use crate::description::Decider;
use crate::files::{self, entries, read_yaml};
use crate::scoring::{Objective, Scores, Worth};
use crate::test::{Flags, Group, Member, Test, Visibility};

/// Links could make a folder its own descendant.
const MOST_DEPTH: usize = 16;

/// The extensions of the files beside a test that only describe it, or helped to make it.
const HARMLESS: &str = "desc hint interaction yaml out statement download sh py cpp h";
/// The folders in `data` that hold tests for the validators, and not for submissions.
const FOR_VALIDATORS: [&str; 6] =
    ["invalid_", "valid_", "bad", "fuzz", "testing_tool_test", "__pycache__"];

pub(super) struct Data {
    pub(super) root: Group,
    /// For a test that the user adds.
    pub(super) usual_flags: Result<Arc<Flags>, String>,
    pub(super) unused: Vec<PathBuf>,
}

struct Reader<'a> {
    data: PathBuf,
    config: &'a Config,
    /// The name of each input validator's file or folder.
    validators: &'a [String],
    decider: &'a Decider,
    unused: Vec<PathBuf>,
}

#[derive(Clone, Default, Deserialize)]
struct Settings {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<InputArguments>,
    args: Option<Words>,
    #[serde(skip)]
    legacy: Legacy,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected words, or words for each validator")]
enum InputArguments {
    ForAll(Words),
    ByName(BTreeMap<String, Words>),
}

impl Data {
    pub(super) fn read(
        package: &Path,
        config: &Config,
        validators: &[String],
        decider: &Decider,
    ) -> Result<Self> {
        let data = package.join("data");
        let mut reader =
            Reader { data: data.clone(), config, validators, decider, unused: Vec::new() };
        let settings =
            Settings { legacy: config.grading(), ..Settings::default() }.of_group(&data)?;
        let mut root = Group::default();
        for path in entries(&data)? {
            let name = files::name(&path);
            if name == "sample" || name == "secret" {
                root.members.push(Member::Group(reader.group(&path, &settings, 0)?));
            } else if !FOR_VALIDATORS.iter().any(|start| name.starts_with(start)) {
                reader.account_for(path)?;
            }
        }

        reader.set_policy(&mut root, &data, &settings)?;
        if config.objective() != Objective::Pass {
            ensure_requirements_come_first(&root, &mut Vec::new())
                .with_context(|| data.display().to_string())?;
            sharing::mark_repeats(&mut root)?;
        }

        let secret = root.tests().into_iter().filter(|test| test.visibility == Visibility::Secret);
        let flags: Vec<&Arc<Flags>> = secret.map(|test| &test.flags).collect();
        let of_secret = settings.of_group(&data.join("secret"))?;
        let usual_flags = match flags.first() {
            Some(&first) if flags.iter().all(|other| other.checker == first.checker) => {
                Ok(Arc::clone(first))
            }
            Some(_) if of_secret.output_validator_args.is_none() => {
                Err("its tests are not all compared by one rule".into())
            }
            _ => Ok(reader.flags(&of_secret)?),
        };
        Ok(Self { root, usual_flags, unused: reader.unused })
    }
}

impl Reader<'_> {
    /// Its members are in the format's order, which is that of their names.
    fn group(&mut self, folder: &Path, inherited: &Settings, depth: usize) -> Result<Group> {
        ensure!(depth < MOST_DEPTH, "{} is nested too deeply", folder.display());
        let settings = inherited.of_group(folder)?;
        let mut group = Group {
            name: folder.strip_prefix(&self.data)?.display().to_string(),
            ..Group::default()
        };
        for path in entries(folder)? {
            let name = path.display();
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("files") if path.is_dir() => {
                    bail!("{name}: a test with files of its own is not supported")
                }
                _ if path.ends_with("__pycache__") => {}
                _ if path.is_dir() => {
                    let below = self.group(&path, &settings, depth + 1)?;
                    if self.is_group(&path) {
                        group.members.push(Member::Group(below));
                    } else {
                        group.members.extend(below.members);
                    }
                }
                Some("ans") if path.with_extension("in").exists() => {}
                Some("in") => {
                    let answer = Some(path.with_extension("ans")).filter(|answer| answer.exists());
                    ensure!(
                        answer.is_some() || self.config.is_interactive(),
                        "{name} has no .ans file"
                    );
                    let flags = self
                        .flags(&settings.with_file(&path.with_extension("yaml"))?)
                        .with_context(|| name.to_string())?;
                    let visibility = if group.name.starts_with("sample") {
                        Visibility::Public
                    } else {
                        Visibility::Secret
                    };
                    group.members.push(Member::Test(Test {
                        flags,
                        visibility,
                        worth: if self.has_newer_scoring() {
                            Worth::of(0.0)
                        } else {
                            settings.legacy.worth(self.has_custom_score())
                        },
                        ..Test::new(
                            &path.strip_prefix(&self.data)?.with_extension(""),
                            path.clone(),
                            answer,
                        )
                    }));
                }
                _ => self.account_for(path)?,
            }
        }
        self.set_policy(&mut group, folder, &settings)?;
        Ok(group)
    }

    fn has_newer_scoring(&self) -> bool {
        !self.config.is_legacy() && self.config.objective() != Objective::Pass
    }

    fn has_custom_score(&self) -> bool {
        self.config.is_legacy() && self.config.scores() != Scores::None
    }

    /// With the newer kind of scoring, a folder with no settings only helps to arrange its parent's tests.
    fn is_group(&self, folder: &Path) -> bool {
        !self.has_newer_scoring()
            || folder == self.data.join("secret")
            || settings_file(folder).exists()
    }

    fn set_policy(&self, group: &mut Group, folder: &Path, settings: &Settings) -> Result<()> {
        let file = settings_file(folder);
        let place = || file.display().to_string();
        if !self.has_newer_scoring() {
            group.policy =
                settings.legacy.policy(self.config.objective(), &group.name).with_context(place)?;
        } else if group.name.is_empty() {
            group.policy = grading::newer_root();
        } else if group.name.starts_with("secret") && self.is_group(folder) {
            let has_tests = group.groups().count() < group.members.len();
            ensure!(
                !has_tests || group.groups().next().is_none(),
                "{} has both groups and tests",
                folder.display()
            );
            read_yaml::<Newer>(&file)?.apply(group).with_context(place)?;
        }
        if self.has_newer_scoring() {
            ensure!(
                settings.legacy.is_empty(),
                "{}: it has the legacy version's keys for scoring",
                place()
            );
        }
        Ok(())
    }

    /// For a file or a folder that is no part of a test.
    fn account_for(&mut self, path: PathBuf) -> Result<()> {
        ensure!(
            !files::has_extension(&path, "zip gz xz bz2 zst 7z tar"),
            "{} may hold tests; unpack it first",
            path.display()
        );
        if !files::is_document(&path) && !files::has_extension(&path, HARMLESS) {
            self.unused.push(path);
        }
        Ok(())
    }

    fn flags(&self, settings: &Settings) -> Result<Arc<Flags>> {
        let all = [&self.config.validator_flags, &settings.output_validator_args];
        let checker: Vec<String> = all.into_iter().flatten().flat_map(Words::list).collect();
        ensure!(
            !self.config.has_constant_in(&checker.concat()),
            "constants in a validator's arguments are not supported"
        );
        let comparison =
            matches!(self.decider, Decider::Compare).then(|| comparison(&checker)).transpose()?;
        let validators =
            self.validators.iter().map(|name| settings.input_arguments(name)).collect();
        Ok(Arc::new(Flags { comparison, checker, validators }))
    }
}

impl Settings {
    /// For the input validator whose file or folder has this name.
    fn input_arguments(&self, name: &str) -> Vec<String> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let is_named = |words: &Words| words.list() == [name] || words.list() == [stem];
        let words = match &self.input_validator_args {
            None => None,
            Some(InputArguments::ForAll(words)) => Some(words),
            // The legacy format names one validator, and gives its flags.
            Some(InputArguments::ByName(map)) if map.get("name").is_some_and(is_named) => {
                map.get("flags")
            }
            Some(InputArguments::ByName(map)) => map.get(name).or(map.get(stem)),
        };
        words.map(Words::list).unwrap_or_default()
    }

    fn of_group(&self, folder: &Path) -> Result<Self> {
        let inherited = self
            .with_file(&folder.join("testdata.yaml"))?
            .with_file(&folder.join("test_group.yaml"))?;
        Ok(Self {
            legacy: read_yaml::<Legacy>(&settings_file(folder))?.or(&self.legacy),
            ..inherited
        })
    }

    /// What the file sets replaces what was inherited.
    fn with_file(&self, file: &Path) -> Result<Self> {
        let own: Self = read_yaml(file)?;
        let place = file.display();
        ensure!(
            own.args.iter().all(|args| args.list().is_empty()),
            "{place}: arguments for the program are not supported"
        );
        Ok(Self {
            output_validator_args: own
                .output_validator_args
                .or_else(|| self.output_validator_args.clone()),
            input_validator_args: own
                .input_validator_args
                .or_else(|| self.input_validator_args.clone()),
            ..Self::default()
        })
    }
}

fn settings_file(group: &Path) -> PathBuf {
    let newer = group.join("test_group.yaml");
    if newer.exists() { newer } else { group.join("testdata.yaml") }
}

/// `earlier` has the names of the groups that end before this one starts.
fn ensure_requirements_come_first(group: &Group, earlier: &mut Vec<String>) -> Result<()> {
    for required in &group.policy.requires {
        ensure!(
            earlier.contains(required),
            "{} requires {required}, which is no earlier group",
            group.name
        );
    }
    for below in group.groups() {
        ensure_requirements_come_first(below, earlier)?;
    }
    earlier.push(group.name.clone());
    Ok(())
}

/// The rule of the default output validator.
fn comparison(flags: &[String]) -> Result<Comparison> {
    let mut rule =
        Comparison { spacing: Spacing::Words, case: LetterCase::IgnoredInAscii, tolerance: None };
    let mut absolute = None;
    let mut relative = None;
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut number = || {
            let number = flags.next().and_then(|word| word.parse::<f64>().ok());
            number
                .filter(|number| (0.0..f64::INFINITY).contains(number))
                .with_context(|| format!("{flag} needs a number"))
        };
        match flag.as_str() {
            "case_sensitive" => rule.case = LetterCase::Counts,
            "space_change_sensitive" => rule.spacing = Spacing::Exact,
            "float_absolute_tolerance" => absolute = Some(number()?),
            "float_relative_tolerance" => relative = Some(number()?),
            "float_tolerance" => {
                absolute = Some(number()?);
                relative = absolute;
            }
            _ => bail!("the default output validator has no flag '{flag}'"),
        }
    }
    if absolute.is_some() || relative.is_some() {
        let absolute = absolute.unwrap_or_default();
        rule.tolerance =
            Some(Tolerance::Kattis { absolute, relative: relative.unwrap_or_default() });
    }
    Ok(rule)
}
