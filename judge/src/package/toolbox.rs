//! How a problem's own programs are set up: their limits, their headers and their runners.

use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use gridjudge_differential::Limits;

use super::tool::{Role, TESTLIB, Tool};
use crate::build::{Builder, Settings, Submission};
use crate::language::Language;
use crate::options::Options;
use crate::runner::Pool;

/// A brute force is slow, so a tool gets this long, or so many times the problem's limit.
const LEAST_TIME: Duration = Duration::from_secs(10);
const SLOWNESS: u32 = 5;
const LEAST_MEMORY: u64 = 2 << 30;

/// What the tools of one problem share.
pub(super) struct Toolbox<'a> {
    limits: Limits,
    options: &'a Options,
    pool: Arc<Pool>,
}

impl<'a> Toolbox<'a> {
    /// `judged` is what a judged program gets.
    pub(super) fn new(judged: Limits, options: &'a Options) -> Result<Self> {
        let time = options.time_limit.unwrap_or_default().max(judged.time);
        let memory = options.memory_limit.map_or(judged.memory, |megabytes| megabytes << 20);
        let limits =
            Limits { time: LEAST_TIME.max(SLOWNESS * time), memory: LEAST_MEMORY.max(2 * memory) };
        Ok(Self { limits, options, pool: Pool::new()? })
    }

    pub(super) fn tool(&self, role: Role, path: &Path, language: Option<Language>) -> Result<Tool> {
        let language = language.or(Language::of_source(path)).with_context(|| {
            format!(
                "the {role} {} is not a source file in a language that can be built",
                path.display()
            )
        })?;
        let settings = Settings {
            headers: testlib_folder(path),
            may_be_newer: true,
            is_generator: role == Role::Generator,
            follows_header_links: true,
            output_limit: 0,
            is_light: role != Role::Reference,
            files: self.options.files.clone().filter(|_| role == Role::Reference),
        };
        let source = Submission::Source(path.into());
        let compilers = Arc::clone(&self.options.compilers);
        let builder = Builder::new(
            &source,
            Some(language),
            self.limits,
            settings,
            compilers,
            Arc::clone(&self.pool),
        )?;
        Ok(Tool::new(role, builder))
    }
}

/// The source's own folder, or testcase-ac's in a folder above it.
fn testlib_folder(source: &Path) -> Option<PathBuf> {
    let places = [absolute(source).ok()?, source.canonicalize().ok()?];
    let above = places.iter().flat_map(|path| path.ancestors()).map(|folder| folder.join(TESTLIB));
    let mut folders = [places[0].with_file_name("")].into_iter().chain(above);
    folders.find(|folder| folder.join("testlib.h").is_file())
}
