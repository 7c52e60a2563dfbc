//! A workspace's bench targets.

use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::checkout::Checkout;

/// What `cargo metadata` leaves out.
#[derive(Deserialize)]
struct Manifest {
    #[serde(default)]
    bench: Vec<Declared>,
}

#[derive(Deserialize)]
struct Declared {
    name: Option<String>,
    harness: Option<bool>,
    bench: Option<bool>,
}

#[derive(Clone, Default)]
pub(crate) struct Target {
    pub(crate) package: String,
    pub(crate) name: String,
    /// Whether it has a `main` of its own, as a Criterion bench must.
    pub(crate) has_own_main: bool,
    /// Whether a plain `cargo bench` considers it.
    pub(crate) is_default: bool,
    pub(crate) required_features: Vec<String>,
    version: String,
    pub(crate) folder: PathBuf,
}

impl Target {
    pub(crate) fn all(checkout: &Checkout) -> Result<Vec<Self>> {
        let mut targets = Vec::new();
        for package in checkout.metadata()?.packages {
            let path = &package.manifest_path;
            let manifest: Manifest = toml::from_str(&fs_err::read_to_string(path)?)
                .with_context(|| format!("cannot read {path}"))?;
            for target in package.targets.into_iter().filter(cargo_metadata::Target::is_bench) {
                let declared =
                    manifest.bench.iter().find(|bench| bench.name.as_ref() == Some(&target.name));
                targets.push(Self {
                    package: package.name.to_string(),
                    name: target.name,
                    has_own_main: declared.is_some_and(|bench| bench.harness == Some(false)),
                    is_default: declared.is_none_or(|bench| bench.bench != Some(false)),
                    required_features: target.required_features,
                    version: package.version.to_string(),
                    folder: path.parent().unwrap_or(path).into(),
                });
            }
        }
        Ok(targets)
    }

    pub(crate) fn build(self, checkout: &Checkout) -> Result<Program> {
        let package = format!("--package={}@{}", self.package, self.version);
        let bench = format!("--bench={}", self.name);
        let features = format!("--features={}", self.required_features.join(","));
        let built = checkout.build("bench", &["--no-run", &package, &bench, &features])?;
        // The package's binaries are built too, and one may have the same name.
        let is_bench = |path: &PathBuf| path.file_stem().is_some_and(|stem| *stem != *self.name);
        let own = built.into_iter().filter(|built| built.name == self.name);
        let path = own.map(|built| built.path).find(is_bench).context("Cargo built no program")?;
        Ok(Program { target: self, path })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the target {} of {}", self.name, self.package)
    }
}

/// A target, built.
pub(crate) struct Program {
    pub(crate) target: Target,
    pub(crate) path: PathBuf,
}

impl Program {
    /// As `cargo bench` runs it.
    pub(crate) fn command(&self) -> Command {
        let Target { package, version, folder, .. } = &self.target;
        let mut command = Command::new(&self.path);
        command.arg("--bench").current_dir(folder);
        command
            .env("CARGO_MANIFEST_DIR", folder)
            .env("CARGO_MANIFEST_PATH", folder.join("Cargo.toml"));
        command.env("CARGO_PKG_NAME", package).env("CARGO_PKG_VERSION", version);
        command
    }
}
