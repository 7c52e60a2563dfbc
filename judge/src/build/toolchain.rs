//! Finding the files of a language's compiler and runtime, which a confined program may read.
//!
//! A name on the `PATH` is often a version manager's script, whose folder may hold credentials. So
//! each program is asked where it really is. That runs unconfined, and is given no source.

use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf, absolute};

use anyhow::Result;

use super::{c, compile};
use crate::language::Language;
use crate::runner::{Job, Pool, Run};
use crate::sandbox::{matching, policy};

/// It imports nothing from the current folder, which may hold the programs that are judged.
const PYTHON_PATHS: &str = "import sys; sys.path = [folder for folder in sys.path if folder]; import site; \
    print(sys.executable, site.getuserbase(), sys.base_prefix, *sys.path, sep='\\n')";
/// Each lists folders of headers or libraries.
const SEARCH_PATHS: [&str; 6] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "NODE_PATH",
];

#[derive(Debug, Default)]
pub(super) struct Toolchain {
    /// The real file of each program that a command may name.
    pub(super) programs: HashMap<OsString, PathBuf>,
    pub(super) reads: Vec<PathBuf>,
    pub(super) variables: Vec<(OsString, OsString)>,
}

impl Toolchain {
    /// A program that is missing is passed over, and the build says so.
    pub(super) fn find(language: Language, pool: &Pool) -> Result<Self> {
        use Language::*;
        let mut toolchain = Self::default();
        for paths in SEARCH_PATHS.into_iter().filter_map(env::var_os) {
            env::split_paths(&paths).for_each(|folder| toolchain.add_search_folder(&folder));
        }
        match language {
            C11 | Cpp14 | Cpp17 | Cpp20 | Cpp23 => toolchain.add_c(&c::compiler(language)?),
            Rust => toolchain.add_rust(pool)?,
            Python => toolchain.add_python("python3", pool)?,
            PyPy => toolchain.add_python("pypy3", pool)?,
            Java => toolchain.add_java(pool)?,
            Kotlin => {
                toolchain.add_java(pool)?;
                toolchain.add_on_path("kotlinc".as_ref());
            }
            Node => toolchain.add_node(pool)?,
            Go => toolchain.add_go(pool)?,
        }
        Ok(toolchain)
    }

    fn add_c(&mut self, compiler: &[OsString]) {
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

    fn add_rust(&mut self, pool: &Pool) -> Result<()> {
        // A `rust-toolchain.toml` in the current folder could name any program.
        if let Some(run) = ask(pool, command!["rustc", "--print", "sysroot"], true)? {
            self.add_real("rustc", Path::new(run.stdout.trim_end()).join("bin/rustc"));
        }
        self.add_c(&["cc".into()]);
        Ok(())
    }

    fn add_python(&mut self, name: &str, pool: &Pool) -> Result<()> {
        let Some(run) = ask(pool, command![name, "-c", PYTHON_PATHS], false)? else {
            return Ok(());
        };
        let lines: Vec<&Path> = run.stdout.lines().map(Path::new).collect();
        let [executable, user_base, base, folders @ ..] = &lines[..] else { return Ok(()) };
        self.add_real(name, executable.into());
        self.reads.extend(matching(base, policy::TOOLCHAIN));
        folders.iter().for_each(|folder| self.add_search_folder(folder));
        // It would be looked for in `HOME`.
        self.variables.push(("PYTHONUSERBASE".into(), user_base.into()));
        Ok(())
    }

    fn add_java(&mut self, pool: &Pool) -> Result<()> {
        for (name, flag) in
            [("java", "-XshowSettings:properties"), ("javac", "-J-XshowSettings:properties")]
        {
            let Some(file) = which::which(name).ok().and_then(|file| file.canonicalize().ok())
            else {
                continue;
            };
            // A JVM is slow to ask, and most are found by their links.
            let mut home =
                prefix(&file).filter(|home| home.join("release").is_file()).map(PathBuf::from);
            if home.is_none()
                && let Some(run) = ask(pool, command![name, flag, "-version"], false)?
            {
                let mut lines = run.stderr.start.lines();
                home = lines
                    .find_map(|line| line.trim().strip_prefix("java.home = "))
                    .map(PathBuf::from);
            }
            let Some(home) = home else { continue };
            self.add_real(name, home.join("bin").join(name));
            self.variables.push(("JAVA_HOME".into(), home.into()));
        }
        Ok(())
    }

    fn add_node(&mut self, pool: &Pool) -> Result<()> {
        if let Some(run) = ask(pool, command!["node", "-p", "process.execPath"], false)? {
            self.add_real("node", run.stdout.trim_end().into());
        }
        Ok(())
    }

    fn add_go(&mut self, pool: &Pool) -> Result<()> {
        if let Some(run) = ask(pool, command!["go", "env", "GOROOT"], true)? {
            let root = PathBuf::from(run.stdout.trim_end());
            self.add_real("go", root.join("bin/go"));
            self.reads.push(root);
        }
        Ok(())
    }

    /// The current folder has the user's own files, whatever search path names it.
    fn add_search_folder(&mut self, folder: &Path) {
        let Ok(folder) = fs::canonicalize(folder) else { return };
        if !env::current_dir().is_ok_and(|current| current.starts_with(&folder)) {
            self.reads.push(folder);
        }
    }

    fn add_on_path(&mut self, name: &OsStr) {
        if let Ok(file) = which::which(name) {
            self.add_installation(&file);
        }
    }

    fn add_real(&mut self, name: &str, file: PathBuf) {
        self.add_installation(&file);
        if file.is_file() {
            self.programs.insert(name.into(), file);
        }
    }

    /// A virtual environment is one installation, and its link leads to another.
    fn add_installation(&mut self, file: &Path) {
        for file in [file.to_owned()].into_iter().chain(file.canonicalize()) {
            if let Some(prefix) = prefix(&file) {
                self.reads.extend(matching(prefix, policy::TOOLCHAIN));
            }
            self.reads.push(file);
        }
    }
}

/// The folder above the `bin` that holds a program.
fn prefix(file: &Path) -> Option<&Path> {
    file.parent().filter(|folder| folder.ends_with("bin"))?.parent()
}

/// `None` if the program is missing. It is an error if it fails, as a version manager's script does
/// for a version that is not installed.
fn ask(pool: &Pool, command: Vec<OsString>, in_own_folder: bool) -> Result<Option<Run>> {
    let name = command[0].clone();
    if which::which(&name).is_err() {
        return Ok(None);
    }
    let run = pool.run(&Job::new(command, compile::LIMITS, in_own_folder), "")?;
    match run.exit.failure() {
        None => Ok(Some(run)),
        Some(exit) => {
            anyhow::bail!("{} ended with {exit}: {}", name.display(), run.stderr.end.trim())
        }
    }
}
