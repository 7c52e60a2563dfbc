//! The files of a language's compiler and runtime, which a confined program may read.
//!
//! A name on the `PATH` is often a version manager's script, whose folder may hold credentials. So
//! each program is asked where it really is. That runs unconfined, and is given no source.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf, absolute};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, bail};
use gridjudge_runner::{Job, Limits, Pool, Run, Workplace, matching};

pub(crate) const COMPILER_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 4 << 30 };
/// The variables that compilers and runtimes read. Each that ends in `PATH` lists folders of libraries.
pub(crate) const VARIABLES: &str = "
    CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH SDKROOT
    PYTHONHOME PYTHONPATH PYTHONUTF8 PYTHONIOENCODING NODE_PATH
    CLASSPATH JAVA_HOME JDK_JAVAC_OPTIONS GOFLAGS GOARCH GOAMD64";
/// What may be read of the folder above a toolchain's `bin`. That folder may be the home folder.
const PARTS: &str =
    "bin lib* include conf release build.txt pyvenv.cfg ssl/openssl.cnf x86_64-* aarch64-*";

#[derive(Debug, Default)]
pub(crate) struct Toolchain {
    /// The real file of each program that a command may name.
    pub(crate) programs: HashMap<OsString, PathBuf>,
    pub(crate) reads: Vec<PathBuf>,
    pub(crate) variables: Vec<(OsString, OsString)>,
    /// The names that it looks for in a source's folder and above it.
    pub(crate) project_files: &'static [&'static str],
}

impl Toolchain {
    pub(crate) fn from_environment() -> Self {
        let mut toolchain = Self::default();
        for name in VARIABLES.split_whitespace() {
            let Some(mut value) = env::var_os(name) else { continue };
            if name.ends_with("PATH") {
                let folders = search_path(name);
                folders.iter().for_each(|folder| toolchain.add_search_folder(folder));
                value = env::join_paths(folders).unwrap_or(value);
            }
            toolchain.variables.push((name.into(), value));
        }
        toolchain
    }

    /// A C compiler's command, with the assembler and the linker.
    pub(crate) fn add_c(&mut self, compiler: &[OsString]) {
        for word in compiler.iter().chain(&command!["as", "ld"]) {
            match word.to_str().and_then(|flag| flag.strip_prefix("-I").or(flag.strip_prefix("-L")))
            {
                Some(folder) => self.add_search_folder(folder.as_ref()),
                // It may be a wrapper's script, or a header that a flag includes.
                None if Path::new(word).is_file() => {
                    self.add_installation(&absolute(word).unwrap_or_default())
                }
                None => self.add_on_path(word),
            }
        }
        // It could not reach its own store of builds.
        self.variables.push(("CCACHE_DISABLE".into(), "1".into()));
    }

    /// The current folder has the user's own files, whatever search path names it.
    pub(crate) fn add_search_folder(&mut self, folder: &Path) {
        let Ok(folder) = fs::canonicalize(folder) else { return };
        if !env::current_dir().is_ok_and(|current| current.starts_with(&folder)) {
            self.reads.push(folder);
        }
    }

    /// A program that is missing is passed over, and the build says so.
    pub(crate) fn add_on_path(&mut self, name: &OsStr) {
        if let Ok(file) = which::which(name) {
            self.add_installation(&file);
        }
    }

    pub(crate) fn add_real(&mut self, name: &str, file: PathBuf) {
        self.add_installation(&file);
        if file.is_file() {
            self.programs.insert(name.into(), file);
        }
    }

    pub(crate) fn add_prefix(&mut self, folder: &Path) {
        self.reads.extend(matching(folder, PARTS));
    }

    /// A virtual environment is one installation, and its link leads to another.
    fn add_installation(&mut self, file: &Path) {
        for file in [file.to_owned()].into_iter().chain(file.canonicalize()) {
            if let Some(prefix) = prefix(&file) {
                self.add_prefix(prefix);
            }
            self.reads.push(file);
        }
    }
}

/// The full paths in a variable. A program runs in another folder, where a relative one would miss.
pub(crate) fn search_path(variable: &str) -> Vec<PathBuf> {
    env::var_os(variable).iter().flat_map(env::split_paths).flat_map(absolute).collect()
}

/// The folder above the `bin` that holds a program.
pub(crate) fn prefix(file: &Path) -> Option<&Path> {
    file.parent().filter(|folder| folder.ends_with("bin"))?.parent()
}

/// `None` if the program is missing. It is an error if it fails, as a version manager's script does
/// for a version that is not installed.
pub(crate) fn ask(
    pool: &Pool,
    command: Vec<OsString>,
    workplace: Workplace,
) -> Result<Option<Run>> {
    let name = command[0].clone();
    if which::which(&name).is_err() {
        return Ok(None);
    }
    let run = pool.run(&Job::new(command, COMPILER_LIMITS, workplace), "")?;
    if let Some(exit) = run.exit.failure() {
        bail!("{} ended with {exit}: {}", name.display(), run.stderr.end.trim());
    }
    Ok(Some(run))
}
