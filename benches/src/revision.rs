//! A git revision's files, built apart from the working tree.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::whole::{ROOT, run};

/// A workspace that can be built: the working tree, or a revision.
pub struct Checkout {
    root: PathBuf,
    target: PathBuf,
}

impl Checkout {
    /// The files as they are now.
    pub fn working_tree() -> Self {
        Self { root: ROOT.into(), target: Path::new(ROOT).join("target") }
    }

    /// Unpacks a revision below `scratch`, which also keeps its build for the next time.
    ///
    /// # Errors
    ///
    /// There is no such revision.
    pub fn of(revision: &str, scratch: &Path) -> Result<Self> {
        let git = || {
            let mut git = Command::new("git");
            git.current_dir(ROOT);
            git
        };
        let wanted = format!("{revision}^{{commit}}");
        let commit =
            run(git().args(["rev-parse", "--quiet", "--verify", "--end-of-options", &wanted]))
                .with_context(|| format!("there is no revision '{revision}' in this clone"))?;
        let root = scratch.join(&commit);
        fs::create_dir_all(&root)?;
        let archive = root.join("source.tar");
        run(git().args(["archive", &commit, "--output"]).arg(&archive))?;
        run(Command::new("tar").current_dir(&root).arg("-xf").arg(&archive))?;
        Ok(Self { target: root.join("target"), root })
    }

    /// Runs cargo with these arguments, and copies the executable that it builds to `copy`.
    ///
    /// # Errors
    ///
    /// The build fails.
    pub fn build(&self, arguments: &[&str], copy: PathBuf) -> Result<PathBuf> {
        let (command, rest) = arguments.split_first().context("cargo needs a command")?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(&self.root).args([command, "--target-dir"]).arg(&self.target);
        let messages =
            run(cargo.args(["--quiet", "--message-format=json-render-diagnostics"]).args(rest))?;
        let executable = messages.lines().rev().find_map(|line| {
            Some(
                serde_json::from_str::<serde_json::Value>(line).ok()?["executable"]
                    .as_str()?
                    .to_owned(),
            )
        });
        fs::copy(executable.context("cargo built no executable")?, &copy)?;
        Ok(copy)
    }
}
