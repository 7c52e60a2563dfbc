//! From a source file or a command to something that can be run.

/// A command line from words of any string-like types.
macro_rules! command {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}

mod c;
mod cache;
mod compile;
mod compilers;
mod confine;
mod diagnostics;
mod jvm;
mod neighbours;
mod node;
mod others;
mod python;
mod toolchain;

use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use fs_err as fs;

use crate::language::Language;
use crate::runner::{Job, NamedFiles, Pool, Run};
use crate::warm::{Launch, Warm, WarmRun};
pub(crate) use c::{Variant, hooks};
pub use cache::Cache;
use compile::Compiled;
pub(crate) use compilers::Compilers;
use confine::Confined;
pub(crate) use diagnostics::{Names, Warning};
use gridjudge_differential::{Limits, MAX_FILE_BYTES, Note};

/// A program to judge.
#[derive(Clone, Debug)]
pub enum Submission {
    /// A source file, which is built and run in a temporary folder.
    Source(PathBuf),
    /// A program and its arguments, which are run as they are, in the current folder.
    Command(Vec<OsString>),
}

pub(crate) struct Program {
    pub(crate) job: Job,
    pub(crate) language: Option<Language>,
    /// How to run many cases in one process, where that can be done.
    pub(crate) warm: Option<Launch>,
    pub(crate) names: Names,
    /// The compiler's warnings that predict bugs.
    pub(crate) warnings: Vec<Warning>,
    /// The other files that it includes or imports.
    pub(crate) uses: Vec<PathBuf>,
    pub(crate) pool: Arc<Pool>,
}

impl Program {
    /// Runs a variation on its job.
    pub(crate) fn run(&self, job: &Job, input: &str) -> Result<Run> {
        Ok(self.with_own_names(self.pool.run(job, input)?))
    }

    /// Puts the person's names for files back in a run's errors.
    pub(crate) fn with_own_names(&self, mut run: Run) -> Run {
        for text in [&mut run.stderr.start, &mut run.stderr.end] {
            *text = self.names.restored(text);
        }
        run
    }

    /// Runs an input in a warm process, and waits only so long for it.
    pub(crate) fn run_warm(
        &self,
        warm: &mut Warm,
        input: &str,
        hash_seed: u32,
        patience: Duration,
    ) -> Result<WarmRun> {
        match &self.warm {
            Some(launch) => warm.run(&self.pool, launch, &self.job, input, hash_seed, patience),
            None => Ok(WarmRun::Unusable),
        }
    }

    fn set_warm(&mut self, command: Option<Vec<OsString>>) {
        let takes_hash_seed = self.language == Some(Language::Python);
        self.warm = command.map(|command| Launch { command, takes_hash_seed });
    }
}

pub(crate) enum Built {
    Program(Box<Program>),
    Refused { words: String, hint: Option<Note> },
}

/// How to build, beyond what the language says.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// A folder that is searched for headers last.
    pub(crate) headers: Option<PathBuf>,
    /// Whether a source that is not C++17 is tried as C++23.
    pub(crate) may_be_newer: bool,
    pub(crate) is_generator: bool,
    /// Whether a quick build matters more than a quick run.
    pub(crate) is_light: bool,
    pub(crate) files: Option<NamedFiles>,
    /// Whether a link to a header counts as a source beside it. Problems share headers in that way.
    pub(crate) follows_header_links: bool,
    /// How much its program may print, if that is more than the usual.
    pub(crate) output_limit: usize,
}

pub(crate) struct Builder {
    /// It is empty for a source file.
    command: Vec<OsString>,
    pub(crate) language: Option<Language>,
    pub(crate) limits: Limits,
    /// As the person wrote it. It is empty for a command.
    pub(crate) source: PathBuf,
    pub(crate) settings: Settings,
    bytes: Vec<u8>,
    compilers: Arc<Compilers>,
    pool: Arc<Pool>,
    /// For copies, launchers and builds.
    folder: PathBuf,
    confined: OnceLock<Confined>,
}

impl Builder {
    pub(crate) fn new(
        submission: &Submission,
        language: Option<Language>,
        limits: Limits,
        settings: Settings,
        compilers: Arc<Compilers>,
        pool: Arc<Pool>,
    ) -> Result<Self> {
        let mut command = Vec::new();
        let mut source = PathBuf::new();
        let mut bytes = Vec::new();
        match submission {
            Submission::Command(words) => {
                ensure!(!words.is_empty(), "the command is empty");
                command = words.clone();
            }
            Submission::Source(path) => {
                bytes = read(path)?;
                ensure!(
                    language.is_some(),
                    "cannot tell the language of {}; add --language, or give a command after --",
                    path.display()
                );
                source = path.clone();
            }
        }
        let folder = pool.new_folder()?;
        Ok(Self {
            command,
            language,
            limits,
            source,
            settings,
            bytes,
            compilers,
            pool,
            folder,
            confined: OnceLock::new(),
        })
    }

    pub(crate) fn build(&self) -> Result<Built> {
        self.compilers.in_turn(|| self.build_now())
    }

    fn build_now(&self) -> Result<Built> {
        use Language::*;
        let language = match self.language {
            _ if !self.command.is_empty() => return self.command(),
            Some(language) => language,
            None => bail!("a source file needs a language"),
        };
        if !matches!(language, Java | Kotlin)
            && matches!(self.bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
        {
            return Ok(self.refused("the file is saved as UTF-16; save it as UTF-8"));
        }
        self.confine(language)?;
        match language {
            C11 | Cpp14 | Cpp17 | Cpp20 | Cpp23 => self.c(language),
            Rust => self.rust(),
            Python => self.python("python3"),
            PyPy => self.python("pypy3"),
            Java => self.java(),
            Kotlin => self.kotlin(),
            Node => self.node(),
            Go => self.go(),
        }
    }

    pub(crate) fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// What stands between quotes in the source, and could be a file's name.
    pub(crate) fn quoted_names(&self) -> Vec<String> {
        let text = self.text();
        let is_name = |part: &&str| {
            part.contains('.')
                && part.chars().all(|letter| letter.is_alphanumeric() || "./_-".contains(letter))
        };
        text.split(['"', '\'', '`']).filter(is_name).map(String::from).collect()
    }

    /// The files that the source may use in place of its standard streams, by the names in it.
    pub(crate) fn possible_files(&self) -> Vec<NamedFiles> {
        const MOST_NAMES: usize = 4;
        let is_data = |name: &String| {
            let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
            let is_word = extension.starts_with(char::is_alphabetic) && !extension.starts_with('h');
            is_word && !stem.is_empty() && !name.contains('/') && name.len() < 100
        };
        let mut names: Vec<String> = self.quoted_names().into_iter().filter(is_data).collect();
        names.dedup();
        let output = names.iter().find(|name| name.to_lowercase().contains("out"));
        let output = output.map_or("output.txt", String::as_str);
        let inputs = names.iter().filter(|name| *name != output).take(MOST_NAMES);
        inputs.map(|input| NamedFiles { input: input.clone(), output: output.into() }).collect()
    }

    /// Whether the source calls something like `time(0)`.
    pub(crate) fn reads_clock(&self) -> bool {
        let mut calls = self.bytes.split(|&byte| byte == b'(');
        calls.any(|before| before.trim_ascii_end().ends_with(b"time"))
    }

    /// With this prefix no file's name can pass for a flag.
    fn source_argument(&self) -> PathBuf {
        let is_like_flag = matches!(self.source.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
        if is_like_flag { Path::new(".").join(&self.source) } else { self.source.clone() }
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        fs::write(&path, bytes)?;
        Ok(path)
    }

    fn new_folder(&self) -> Result<PathBuf> {
        Ok(tempfile::TempDir::with_prefix_in("part-", &self.folder)?.keep())
    }

    /// The other files in the source's folder.
    fn siblings(&self) -> Result<Vec<PathBuf>> {
        let source = absolute(&self.source)?;
        let files =
            fs::read_dir(source.parent().unwrap_or(&source)).into_iter().flatten().flatten();
        let mut siblings: Vec<_> =
            files.map(|file| file.path()).filter(|path| *path != source).collect();
        siblings.sort();
        Ok(siblings)
    }

    /// Those with the source's extension, unless they have this entry point.
    fn siblings_without(&self, entry_point: &str) -> Result<Vec<PathBuf>> {
        let is_library = |path: &PathBuf| {
            path.extension() == self.source.extension()
                && path.is_file()
                && !(self.is_confined() && path.is_symlink())
                && fs::read_to_string(path).is_ok_and(|text| !text.contains(entry_point))
        };
        Ok(self.siblings()?.into_iter().filter(is_library).collect())
    }

    fn refused(&self, reason: &str) -> Built {
        Built::Refused {
            words: format!("{}: error: {reason}\n", self.source.display()),
            hint: None,
        }
    }

    fn job(&self, command: Vec<OsString>) -> Job {
        let mut job = Job::new(command, self.limits, true);
        job.files = self.settings.files.clone();
        job.output = job.output.max(self.settings.output_limit);
        self.as_program(job)
    }

    /// `finish` adds whatever the language has beyond a job.
    fn built(
        &self,
        compiled: &Compiled,
        names: Names,
        command: Vec<OsString>,
        finish: impl FnOnce(&mut Program),
    ) -> Built {
        if let Some(words) = diagnostics::refusal(&compiled.run, compile::LIMITS) {
            return Built::Refused { words: names.restored(&words), hint: None };
        }
        let mut program = Program {
            job: self.job(command),
            language: self.language,
            warm: None,
            names,
            warnings: Vec::new(),
            uses: compiled.reads.clone(),
            pool: Arc::clone(&self.pool),
        };
        finish(&mut program);
        if let Some(launch) = &mut program.warm {
            self.resolve(&mut launch.command);
        }
        Built::Program(Box::new(program))
    }
}

fn read(source: &Path) -> Result<Vec<u8>> {
    let name = source.display().to_string();
    let read = || -> Result<_> {
        let file = source.metadata()?;
        ensure!(file.is_file(), "it is not a file");
        ensure!(file.len() <= MAX_FILE_BYTES, "it is larger than the limit of 512 MiB");
        Ok(std::fs::read(source)?)
    };
    if name.contains(' ') && !source.exists() {
        return read().context(format!(
            "cannot read '{name}'; if that is a command, put it after -- without the quotes"
        ));
    }
    read().context(format!("cannot read {name}"))
}
