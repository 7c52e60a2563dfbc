//! Running the hooked build of a testlib program. The `languages` crate's `hooks/hooks.h` is the other side.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_runner::{Job, Run, interrupt};
use serde::de::DeserializeOwned;

use super::tool::{MOST_OUTPUT_BYTES, Tool};
use crate::data::Data;

const REPORT_MARK: &str = "\ngridjudge-report ";
/// On a machine with no other work, our own jobs do not slow a run so many times.
const BUSY_SLOWDOWN: u32 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Hooked<'a> {
    tool: &'a Tool,
    job: &'a Job,
}

impl<'a> Hooked<'a> {
    /// Builds it, if it can be hooked.
    pub(crate) fn of(tool: &'a Tool) -> Option<Self> {
        Some(Self { tool, job: tool.hooked()? })
    }

    pub(crate) fn run(
        self,
        plan: &str,
        arguments: &[String],
        input: &Data,
        time: Duration,
    ) -> Result<Run> {
        interrupt::check()?;
        let mut job = self.job.clone().with("GRIDJUDGE_PLAN", plan);
        job.command.extend(arguments.iter().map(Into::into));
        job.limits.time = time;
        job.output = MOST_OUTPUT_BYTES;
        job.stderr_kept = 4 << 20;
        let start = Instant::now();
        let run = self.tool.program()?.run(&job, input)?;
        if run.time > time && start.elapsed() > BUSY_SLOWDOWN * time {
            self.tool.was_starved.store(true, Relaxed);
        }
        Ok(run)
    }
}

/// What the hooks printed when the program ended. There is none after a crash.
pub(crate) fn report<T: DeserializeOwned>(run: &Run) -> Option<T> {
    let (_, rest) = run.stderr.start.rsplit_once(REPORT_MARK)?;
    serde_json::from_str(rest.lines().next()?).ok()
}
