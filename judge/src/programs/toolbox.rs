//! How a problem's own programs are set up: their limits, their headers and their runners.

use std::path::{Path, absolute};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::tool::{Role, Tool};
use crate::build::Builder;
use crate::runner::Pool;
use crate::{Language, Limits, Options, Submission};

/// A brute force is slow, so a tool gets this long, or so many times the problem's limit.
const LEAST_TIME: Duration = Duration::from_secs(10);
const SLOWNESS: u32 = 5;
const LEAST_MEMORY: u64 = 2 << 30;
/// Where testcase-ac keeps `testlib.h`.
pub(super) const TESTLIB: &str = "third_party/testlib";

/// What the tools of one problem share.
pub(super) struct Toolbox {
    options: Options,
    pool: Arc<Pool>,
}

impl Toolbox {
    pub(super) fn new(limits: Limits, options: &Options) -> Result<Self> {
        let time =
            LEAST_TIME.max(SLOWNESS * options.time_limit.unwrap_or_default().max(limits.time));
        let memory =
            LEAST_MEMORY.max(2 * options.memory_limit.map_or(limits.memory, |mb| mb << 20));
        let (time_limit, memory_limit, cache) =
            (Some(time), Some(memory >> 20), options.cache.clone());
        let options = Options {
            time_limit,
            memory_limit,
            cache,
            files: options.files.clone(),
            ..Options::default()
        };
        Ok(Self { options, pool: Pool::new()? })
    }

    pub(super) fn tool(&self, role: Role, path: &Path, language: Option<Language>) -> Result<Tool> {
        let language = language.or(Language::of_source(path)).with_context(|| {
            format!(
                "{role} {} is not a source file in a language that can be built",
                path.display()
            )
        })?;
        let (source, pool) = (Submission::Source(path.into()), Arc::clone(&self.pool));
        let mut builder =
            Builder::new(super::USUAL_LIMITS, &source, Some(language), &self.options, pool)?;
        let places = [absolute(path)?, path.canonicalize()?];
        let kept = places.iter().flat_map(|path| path.ancestors()).map(|above| above.join(TESTLIB));
        let mut folders = [places[0].with_file_name("")].into_iter().chain(kept);
        builder.settings.headers = folders.find(|folder| folder.join("testlib.h").is_file());
        (builder.settings.may_be_newer, builder.settings.is_generator) =
            (true, role == Role::Generator);
        builder.settings.files.take_if(|_| role != Role::Reference);
        builder.settings.is_light = role != Role::Reference;
        Ok(Tool::new(role, builder))
    }
}
