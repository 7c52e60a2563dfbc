//! Reading a problem folder in the format of testcase-ac.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::checker::{Checker, Style};
use super::generator::Generator;
use super::schedule::read;
use super::tool::Role;
use super::toolbox::Toolbox;
use super::{Programs, USUAL_LIMITS};
use crate::Language::{self, *};
use crate::{Limits, Options};

/// The format's tags for languages. C# is not supported.
const TAGS: [(&str, Option<Language>); 14] = [
    ("cpp23", Some(Cpp23)),
    ("cpp20", Some(Cpp20)),
    ("cpp17", Some(Cpp17)),
    ("cpp14", Some(Cpp14)),
    ("c11", Some(C11)),
    ("c99", Some(C11)),
    ("python3", Some(Python)),
    ("pypy3", Some(PyPy)),
    ("java", Some(Java)),
    ("nodejs", Some(Node)),
    ("golang", Some(Go)),
    ("kotlin", Some(Kotlin)),
    ("rust2021", Some(Rust)),
    ("csharp", None),
];

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    time_limit_ms: Option<u32>,
    memory_limit_mb: Option<u32>,
    is_special_judge: Option<bool>,
    output_only: Option<bool>,
    codes: Option<BTreeMap<String, String>>,
}

pub(super) struct Folder {
    /// With its links resolved.
    pub(super) path: PathBuf,
    /// The command that makes its inputs, without a generator's name.
    pub(super) command: String,
    pub(super) is_output_only: bool,
    pub(super) has_several_answers: bool,
    /// Each input, and its answer.
    pub(super) fixed: Vec<(PathBuf, Option<PathBuf>)>,
    pub(super) rejected: Vec<PathBuf>,
    /// The names of its C# files.
    pub(super) unsupported: Vec<String>,
    /// By the names of its other sources.
    languages: BTreeMap<String, Language>,
}

impl Folder {
    /// For a source that is one of its own.
    pub(super) fn language_of(&self, source: &Path) -> Option<Language> {
        let folder = std::path::absolute(source).ok()?.parent()?.canonicalize().ok()?;
        self.languages.get(source.file_name()?.to_str()?).copied().filter(|_| folder == self.path)
    }
}

impl Programs {
    /// The problem in a folder. A case's origin starts with `gen_command`, which should be the
    /// command that prints this folder's inputs.
    ///
    /// # Errors
    ///
    /// It cannot be read, or its `metadata.yaml` is broken.
    pub fn of_folder(path: &Path, gen_command: String, options: &Options) -> Result<Self> {
        let file = path.join("metadata.yaml");
        let (metadata, names) =
            (metadata(&file).with_context(|| file.display().to_string())?, names(path)?);
        let (languages, unsupported) =
            languages(&names, &metadata).with_context(|| file.display().to_string())?;
        // testcase-ac reads a limit of 0 as its default.
        let limits = Limits {
            time: metadata
                .time_limit_ms
                .filter(|&ms| ms > 0)
                .map_or(USUAL_LIMITS.time, |ms| Duration::from_millis(ms.into())),
            memory: metadata
                .memory_limit_mb
                .filter(|&mb| mb > 0)
                .map_or(USUAL_LIMITS.memory, |mb| u64::from(mb) << 20),
        };

        let toolbox = Toolbox::new(limits, options)?;
        let tools = |role, is_one: fn(&str) -> bool| {
            let mut sources: Vec<_> = languages.iter().filter(|source| is_one(source.0)).collect();
            // Compiled references are quicker, and start sooner.
            let is_slow = |language| matches!(language, Python | PyPy | Java | Kotlin | Node);
            sources.sort_by_key(|source| role == Role::Reference && is_slow(*source.1));
            let tools = sources
                .iter()
                .map(|&(name, &language)| toolbox.tool(role, &path.join(name), Some(language)));
            tools.collect::<Result<Vec<_>>>()
        };
        let is_rejected =
            |name: &&String| name.starts_with("rejected_") || name.starts_with("rejected.");
        let checker = tools(Role::Checker, |name| name == "checker.cpp")?.pop();
        ensure!(checker.is_none() || options.comparison == Default::default(), super::HAS_CHECKER);
        let plain = |tools: Vec<super::Tool>| {
            tools
                .into_iter()
                .map(|tool| Generator { tool: tool.into(), arguments: Vec::new() })
                .collect()
        };
        Ok(Self {
            limits,
            references: tools(Role::Reference, |name| name.starts_with("correct"))?,
            generators: plain(tools(Role::Generator, |name| name.starts_with("generator"))?),
            singles: plain(tools(Role::Single, |name| name.starts_with("singlegen"))?),
            validator: tools(Role::Validator, |name| name == "validator.cpp")?.pop(),
            style: Style::Testlib,
            checker: checker.map(|tool| Checker {
                tool,
                style: Style::Testlib,
                wants_trimmed: true,
            }),
            comparison: options.comparison,
            folder: Some(Folder {
                path: path.canonicalize()?,
                command: gen_command,
                is_output_only: metadata.output_only == Some(true),
                has_several_answers: metadata.is_special_judge == Some(true),
                fixed: fixed(path, &names, |name| languages.contains_key(name)),
                rejected: languages
                    .keys()
                    .filter(is_rejected)
                    .map(|name| path.join(name))
                    .collect(),
                unsupported,
                languages,
            }),
            made: Mutex::default(),
        })
    }
}

fn metadata(file: &Path) -> Result<Metadata> {
    if !file.exists() {
        return Ok(Metadata::default());
    }
    let metadata = serde_saphyr::from_str::<Option<Metadata>>(&read(file)?);
    Ok(metadata.map_err(|error| anyhow!("{}", error.without_snippet()))?.unwrap_or_default())
}

/// Of the files that are not hidden, in order.
fn names(folder: &Path) -> Result<Vec<String>> {
    let files = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let files = files.flatten().filter(|file| file.path().is_file());
    let mut names: Vec<String> = files.map(|file| file.file_name().display().to_string()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

/// The sources that can be built, and the names of those that cannot.
fn languages(
    names: &[String],
    metadata: &Metadata,
) -> Result<(BTreeMap<String, Language>, Vec<String>)> {
    let (mut languages, mut unsupported) = (BTreeMap::new(), Vec::new());
    for name in names {
        let language = match metadata.codes.as_ref().and_then(|codes| codes.get(name)) {
            Some(tag) => match TAGS.iter().find(|known| known.0 == tag) {
                Some(known) => known.1,
                None => bail!(
                    "the language '{tag}' of {name} is none of {}",
                    TAGS.map(|known| known.0).join(", ")
                ),
            },
            None => match Language::of_source(name.as_ref()) {
                Some(Cpp17) => Some(Cpp23),
                None if !name.ends_with(".cs") => continue,
                language => language,
            },
        };
        match language {
            Some(language) => drop(languages.insert(name.clone(), language)),
            None => unsupported.push(name.clone()),
        }
    }
    Ok((languages, unsupported))
}

fn fixed(
    folder: &Path,
    names: &[String],
    is_source: impl Fn(&str) -> bool,
) -> Vec<(PathBuf, Option<PathBuf>)> {
    let is_input = |name: &&String| {
        (name.starts_with("testcase") || name.contains(".in"))
            && !name.contains(".out")
            && !is_source(name)
    };
    let with_answer = |name: &String| {
        let answer = Some(name.replacen(".in", ".out", 1))
            .filter(|answer| answer != name && names.contains(answer));
        (folder.join(name), answer.map(|answer| folder.join(answer)))
    };
    names.iter().filter(is_input).map(with_answer).collect()
}
