//! Loading a package from a folder in the format of testcase-ac.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use fs_err as fs;
use gridjudge_differential::{Limits, Profile, Test, TestFolder};
use serde::Deserialize;
use strum::{EnumString, VariantNames};

use super::checker::CheckerProgram;
use super::generator::Generator;
use super::tool::{Role, Tool};
use super::toolbox::Toolbox;
use super::validator::{Validator, Validators};
use super::{Folder, Package, Solution, USUAL, yaml};
use crate::fault::Fault;
use crate::language::Language;
use crate::options::Options;
use crate::style::Style;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    time_limit_ms: Option<u32>,
    memory_limit_mb: Option<u32>,
    is_special_judge: Option<bool>,
    output_only: Option<bool>,
    /// The tag of a source's language, by its name.
    codes: Option<BTreeMap<String, String>>,
}

/// The format's names for languages.
#[derive(Clone, Copy, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Tag {
    Cpp23,
    Cpp20,
    Cpp17,
    Cpp14,
    C11,
    C99,
    Python3,
    Pypy3,
    Java,
    Nodejs,
    Golang,
    Kotlin,
    Rust2021,
    Csharp,
}

/// The files of a folder that are programs.
#[derive(Default)]
struct Sources {
    languages: BTreeMap<String, Language>,
    unsupported: Vec<String>,
}

/// A folder of tests may have a generator among its files too, but no reference by that name.
pub(super) fn is_problem(path: &Path) -> Result<bool> {
    let names = file_names(path)?;
    let has_program = |start: &str| {
        let is_source =
            |name: &str| Language::of_source(name.as_ref()).is_some() || name.ends_with(".cs");
        names.iter().any(|name| name.starts_with(start) && is_source(name))
    };
    if path.join("metadata.yaml").exists() || has_program("correct") {
        return Ok(true);
    }
    let has_answers = || {
        TestFolder::find(path)
            .is_ok_and(|found| found.tests.iter().any(|test| test.answer.is_some()))
    };
    Ok(["generator", "singlegen", "validator"].into_iter().any(has_program) && !has_answers())
}

pub(super) fn load(path: &Path, folder: Folder, options: &Options) -> Result<Package> {
    let file = path.join("metadata.yaml");
    let metadata: Metadata = yaml::read(&file)?;
    let names = file_names(path)?;
    let Sources { languages, unsupported } =
        Sources::among(&names, &metadata).with_context(|| file.display().to_string())?;

    let toolbox = Toolbox::new(metadata.limits(), options)?;
    let tools = |role, is_one: fn(&str) -> bool| -> Result<Vec<Tool>> {
        let sources = languages.iter().filter(|(name, _)| is_one(name));
        sources
            .map(|(name, &language)| toolbox.tool(role, &path.join(name), Some(language)))
            .collect()
    };
    let generators = |role, is_one| -> Result<Vec<Generator>> {
        let generator = |tool: Tool| Generator {
            name: tool.file_name().into(),
            tool: Arc::new(tool),
            arguments: Vec::new(),
        };
        Ok(tools(role, is_one)?.into_iter().map(generator).collect())
    };
    let mut references = tools(Role::Reference, |name| name.starts_with("correct"))?;
    references.sort_by_key(|reference| reference.language().is_slow_to_start());
    for reference in &mut references {
        reference.may_skip_cases = true;
    }
    let validator = tools(Role::Validator, |name| name == "validator.cpp")?.pop();
    let checker = tools(Role::Checker, |name| name == "checker.cpp")?.pop();
    let is_rejected =
        |name: &&String| name.starts_with("rejected_") || name.starts_with("rejected.");
    let rejected = |name: &String| Solution {
        name: name.clone(),
        source: path.join(name),
        faults: &Fault::ALL,
    };

    let style = Style::Testlib;
    Ok(Package {
        profile: Profile {
            limits: metadata.limits(),
            // Another of its generators may fail on a much simpler input.
            long_bytes: 0,
            has_input: metadata.output_only != Some(true),
            takes_newest_cpp: true,
            ..USUAL
        },
        references,
        generators: generators(Role::Generator, |name| name.starts_with("generator"))?,
        singles: generators(Role::Single, |name| name.starts_with("singlegen"))?,
        validators: Validators(Vec::from_iter(validator.map(|tool| Validator::new(tool, style)))),
        checker: checker
            .map(|tool| CheckerProgram { wants_trimmed: true, ..CheckerProgram::new(tool, style) }),
        fixed: fixed_cases(path, &names, &languages),
        solutions: languages.keys().filter(is_rejected).map(rejected).collect(),
        grows: metadata.output_only != Some(true),
        unsupported: unsupported
            .into_iter()
            .map(|name| (name, "C# is not supported".into()))
            .collect(),
        folder: Some(Folder {
            has_several_answers: metadata.is_special_judge == Some(true),
            languages: languages
                .into_iter()
                .map(|(name, language)| (name.into(), language))
                .collect(),
            ..folder
        }),
        ..Package::empty(options)
    })
}

impl Metadata {
    /// testcase-ac reads a limit of 0 as its default.
    fn limits(&self) -> Limits {
        let mut limits = USUAL.limits;
        if let Some(milliseconds @ 1..) = self.time_limit_ms {
            limits.time = Duration::from_millis(milliseconds.into());
        }
        if let Some(megabytes @ 1..) = self.memory_limit_mb {
            limits.memory = u64::from(megabytes) << 20;
        }
        limits
    }
}

impl Tag {
    fn language(self) -> Option<Language> {
        Some(match self {
            Self::Cpp23 => Language::Cpp23,
            Self::Cpp20 => Language::Cpp20,
            Self::Cpp17 => Language::Cpp17,
            Self::Cpp14 => Language::Cpp14,
            Self::C11 | Self::C99 => Language::C11,
            Self::Python3 => Language::Python,
            Self::Pypy3 => Language::PyPy,
            Self::Java => Language::Java,
            Self::Nodejs => Language::Node,
            Self::Golang => Language::Go,
            Self::Kotlin => Language::Kotlin,
            Self::Rust2021 => Language::Rust,
            Self::Csharp => return None,
        })
    }
}

impl Sources {
    fn among(names: &[String], metadata: &Metadata) -> Result<Self> {
        let mut sources = Self::default();
        for name in names {
            let tag = metadata.codes.as_ref().and_then(|codes| codes.get(name));
            let language = match (tag, Language::of_source(name.as_ref())) {
                (Some(tag), _) => {
                    let unknown = |_| {
                        anyhow!(
                            "the language '{tag}' of {name} is none of {}",
                            Tag::VARIANTS.join(", ")
                        )
                    };
                    tag.parse::<Tag>().map_err(unknown)?.language()
                }
                (None, Some(Language::Cpp17)) => Some(Language::Cpp23),
                (None, None) if !name.ends_with(".cs") => continue,
                (None, language) => language,
            };
            if let Some(language) = language {
                sources.languages.insert(name.clone(), language);
            } else {
                sources.unsupported.push(name.clone());
            }
        }
        Ok(sources)
    }
}

/// Of the files that are not hidden, in order.
fn file_names(folder: &Path) -> Result<Vec<String>> {
    let files = fs::read_dir(folder)?.flatten().filter(|file| file.path().is_file());
    let mut names: Vec<String> = files.map(|file| file.file_name().display().to_string()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

/// The format has its own rule for these, since they stand among its programs.
fn fixed_cases(
    folder: &Path,
    names: &[String],
    languages: &BTreeMap<String, Language>,
) -> Vec<Test> {
    let mut tests = Vec::new();
    for name in names {
        let is_input = name.starts_with("testcase") || name.contains(".in");
        if !is_input || name.contains(".out") || languages.contains_key(name) {
            continue;
        }
        let answer = name.replacen(".in", ".out", 1);
        let has_answer = answer != *name && names.contains(&answer);
        tests.push(Test {
            input: folder.join(name),
            answer: has_answer.then(|| folder.join(answer)),
        });
    }
    tests
}
