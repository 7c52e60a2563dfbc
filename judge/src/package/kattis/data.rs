//! A package's tests, and the settings that each inherits from the folders above it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridjudge_differential::{Comparison, LetterCase, Spacing, Test, Tolerance};
use serde::Deserialize;

use super::config::{Config, Words};
use super::programs::entries;
use crate::package::by_test::ByTest;
use crate::package::yaml;

/// Links could make a folder its own descendant.
const MOST_DEPTH: usize = 16;
/// The default grader's flags that let a wrong answer pass.
const LENIENT_GRADING: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];

pub(super) struct Data {
    /// In the format's order, which is that of their names.
    tests: Vec<(Test, Settings)>,
    /// They come before each test's own.
    validator_flags: Vec<String>,
    /// Answers that have no input.
    pub(super) unused: Vec<PathBuf>,
}

#[derive(Clone, Default, Deserialize)]
struct Settings {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<InputArguments>,
    args: Option<Words>,
    grading: Option<serde_json::Value>,
    grader_flags: Option<Words>,
}

#[derive(Clone, Deserialize)]
#[serde(untagged)]
enum InputArguments {
    ForAll(Words),
    ByName(BTreeMap<String, Words>),
}

impl Data {
    pub(super) fn read(package: &Path, config: &Config) -> Result<Self> {
        let validator_flags = config.validator_flags.iter().flat_map(Words::list).collect();
        let mut data = Self { tests: Vec::new(), validator_flags, unused: Vec::new() };
        let root = package.join("data");
        let settings = Settings::default().of_group(&root)?;
        for group in ["sample", "secret"] {
            data.add_group(&root.join(group), &settings, config, 0)?;
        }
        let has_secret =
            data.tests.iter().any(|(test, _)| test.input.starts_with(root.join("secret")));
        ensure!(
            has_secret || !data.tests.is_empty() && !package.join("generators").exists(),
            "{} has no tests in data/secret; if a tool generates them, run that first",
            package.display()
        );
        let has_constant = |(_, settings): &(Test, Settings)| {
            config.has_constant_in(&data.arguments(settings).concat())
        };
        ensure!(
            !data.tests.iter().any(has_constant),
            "constants in a validator's arguments are not supported"
        );
        Ok(data)
    }

    fn add_group(
        &mut self,
        folder: &Path,
        inherited: &Settings,
        config: &Config,
        depth: usize,
    ) -> Result<()> {
        ensure!(depth < MOST_DEPTH, "{} is nested too deeply", folder.display());
        let settings = inherited.of_group(folder)?;
        for path in entries(folder) {
            let name = path.display();
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("files") if path.is_dir() => {
                    bail!("{name}: a test with files of its own is not supported")
                }
                _ if path.is_dir() => self.add_group(&path, &settings, config, depth + 1)?,
                Some("ans") if !path.with_extension("in").exists() => self.unused.push(path),
                Some("in") => {
                    let answer = Some(path.with_extension("ans")).filter(|answer| answer.exists());
                    ensure!(answer.is_some() || config.is_interactive(), "{name} has no .ans file");
                    let settings = settings.with_file(&path.with_extension("yaml"))?;
                    self.tests.push((Test { input: path, answer }, settings));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn into_tests(self) -> Vec<Test> {
        self.tests.into_iter().map(|(test, _)| test).collect()
    }

    fn arguments(&self, settings: &Settings) -> Vec<String> {
        let own = settings.output_validator_args.iter().flat_map(Words::list);
        self.validator_flags.iter().cloned().chain(own).collect()
    }

    fn by_test<T: PartialEq>(&self, value: impl Fn(&Settings) -> Result<T>) -> Result<ByTest<T>> {
        let mut values = Vec::new();
        for (test, settings) in &self.tests {
            values.push((
                &*test.input,
                value(settings).with_context(|| test.input.display().to_string())?,
            ));
        }
        ByTest::new(values)
    }

    pub(super) fn output_arguments(&self) -> Result<ByTest<Vec<String>>> {
        self.by_test(|settings| Ok(self.arguments(settings)))
    }

    pub(super) fn has_uniform_output_arguments(&self) -> bool {
        self.tests.windows(2).all(|pair| self.arguments(&pair[0].1) == self.arguments(&pair[1].1))
    }

    /// For the input validator whose file or folder has this name.
    pub(super) fn input_arguments(&self, name: &str) -> Result<ByTest<Vec<String>>> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let is_named = |words: &Words| words.list() == [name] || words.list() == [stem];
        self.by_test(|settings| {
            let words = match &settings.input_validator_args {
                None => None,
                Some(InputArguments::ForAll(words)) => Some(words),
                // The legacy format names one validator, and gives its flags.
                Some(InputArguments::ByName(map)) if map.get("name").is_some_and(is_named) => {
                    map.get("flags")
                }
                Some(InputArguments::ByName(map)) => map.get(name).or(map.get(stem)),
            };
            Ok(words.map(Words::list).unwrap_or_default())
        })
    }

    /// The rules of the default output validator.
    pub(super) fn comparisons(&self) -> Result<ByTest<Comparison>> {
        self.by_test(|settings| comparison(&self.arguments(settings)))
    }
}

impl Settings {
    fn of_group(&self, folder: &Path) -> Result<Self> {
        self.with_file(&folder.join("testdata.yaml"))?.with_file(&folder.join("test_group.yaml"))
    }

    /// What the file sets replaces what was inherited.
    fn with_file(&self, file: &Path) -> Result<Self> {
        let own: Self = yaml::read(file)?;
        let place = file.display();
        ensure!(
            own.args.iter().all(|args| args.list().is_empty()),
            "{place}: arguments for the program are not supported"
        );
        let is_lenient = own
            .grader_flags
            .iter()
            .flat_map(Words::list)
            .any(|flag| LENIENT_GRADING.contains(&&*flag));
        let is_custom = own.grading.as_ref().is_some_and(|grading| grading == "custom");
        ensure!(
            !is_lenient && !is_custom,
            "{place}: another grading than pass or fail is not supported"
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
