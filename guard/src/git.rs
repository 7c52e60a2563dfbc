//! Reading a repository, with no change to it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::compare::Observer;
use crate::tool;

/// How a line of `git ls-tree` starts for a submodule.
const SUBMODULE: &str = "160000 commit ";

pub(crate) struct Repository {
    /// The top of its working tree.
    pub(crate) root: PathBuf,
}

impl Repository {
    pub(crate) fn around(folder: &Path) -> Result<Self> {
        let root = tool::text(git(folder).args(["rev-parse", "--show-toplevel"]))
            .with_context(|| format!("{} is not in a git repository", folder.display()))?;
        Ok(Self { root: fs_err::canonicalize(root)? })
    }

    /// The one whose working tree is exactly this folder.
    pub(crate) fn at(root: PathBuf) -> Option<Self> {
        root.join(".git").exists().then_some(Self { root })
    }

    /// The hash of the commit that a revision names.
    pub(crate) fn commit(&self, revision: &str) -> Option<String> {
        let verify = ["rev-parse", "--quiet", "--verify", "--end-of-options"];
        let object = tool::text(git(&self.root).args(verify).arg(revision)).ok()?;
        tool::text(git(&self.root).args(verify).arg(format!("{object}^{{commit}}"))).ok()
    }

    /// The files that are tracked, or could be. A submodule is one entry.
    pub(crate) fn visible(&self) -> Result<Vec<String>> {
        self.list(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
    }

    /// A folder that is ignored whole is one entry.
    pub(crate) fn ignored(&self) -> Result<Vec<String>> {
        self.list(&["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"])
    }

    /// Writes a commit's files into a folder, with those of its submodules.
    ///
    /// `git archive` would leave out what is marked `export-ignore`, as benches often are.
    pub(crate) fn export(&self, commit: &str, to: &Path, observer: &dyn Observer) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let with_own_index = || {
            let mut git = git(&self.root);
            git.env("GIT_INDEX_FILE", scratch.path().join("index"));
            git.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]);
            git.arg("--work-tree").arg(to);
            git
        };
        fs_err::create_dir_all(to)?;
        tool::output(with_own_index().args(["read-tree", "--no-recurse-submodules", commit]))?;
        tool::output(with_own_index().args(["checkout-index", "--all"]))?;

        for entry in self.list(&["ls-tree", "-r", "-z", commit])? {
            let submodule = entry.strip_prefix(SUBMODULE).and_then(|rest| rest.split_once('\t'));
            let Some((pinned, path)) = submodule else { continue };
            match Self::at(self.root.join(path)).filter(|found| found.commit(pinned).is_some()) {
                Some(submodule) => submodule.export(pinned, &to.join(path), observer)?,
                // The benches may not need it.
                None => observer.warn(&format!(
                    "the revision is built without its submodule {path}, since this clone lacks its commit {pinned}"
                )),
            }
        }
        Ok(())
    }

    fn list(&self, arguments: &[&str]) -> Result<Vec<String>> {
        let listed = tool::text(git(&self.root).args(arguments))?;
        Ok(listed.split_terminator('\0').map(|path| path.trim_end_matches('/').into()).collect())
    }
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    // In a hook these are set, and they would make every submodule read as the outer repository.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    git.current_dir(folder);
    git
}
