//! A Cargo workspace that can be built.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::{Message, Metadata};

use crate::tool;

/// Without this, a change to one function moves the others, and that alone can slow a bench by half.
const ALIGNMENT: &str = "-Cllvm-args=-align-all-functions=6";

/// A workspace, where it stands or copied.
pub struct Checkout {
    pub(crate) root: PathBuf,
    pub(crate) target: PathBuf,
    /// Where Cargo runs. That chooses the toolchain and the configuration, which copies therefore share.
    home: PathBuf,
    /// One more flag for the compiler.
    rustflag: Option<&'static str>,
}

/// A program that Cargo built.
pub struct Executable {
    /// Its target's name.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
}

impl Checkout {
    /// The workspace around a folder.
    ///
    /// # Errors
    ///
    /// Cargo finds none.
    pub fn in_place(folder: &Path) -> Result<Self> {
        let metadata = metadata(&mut cargo(folder, "metadata"))
            .with_context(|| format!("cannot read a Cargo project in {}", folder.display()))?;
        Ok(Self {
            root: metadata.workspace_root.into(),
            target: metadata.target_directory.into(),
            home: folder.into(),
            rustflag: None,
        })
    }

    /// A copy of it, which is built to be compared with another.
    pub(crate) fn moved(&self, root: PathBuf, target: PathBuf) -> Self {
        Self { root, target, home: self.home.clone(), rustflag: Some(ALIGNMENT) }
    }

    /// Runs a command of Cargo's, such as `build`, and returns the programs that it built.
    ///
    /// # Errors
    ///
    /// The build fails.
    pub fn build(&self, command: &str, arguments: &[&str]) -> Result<Vec<Executable>> {
        let mut cargo = self.cargo(command);
        // Two copies would overwrite each other in a build folder that the user has set.
        cargo.env("CARGO_TARGET_DIR", &self.target).env("CARGO_BUILD_BUILD_DIR", &self.target);
        if let Some(flag) = self.rustflag {
            // Cargo takes its flags from only one place, and this variable comes before its configuration.
            if let Ok(own) = env::var("RUSTFLAGS") {
                cargo.env("RUSTFLAGS", format!("{own} {flag}"));
            }
            cargo.arg(format!("--config=build.rustflags=['{flag}']"));
        }
        cargo.args(["--quiet", "--message-format=json-render-diagnostics"]).args(arguments);
        let mut executables = Vec::new();
        for message in Message::parse_stream(&tool::output(&mut cargo)?[..]) {
            if let Message::CompilerArtifact(artifact) = message?
                && let Some(path) = artifact.executable
            {
                executables.push(Executable { name: artifact.target.name, path: path.into() });
            }
        }
        Ok(executables)
    }

    pub(crate) fn metadata(&self) -> Result<Metadata> {
        metadata(&mut self.cargo("metadata"))
    }

    /// The folders of the members, and of the packages that those name by path.
    pub(crate) fn path_dependencies(&self) -> Result<Vec<PathBuf>> {
        let mut folders = Vec::new();
        for package in self.metadata()?.packages {
            folders.extend(package.manifest_path.parent().map(PathBuf::from));
            let paths = package.dependencies.into_iter().filter_map(|dependency| dependency.path);
            folders.extend(paths.map(PathBuf::from));
        }
        let mut folders: Vec<PathBuf> = folders.iter().flat_map(fs_err::canonicalize).collect();
        folders.sort();
        folders.dedup();
        Ok(folders)
    }

    fn cargo(&self, command: &str) -> Command {
        let mut cargo = cargo(&self.home, command);
        cargo.arg("--manifest-path").arg(self.root.join("Cargo.toml"));
        cargo
    }
}

fn cargo(folder: &Path, command: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).args([command, "--color=never"]);
    cargo
}

/// Without the dependencies, Cargo writes no lock file.
fn metadata(cargo: &mut Command) -> Result<Metadata> {
    Ok(serde_json::from_slice(&tool::output(cargo.args(["--format-version=1", "--no-deps"]))?)?)
}
