//! Running the hooked build of a testlib program. `build/hooks/hooks.h` is the other side.

use std::time::Duration;

use anyhow::Result;
use serde::de::DeserializeOwned;

use super::tool::{MOST_BYTES, Tool};
use crate::interrupt;
use crate::runner::{Job, Run};

const REPORT_MARK: &str = "\ngridjudge-report ";

#[derive(Clone, Copy)]
pub(super) struct Hooked<'a> {
    tool: &'a Tool,
    job: &'a Job,
}

impl<'a> Hooked<'a> {
    /// Builds it, if it can be hooked.
    pub(super) fn of(tool: &'a Tool) -> Option<Self> {
        Some(Self { tool, job: tool.hooked()? })
    }

    pub(super) fn run(
        self,
        plan: &str,
        arguments: &[String],
        input: &str,
        time: Duration,
    ) -> Result<Run> {
        interrupt::check()?;
        let mut job = self.job.clone().with("GRIDJUDGE_PLAN", plan);
        job.command.extend(arguments.iter().map(Into::into));
        job.limits.time = time;
        job.output = MOST_BYTES;
        job.stderr_kept = 4 << 20;
        self.tool.program()?.run(&job, input)
    }
}

/// What the hooks printed when the program ended. There is none after a crash.
pub(super) fn report<T: DeserializeOwned>(run: &Run) -> Option<T> {
    let (_, rest) = run.stderr.start.rsplit_once(REPORT_MARK)?;
    serde_json::from_str(rest.lines().next()?).ok()
}
