//! Running a compiler, unless the cache has what it would make.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf, absolute};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Builder;
use crate::runner::{Job, Run};
use gridjudge_differential::Limits;

pub(super) const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 4 << 30 };
/// What compilers read from their environment.
const VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH SDKROOT JAVA_HOME \
    JDK_JAVAC_OPTIONS GOFLAGS GOARCH GOAMD64";

/// What came of compiling.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Compiled {
    /// The compiler's last run.
    pub(super) run: Run,
    /// The files that it read, other than the source.
    pub(super) reads: Vec<PathBuf>,
    /// Which of several ways worked, where there are several.
    pub(super) way: String,
    /// Whether more than the key and those files decided the result, so that it cannot be kept.
    pub(super) is_volatile: bool,
}

impl Compiled {
    pub(super) fn of(run: Run) -> Self {
        Self { run, ..Self::default() }
    }

    pub(super) fn worked(&self) -> bool {
        self.run.exit.failure().is_none()
    }

    /// With the files that a rule for `make` lists as targets of their own.
    pub(super) fn with_rule(run: Run, rule: &Path) -> Self {
        let Ok(text) = fs::read_to_string(rule) else {
            return Self { is_volatile: true, ..Self::of(run) };
        };
        let targets = text.lines().filter_map(|line| line.strip_suffix(':'));
        let plain = |name: &str| name.replace(r"\ ", " ").replace(r"\#", "#").replace("$$", "$");
        let reads = targets.flat_map(|name| absolute(plain(name))).collect();
        Self { reads, is_volatile: text.contains("# env-dep"), ..Self::of(run) }
    }
}

impl Builder {
    /// A compiler that is given no path of the person's runs in a folder of its own, where nothing can
    /// pass for a project's settings.
    pub(super) fn compiler_job(&self, command: Vec<OsString>, in_own_folder: bool) -> Job {
        // The first error may follow any number of warnings, and is looked for by its English name.
        let job = Job { stderr_kept: 16 << 20, ..Job::new(command, LIMITS, in_own_folder) };
        self.as_compiler(job.with("LANGUAGE", "en"))
    }

    pub(super) fn compile(&self, command: Vec<OsString>) -> Result<Run> {
        self.pool.run(&self.compiler_job(command, false), "")
    }

    /// Fills a new folder, by `build` or from the cache. `compiler` is its command, and `recipe`
    /// whatever else decides the result, apart from the source.
    pub(super) fn kept(
        &self,
        compiler: Vec<OsString>,
        recipe: impl Hash,
        build: impl FnOnce(&Path) -> Result<Compiled>,
    ) -> Result<(PathBuf, Compiled)> {
        // A new header may hide one that was read, or answer a `__has_include`.
        let is_header = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ending.as_encoded_bytes().starts_with(b"h"))
        };
        let headers: Vec<PathBuf> = self.siblings()?.into_iter().filter(is_header).collect();
        let source = (&self.source, absolute(&self.source)?, &self.bytes, headers);
        self.kept_for_all(compiler, (recipe, source), build)
    }

    /// The same for a build in which the source has no part, so that every source can share it.
    pub(super) fn kept_for_all(
        &self,
        compiler: Vec<OsString>,
        recipe: impl Hash,
        build: impl FnOnce(&Path) -> Result<Compiled>,
    ) -> Result<(PathBuf, Compiled)> {
        let output = self.new_folder()?;
        let Some(cache) = &self.compilers.cache else {
            return build(&output).map(|compiled| (output, compiled));
        };
        let key = self.key(&compiler, recipe);
        if let Some(compiled) = cache.load(key, &output) {
            return Ok((output, compiled));
        }
        let started = SystemTime::now();
        let compiled = build(&output)?;
        if compiled.worked() && !compiled.is_volatile {
            cache.store(key, &output, &compiled, started);
        }
        Ok((output, compiled))
    }

    /// Keeps a text with the builds, until the source, the recipe or one of these files changes. `make`
    /// also says whether its text may be kept.
    pub(crate) fn kept_text(
        &self,
        recipe: impl Hash,
        reads: Vec<PathBuf>,
        make: impl FnOnce() -> Result<(String, bool)>,
    ) -> Result<String> {
        let (output, _) = self.kept(Vec::new(), (recipe, &reads), |output| {
            let (text, is_lasting) = make()?;
            fs::write(output.join("text"), text)?;
            Ok(Compiled { reads: reads.clone(), is_volatile: !is_lasting, ..Compiled::default() })
        })?;
        Ok(fs::read_to_string(output.join("text"))?)
    }

    /// A compiler's file may be a stub that chooses among several, so its version is in the recipe.
    pub(super) fn version(&self, command: Vec<OsString>) -> Result<String> {
        if self.compilers.cache.is_none() {
            return Ok(String::new());
        }
        Ok(self.compile(command)?.stdout)
    }

    fn key(&self, compiler: &[OsString], recipe: impl Hash) -> u128 {
        let identity = |word: &OsString| {
            let path = which::which(word).unwrap_or_else(|_| word.into()).canonicalize().ok()?;
            let file = fs::metadata(&path).ok()?;
            Some((path, file.len(), file.modified().ok()))
        };
        let identities: Vec<_> = compiler.iter().map(identity).collect();
        let variables: Vec<_> = VARIABLES.split_whitespace().map(env::var_os).collect();

        let mut hasher = Xxh3::new();
        (env!("CARGO_PKG_VERSION"), compiler, identities, variables, recipe).hash(&mut hasher);
        // An unconfined compiler may have put any file into the build.
        self.is_confined().hash(&mut hasher);
        hasher.digest128()
    }

    /// Compiles the source alone, and if that fails, with its siblings. Where both fail, the shorter
    /// list of errors is nearer the truth.
    pub(super) fn compile_with_siblings(
        &self,
        first: Run,
        mut job: Job,
        siblings: impl FnOnce() -> Result<Vec<OsString>>,
    ) -> Result<Compiled> {
        if first.exit.failure().is_none() || first.time > LIMITS.time {
            return Ok(Compiled::of(first));
        }
        let siblings = siblings()?;
        if siblings.is_empty() {
            return Ok(Compiled::of(first));
        }
        job.command.extend(siblings);
        let second = self.pool.run(&job, "")?;
        let is_better =
            second.exit.failure().is_none() || second.stderr.start.len() < first.stderr.start.len();
        Ok(Compiled { is_volatile: true, ..Compiled::of(if is_better { second } else { first }) })
    }
}
