//! From a source file or a command to something that can be run.

/// A command line from words of any string-like types.
macro_rules! command {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}

mod c;
mod diagnostics;
mod jvm;
mod others;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::released::MAX_FILE_BYTES;
use crate::runner::{Job, Runner};
use crate::{Language, Limits, Note, Options, Run, Submission, language};
pub(crate) use diagnostics::{Names, Warning};

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 4 << 30 };

pub(crate) struct Program {
    pub(crate) job: Job,
    /// The command that screens many cases, where there is one.
    pub(crate) warm: Option<Vec<OsString>>,
    pub(crate) names: Names,
    /// The compiler's warnings that predict bugs.
    pub(crate) warnings: Vec<Warning>,
}

pub(crate) enum Built {
    Program(Box<Program>),
    Refused { words: String, hint: Option<Note> },
}

pub(crate) struct Builder<'a> {
    submission: &'a Submission,
    pub(crate) language: Option<Language>,
    pub(crate) limits: Limits,
    pub(crate) folder: &'a Path,
    /// As the person wrote it. It is empty for a command.
    pub(crate) source: &'a Path,
    bytes: Vec<u8>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(
        compiled: Limits,
        submission: &'a Submission,
        options: &Options,
        folder: &'a Path,
    ) -> Result<Self> {
        let (language, source, bytes) = match submission {
            Submission::Command(words) => {
                let program = words.first().context("the command is empty")?;
                (options.language.or(Language::of_command(program)), Path::new(""), Vec::new())
            }
            Submission::Source(source) => {
                let bytes = read(source)?;
                let language = options.language.or(Language::of_source(source)).with_context(|| {
                    format!("cannot tell the language of {}; add --language, or give a command after --", source.display())
                })?;
                (Some(language), source.as_path(), bytes)
            }
        };
        let usual = language::limits(language, compiled);
        let limits = Limits {
            time: options.time_limit.unwrap_or(usual.time),
            memory: options.memory_limit.map_or(usual.memory, |megabytes| megabytes << 20),
        };
        Ok(Self { submission, language, limits, folder, source, bytes })
    }

    pub(crate) fn build(&self, runner: &mut Runner) -> Result<Built> {
        use Language::*;
        let language = match (self.submission, self.language) {
            (Submission::Source(_), Some(language)) => language,
            (Submission::Source(_), None) => bail!("a source file needs a language"),
            (Submission::Command(words), _) => return self.command(words),
        };
        if !matches!(language, Java | Kotlin)
            && matches!(self.bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
        {
            let words = format!(
                "{}: error: the file is saved as UTF-16; save it as UTF-8\n",
                self.source.display()
            );
            return Ok(Built::Refused { words, hint: None });
        }
        match language {
            C11 | Cpp17 | Cpp20 => self.c(language, runner),
            Rust => self.rust(runner),
            Python => self.python("python3", runner),
            PyPy => self.python("pypy3", runner),
            Java => self.java(runner),
            Kotlin => self.kotlin(runner),
            Node => self.node(runner),
            Go => self.go(runner),
        }
    }

    /// With this prefix no file's name can pass for a flag.
    fn source_argument(&self) -> PathBuf {
        let is_like_flag = self.source.as_os_str().as_encoded_bytes().starts_with(b"-")
            || self.source.starts_with("@");
        if is_like_flag { Path::new(".").join(self.source) } else { self.source.to_owned() }
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
        fs::write(&path, bytes).context("cannot write to the temporary folder")?;
        Ok(path)
    }

    /// The other files with the source's extension in its folder, unless they have this entry point.
    fn siblings_without(&self, entry_point: &str) -> Result<Vec<PathBuf>> {
        let source = std::path::absolute(self.source)?;
        let files =
            fs::read_dir(source.parent().unwrap_or(&source))?.flatten().map(|entry| entry.path());
        let is_library =
            |path: &PathBuf| fs::read_to_string(path).is_ok_and(|text| !text.contains(entry_point));
        let mut siblings: Vec<_> = files
            .filter(|path| *path != source && path.extension() == source.extension())
            .filter(is_library)
            .collect();
        siblings.sort();
        Ok(siblings)
    }

    /// The result of a compiler's last run. `finish` adds whatever the language has beyond a job.
    fn built(
        &self,
        compiled: &Run,
        names: Names,
        command: Vec<OsString>,
        finish: impl FnOnce(&mut Program),
    ) -> Built {
        if let Some(words) = diagnostics::refusal(compiled, COMPILER_LIMITS) {
            return Built::Refused { words: names.restored(&words), hint: None };
        }
        let mut program = Program {
            job: Job::new(command, self.limits, true),
            warm: None,
            names,
            warnings: Vec::new(),
        };
        finish(&mut program);
        Built::Program(Box::new(program))
    }
}

pub(crate) fn compile(runner: &mut Runner, command: Vec<OsString>) -> Result<Run> {
    let mut job = Job::new(command, COMPILER_LIMITS, false);
    // The first error may follow any number of warnings, and is looked for by its English name.
    job.stderr_kept = 16 << 20;
    job.environment.push(("LANGUAGE".into(), "en".into()));
    runner.run(&job, "")
}

/// Compiles the source alone, and if that fails, with its siblings. Where both fail, the shorter
/// list of errors is nearer the truth.
fn compile_with_siblings(
    runner: &mut Runner,
    alone: Vec<OsString>,
    siblings: impl FnOnce() -> Result<Vec<OsString>>,
) -> Result<Run> {
    let first = compile(runner, alone.clone())?;
    if first.exit.failure().is_none() || first.time > COMPILER_LIMITS.time {
        return Ok(first);
    }
    let siblings = siblings()?;
    if siblings.is_empty() {
        return Ok(first);
    }
    let second = compile(runner, [alone, siblings].concat())?;
    let is_better =
        second.exit.failure().is_none() || second.stderr.start.len() < first.stderr.start.len();
    Ok(if is_better { second } else { first })
}

fn read(source: &Path) -> Result<Vec<u8>> {
    let name = source.display().to_string();
    let read = || -> Result<_> {
        let file = fs::metadata(source)?;
        ensure!(file.is_file(), "it is not a file");
        ensure!(file.len() <= MAX_FILE_BYTES, "it is larger than the limit of 512 MiB");
        Ok(fs::read(source)?)
    };
    read().with_context(|| match name.contains(' ') && !source.exists() {
        true => format!(
            "cannot read '{name}'; if that is a command, put it after -- without the quotes"
        ),
        false => format!("cannot read {name}"),
    })
}
