//! From a submission to something that can be run.

use std::borrow::Cow;
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use gridjudge_runner::{Job, Limits, NamedFiles, Pool, Workplace};

use crate::build::Build;
use crate::cache::Compiled;
use crate::code;
use crate::compile::Memo;
use crate::compilers::Compilers;
use crate::definition::Variant;
use crate::diagnostics::Names;
use crate::language::Language;
use crate::program::{Built, Program};
use crate::settings::Settings;
use crate::submission::Submission;

/// Builds one submission, in one or more ways.
pub struct Builder {
    recipe: Recipe,
    build: Build,
}

enum Recipe {
    Compile(Language),
    /// It is the user's own, and stays unconfined.
    Command(Vec<OsString>, Option<Language>),
}

impl Builder {
    /// Reads the submission's source. Nothing is built yet.
    pub fn new(
        submission: &Submission,
        language: Option<Language>,
        limits: Limits,
        settings: Settings,
        compilers: Arc<Compilers>,
        pool: Arc<Pool>,
    ) -> Result<Self> {
        let sources = submission.sources()?;
        let recipe = if let Submission::Command(words) = submission {
            ensure!(!words.is_empty(), "the command is empty");
            Recipe::Command(words.clone(), language)
        } else {
            Recipe::Compile(language.with_context(|| {
                let name = sources.name.display();
                format!(
                    "cannot tell the language of {name}; add --language, or give a command after --"
                )
            })?)
        };
        let folder = pool.new_folder()?;
        let build =
            Build { sources, limits, settings, compilers, pool, folder, confined: OnceLock::new() };
        Ok(Self { recipe, build })
    }

    /// `None` for a command that does not show it.
    pub fn language(&self) -> Option<Language> {
        match self.recipe {
            Recipe::Compile(language) => Some(language),
            Recipe::Command(_, language) => language,
        }
    }

    /// How messages call its source.
    pub fn source(&self) -> &Path {
        &self.build.sources.name
    }

    /// The text that is built.
    pub fn text(&self) -> Cow<'_, str> {
        self.build.sources.text()
    }

    /// What its program gets.
    pub fn limits(&self) -> Limits {
        self.build.limits
    }

    /// Whether its compiler and its program run in the sandbox.
    pub fn is_confined(&self) -> bool {
        self.build.compilers.are_confined() && matches!(self.recipe, Recipe::Compile(_))
    }

    /// Whether it is a C or C++ source.
    pub fn has_variants(&self) -> bool {
        matches!(self.recipe, Recipe::Compile(language) if language.has_variants())
    }

    /// Builds it, or takes the build that was kept.
    pub fn build(&self) -> Result<Built> {
        self.build.compilers.in_turn(|| match &self.recipe {
            Recipe::Compile(language) => self.compile(*language),
            Recipe::Command(words, language) => self.command(words, *language),
        })
    }

    /// `None` if the language has no such build, or the compiler cannot make it.
    pub fn variant(&self, variant: Variant) -> Result<Option<Job>> {
        let Recipe::Compile(language) = self.recipe else { return Ok(None) };
        self.confine(language)?;
        language.0.variant(&self.build, variant)
    }

    /// A place among the kept builds for a text, until the source, the recipe or one of these files changes.
    pub fn memo(&self, recipe: impl Hash, reads: Vec<PathBuf>) -> Memo<'_> {
        Memo::new(&self.build, recipe, reads)
    }

    /// Whether the source calls something like `time(0)`.
    pub fn reads_clock(&self) -> bool {
        code::reads_clock(&self.text())
    }

    /// The files that the source may use in place of its standard streams, by the names in it.
    pub fn possible_files(&self) -> Vec<NamedFiles> {
        const MOST_NAMES: usize = 4;
        let is_data = |name: &&str| {
            let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
            let is_word = extension.starts_with(char::is_alphabetic) && !extension.starts_with('h');
            is_word && !stem.is_empty() && !name.contains('/') && name.len() < 100
        };
        let text = self.text();
        let mut names: Vec<&str> = code::quoted_names(&text).filter(is_data).collect();
        names.dedup();
        let output = names.iter().copied().find(|name| name.to_lowercase().contains("out"));
        let output = output.unwrap_or("output.txt");
        let inputs = names.iter().filter(|&&name| name != output).take(MOST_NAMES);
        inputs.map(|&input| NamedFiles { input: input.into(), output: output.into() }).collect()
    }

    fn compile(&self, language: Language) -> Result<Built> {
        let is_utf16 = matches!(self.build.sources.bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        if is_utf16 && !["java", "kotlin"].contains(&language.name()) {
            return Ok(self.build.refused("the file is saved as UTF-16; save it as UTF-8"));
        }
        self.confine(language)?;
        language.0.build(&self.build)
    }

    fn confine(&self, language: Language) -> Result<()> {
        let Build { compilers, confined, pool, .. } = &self.build;
        if let Some(sandbox) = compilers.sandbox.as_ref().filter(|_| confined.get().is_none()) {
            let toolchain = compilers
                .toolchain(language.name(), |found| language.0.find_toolchain(found, pool))?;
            confined.get_or_init(|| self.build.confine(sandbox, toolchain));
        }
        Ok(())
    }

    fn command(&self, words: &[OsString], language: Option<Language>) -> Result<Built> {
        let mut command = words.to_vec();
        if self.build.settings.files.is_some() {
            // It then runs in a folder of links, which has other folders above it.
            for word in command.iter_mut().filter(|word| Path::new(word).starts_with("..")) {
                *word = std::env::current_dir()?.join(&word).into();
            }
        }
        let in_current = |program: &mut Program| program.job.workplace = Workplace::Current;
        let mut built =
            self.build.built(Compiled::default(), Names::default(), command, in_current)?;
        if let (Built::Program(program), Some(language)) = (&mut built, language) {
            language.0.adopt_command(&self.build, program)?;
        }
        Ok(built)
    }
}
