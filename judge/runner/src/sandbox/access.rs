//! The paths and the variables that one confined program gets.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{env, fs};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::policy;

/// A system that can confine programs, and the paths that they must never read.
#[derive(Clone, Debug)]
pub struct Sandbox {
    private: Vec<PathBuf>,
}

/// What one program may use, beyond its input and its scratch folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Access {
    /// No other has the same, so a helper is sent each only once.
    pub(crate) id: u64,
    /// Files and whole folders. A path need not be UTF-8, which JSON demands of a `PathBuf`.
    pub(crate) reads: Vec<OsString>,
    /// Folders in which it may see names.
    pub(crate) lists: Vec<OsString>,
    pub(crate) writes: Vec<OsString>,
    pub(crate) environment: Vec<(OsString, OsString)>,
}

/// What a build asks for.
#[derive(Clone, Default)]
pub struct Needs {
    /// Files and folders to read. Any private part of these is left out.
    pub toolchain: Vec<PathBuf>,
    /// Its own files and folders, to read.
    pub reads: Vec<PathBuf>,
    /// Folders in which it may see names.
    pub lists: Vec<PathBuf>,
    /// Folders to write in.
    pub writes: Vec<PathBuf>,
    /// Variables of its environment.
    pub variables: Vec<(OsString, OsString)>,
}

impl Sandbox {
    /// `private` has the problem, the tests and whatever else holds answers or grades. They stay
    /// unreadable even if they lie among the files of a toolchain, and so does the home folder.
    ///
    /// # Errors
    ///
    /// This system cannot confine a program.
    pub fn new(private: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        ensure_supported()?;
        let usual = env::home_dir().into_iter().chain([env::temp_dir()]);
        Ok(Self { private: usual.chain(private).flat_map(fs::canonicalize).collect() })
    }

    /// What a program with these needs may use.
    pub fn access(&self, needs: Needs) -> Access {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let mut shared = matching(Path::new("/"), policy::SYSTEM);
        shared.extend(needs.toolchain);
        let mut shared: Vec<PathBuf> = shared.iter().flat_map(fs::canonicalize).collect();
        shared.sort();
        shared.dedup();
        let mut reads = needs.reads;
        for path in shared {
            self.add_public_part(path, &mut reads);
        }

        let inherited = |name: &str| Some((name.into(), env::var_os(name)?));
        let mut environment: Vec<_> =
            policy::VARIABLES.split_whitespace().filter_map(inherited).collect();
        environment.extend(["USER", "LOGNAME"].map(|name| (name.into(), policy::USER.into())));
        environment.extend(needs.variables);
        let names = |paths: Vec<PathBuf>| paths.into_iter().map(OsString::from).collect();
        Access {
            id: NEXT_ID.fetch_add(1, Relaxed),
            reads: names(reads),
            lists: names(needs.lists),
            writes: names(needs.writes),
            environment,
        }
    }

    /// Landlock has no exceptions, so a folder that holds something private is allowed piece by piece.
    fn add_public_part(&self, path: PathBuf, reads: &mut Vec<PathBuf>) {
        if !self.private.iter().any(|private| private.starts_with(&path)) {
            reads.push(path);
        } else if !self.private.contains(&path) {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            for entry in entries.filter(|entry| !entry.path().is_symlink()) {
                self.add_public_part(entry.path(), reads);
            }
        }
    }
}

/// The paths in a folder that a list names. A name that ends in `*` stands for all that start so.
pub fn matching(folder: &Path, patterns: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for pattern in patterns.split_whitespace() {
        let Some(start) = pattern.strip_suffix('*') else {
            paths.push(folder.join(pattern));
            continue;
        };
        let start = folder.join(start);
        let entries =
            fs::read_dir(start.parent().unwrap_or(folder)).into_iter().flatten().flatten();
        let start = start.as_os_str().as_encoded_bytes();
        let all = entries.map(|entry| entry.path());
        paths.extend(all.filter(|path| path.as_os_str().as_encoded_bytes().starts_with(start)));
    }
    paths
}

#[cfg(target_os = "linux")]
use super::calls::ensure_supported;

#[cfg(not(target_os = "linux"))]
fn ensure_supported() -> Result<()> {
    anyhow::bail!("it is not Linux")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_folder_inside_a_toolchain_is_left_out_and_a_toolchain_inside_one_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().canonicalize().unwrap().join(name);
        for name in ["tool/lib", "tool/share/tests", "tool/share/fonts", "home/venv"] {
            fs::create_dir_all(path(name)).unwrap();
        }
        let sandbox = Sandbox { private: vec![path("tool/share/tests"), path("home")] };
        let toolchain = ["tool", "home", "home/venv"].map(path).into();
        let mut reads = sandbox.access(Needs { toolchain, ..Needs::default() }).reads;
        reads.retain(|read| Path::new(read).starts_with(path("")));
        reads.sort();
        assert_eq!(reads, ["home/venv", "tool/lib", "tool/share/fonts"].map(path));
    }
}
