//! A temporary folder, and as many runners in it as there are runs at once.

use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{Job, Run, Runner};

pub(crate) struct Pool {
    /// Before the folder, so that every program has ended when that is removed.
    idle: Mutex<Vec<Runner>>,
    folder: TempDir,
}

impl Pool {
    pub(crate) fn new() -> Result<Arc<Self>> {
        let folder =
            TempDir::with_prefix("gridjudge-").context("cannot make a temporary folder")?;
        Ok(Arc::new(Self { idle: Mutex::default(), folder }))
    }

    pub(crate) fn new_folder(&self) -> Result<PathBuf> {
        Ok(TempDir::with_prefix_in("build-", &self.folder)?.keep())
    }

    /// A path in the pool's folder, as a job in its own folder can name it. A JVM would split the
    /// full path at any colon in `TMPDIR`.
    pub(crate) fn relative(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.folder).map_or(path.into(), |rest| Path::new("../..").join(rest))
    }

    /// Lends a runner that can run this job. Its programs' folder is empty.
    pub(crate) fn with_runner<T>(
        &self,
        job: &Job,
        work: impl FnOnce(&mut Runner) -> Result<T>,
    ) -> Result<T> {
        let mut runner = match self.take_idle(job) {
            Some(runner) => runner,
            None => Runner::start(self.folder.path(), job)?,
        };
        let result = work(&mut runner)?;
        if !runner.is_bloated && runner.clear().is_ok() {
            self.idle.lock().expect("no job panics").push(runner);
        }
        Ok(result)
    }

    fn take_idle(&self, job: &Job) -> Option<Runner> {
        let mut idle = self.idle.lock().expect("no job panics");
        let place = idle.iter().rposition(|runner| runner.is_confined == job.access.is_some())?;
        Some(idle.remove(place))
    }

    pub(crate) fn run(&self, job: &Job, input: &str) -> Result<Run> {
        self.with_runner(job, |runner| runner.run(job, input))
    }

    pub(crate) fn serve(&self, job: &Job) -> Result<(Runner, UnixStream)> {
        Runner::serve(self.folder.path(), job)
    }
}
