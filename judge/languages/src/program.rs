//! What a build comes to.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use gridjudge_runner::{Input, Job, Pool, Run};

use crate::diagnostics::{Names, Warning};
use crate::warm::{Launch, Warm, WarmRun};

/// What a build comes to.
pub enum Built {
    /// It compiles.
    Program(Box<Program>),
    /// It does not.
    Refused {
        /// The compiler's words, from the first error.
        words: String,
        /// What to try.
        hint: Option<String>,
    },
}

/// Something that can be run.
pub struct Program {
    /// How to run it in a fresh process.
    pub job: Job,
    /// The name of its language, if it turned out to need a newer one than was asked for.
    pub newer_language: Option<&'static str>,
    /// The compiler's warnings that predict bugs.
    pub warnings: Vec<Warning>,
    /// The other files that it includes or imports.
    pub uses: Vec<PathBuf>,
    /// The runners for it.
    pub pool: Arc<Pool>,
    /// How to run many cases in one process, where that can be done.
    pub(crate) warm: Option<Launch>,
    pub(crate) names: Names,
}

impl Program {
    /// Runs a variation on its job.
    pub fn run<'a>(&self, job: &Job, input: impl Into<Input<'a>>) -> Result<Run> {
        Ok(self.with_own_names(self.pool.run(job, input)?))
    }

    /// Puts the person's names for files back in a run's errors.
    pub fn with_own_names(&self, mut run: Run) -> Run {
        for text in [&mut run.stderr.start, &mut run.stderr.end] {
            *text = self.names.restored(text);
        }
        run
    }

    /// Whether it has warm runs.
    pub fn can_run_warm(&self) -> bool {
        self.warm.is_some()
    }

    /// Runs an input in a warm process, and waits only so long for it.
    pub fn run_warm(
        &self,
        warm: &mut Warm,
        input: &[u8],
        hash_seed: u32,
        patience: Duration,
    ) -> Result<WarmRun> {
        match &self.warm {
            Some(launch) => warm.run(&self.pool, launch, &self.job, input, hash_seed, patience),
            None => Ok(WarmRun::Unusable),
        }
    }
}
