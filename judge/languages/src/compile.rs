//! Running a compiler, unless the cache has what it would make.

use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use gridjudge_runner::Workplace;
use xxhash_rust::xxh3::Xxh3;

use crate::build::Build;
use crate::cache::Compiled;
use crate::sources::Others;
use crate::toolchain::{COMPILER_LIMITS, VARIABLES};
use crate::{code, neighbours};

impl Build {
    /// Fills a new folder, by `build` or from the cache. `compiler` is its command, and `recipe`
    /// whatever else decides the result, apart from the sources.
    pub(crate) fn kept(
        &self,
        compiler: Vec<OsString>,
        recipe: impl Hash,
        build: impl FnOnce(&Path) -> Result<Compiled>,
    ) -> Result<(PathBuf, Compiled)> {
        self.kept_for_all(compiler, (recipe, self.identity()), build)
    }

    /// The same for a build in which the sources have no part, so that every program can share it.
    pub(crate) fn kept_for_all(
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
        let mut compiled = build(&output)?;
        let is_ours =
            |path: &Path| path.starts_with(&self.folder) || path.starts_with(cache.headers());
        compiled.reads.retain(|path| self.sources.may_change(path) && !is_ours(path));
        if compiled.worked() && !compiled.is_volatile {
            cache.store(key, &output, &compiled);
        }
        Ok((output, compiled))
    }

    /// A compiler's file may be a stub that chooses among several, so its version is in the recipe.
    pub(crate) fn version(&self, command: Vec<OsString>, workplace: Workplace) -> Result<Vec<u8>> {
        if self.compilers.cache.is_none() {
            return Ok(Vec::new());
        }
        let mut versions = self.compilers.versions.lock().expect("asking does not panic");
        let version = match versions.entry(format!("{command:?} {workplace:?}")) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                place.insert(self.pool.run(&self.compiler_job(command, workplace), "")?.stdout)
            }
        };
        Ok(version.clone())
    }

    /// The other sources with one of these extensions that have no `main` of their own.
    pub(crate) fn libraries(&self, extensions: &[&str], keyword: &str) -> Vec<PathBuf> {
        let is_library = |path: &&PathBuf| {
            path.extension().is_some_and(|own| extensions.iter().any(|&known| own == known))
                && !code::has_main(&neighbours::start_of(path), keyword)
        };
        self.sources.others().iter().filter(is_library).cloned().collect()
    }

    /// Has `compile` build the entry with these libraries and without, the likelier way first.
    pub(crate) fn with_libraries(
        &self,
        libraries: &[PathBuf],
        mut compile: impl FnMut(&[PathBuf]) -> Result<Compiled>,
    ) -> Result<Compiled> {
        let are_own = matches!(self.sources.others, Others::Own(_));
        let ways: [&[PathBuf]; 2] = if are_own { [libraries, &[]] } else { [&[], libraries] };
        let mut first = compile(ways[0])?;
        first.reads.extend_from_slice(ways[0]);
        if first.worked() || libraries.is_empty() || first.run.time > COMPILER_LIMITS.time {
            return Ok(first);
        }
        let second = compile(ways[1])?;
        // Of files that only lie side by side, the shorter list of errors is nearer the truth.
        let is_nearer = !are_own && second.run.stderr.start.len() < first.run.stderr.start.len();
        let reads = [&second.reads, libraries].concat();
        Ok(if second.worked() || is_nearer {
            Compiled { is_volatile: !are_own, reads, ..second }
        } else {
            first
        })
    }

    /// What tells these sources from any others.
    fn identity(&self) -> impl Hash {
        let sources = &self.sources;
        // A new header may hide one that was read, or answer a `__has_include`.
        let matters = |path: &&PathBuf| {
            matches!(sources.others, Others::Own(_))
                || path
                    .extension()
                    .is_some_and(|ending| ending.as_encoded_bytes().starts_with(b"h"))
        };
        match &sources.copy {
            Some(copy) => Ok(copy.hash),
            None => Err((
                &sources.entry,
                &sources.bytes,
                Vec::from_iter(sources.others().iter().filter(matters)),
            )),
        }
    }

    pub(crate) fn key(&self, compiler: &[OsString], recipe: impl Hash) -> u128 {
        let identity = |word: &OsString| {
            let path = which::which(word).unwrap_or_else(|_| word.into()).canonicalize().ok()?;
            let file = fs::metadata(&path).ok()?;
            Some((path, file.len(), file.modified().ok()))
        };
        let identities: Vec<_> = compiler.iter().map(identity).collect();
        let variables: Vec<_> = VARIABLES.split_whitespace().map(env::var_os).collect();
        // A search path may be relative.
        let folder = variables.iter().any(Option::is_some).then(|| env::current_dir().ok());

        let mut hasher = Xxh3::new();
        (env!("CARGO_PKG_VERSION"), compiler, identities, variables, folder, recipe)
            .hash(&mut hasher);
        // An unconfined compiler may have put any file into the build.
        self.compilers.are_confined().hash(&mut hasher);
        hasher.digest128()
    }
}

/// A place among the kept builds for one text.
pub struct Memo<'a> {
    build: &'a Build,
    key: u128,
    reads: Vec<PathBuf>,
}

impl<'a> Memo<'a> {
    pub(crate) fn new(build: &'a Build, recipe: impl Hash, reads: Vec<PathBuf>) -> Self {
        Self { build, key: build.key(&[], (recipe, &reads, build.identity())), reads }
    }

    /// The text, if one is kept.
    pub fn load(&self) -> Option<String> {
        let folder = self.build.new_folder().ok()?;
        self.build.compilers.cache.as_ref()?.load(self.key, &folder)?;
        fs::read_to_string(folder.join("text")).ok()
    }

    /// `None` if it was not kept, which costs only time.
    pub fn store(&self, text: &str) -> Option<()> {
        let folder = self.build.new_folder().ok()?;
        fs::write(folder.join("text"), text).ok()?;
        let compiled = Compiled { reads: self.reads.clone(), ..Compiled::default() };
        self.build.compilers.cache.as_ref()?.store(self.key, &folder, &compiled)
    }
}
