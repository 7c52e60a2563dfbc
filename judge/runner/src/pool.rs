//! A temporary folder, and as many runners in it as there are runs at once.

use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use tempfile::TempDir;

use crate::job::Job;
use crate::run::Run;
use crate::runner::{Input, Runner};
use crate::temporary::TemporaryFolder;

/// Runs any number of jobs at once. An error from any method means that a job could not be run.
pub struct Pool {
    /// Before the folder, so that every program has ended when that is removed.
    idle: Mutex<Vec<Runner>>,
    folder: TemporaryFolder,
}

impl Pool {
    /// It starts a helper only when it needs one.
    pub fn new() -> Result<Arc<Self>> {
        Ok(Arc::new(Self { idle: Mutex::default(), folder: TemporaryFolder::new()? }))
    }

    /// An empty folder that lasts as long as the pool.
    pub fn new_folder(&self) -> Result<PathBuf> {
        Ok(TempDir::with_prefix_in("build-", self.folder.path())?.keep())
    }

    /// A path in the pool's folder, as a job in its scratch folder can name it. Some programs would
    /// split the full path at any colon in `TMPDIR`.
    pub fn relative(&self, path: &Path) -> PathBuf {
        let below = path.strip_prefix(self.folder.path());
        below.map_or(path.into(), |rest| Path::new("../..").join(rest))
    }

    /// Lends a runner that can run this job. Its scratch folder is empty.
    pub fn with_runner<T>(
        &self,
        job: &Job,
        work: impl FnOnce(&mut Runner) -> Result<T>,
    ) -> Result<T> {
        let mut runner = match self.take_idle(job) {
            Some(runner) => runner,
            None => Runner::start(self.folder.path(), job)?,
        };
        let result = work(&mut runner)?;
        if runner.clear().is_ok() {
            self.idle.lock().expect("no job panics").push(runner);
        }
        Ok(result)
    }

    fn take_idle(&self, job: &Job) -> Option<Runner> {
        let mut idle = self.idle.lock().expect("no job panics");
        let place = idle.iter().rposition(|runner| runner.can_run(job))?;
        Some(idle.remove(place))
    }

    /// Runs a job to its end.
    pub fn run<'a>(&self, job: &Job, input: impl Into<Input<'a>>) -> Result<Run> {
        self.with_runner(job, |runner| runner.run(job, input))
    }

    /// Starts a job that runs until the runner is dropped. The socket is its standard output, from
    /// which it can also read.
    pub fn serve(&self, job: &Job) -> Result<(Runner, UnixStream)> {
        Runner::start(self.folder.path(), job)?.serve(job)
    }
}
