//! How a program is judged.

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use gridjudge_formats::{Comparison, Test};
use gridjudge_languages::{Cache, Compilers, KeptFolder, Language};
use gridjudge_runner::{NamedFiles, Sandbox};

/// Called for each run of a program, with what the judge is doing.
pub type Progress<'a> = &'a (dyn Fn(&str) + Sync);

/// Start from [`Options::new`], and set what you need.
#[derive(Clone, Debug)]
pub struct Options {
    /// Which random cases.
    pub seed: u64,
    /// How many small random cases. With a number here, a slow run is not cut short.
    pub cases: Option<u64>,
    /// How long to go on with random cases.
    pub seconds: Option<Duration>,
    /// Tests to try after the problem's own stored cases.
    pub tests: Arc<[Test]>,
    /// Which stored tests are run.
    pub selection: Selection,
    /// Whether the cases that a folder's programs made in an earlier run are used again.
    pub reuses_cases: bool,
    /// The language, where the file's extension or the command's name should not decide.
    pub language: Option<Language>,
    /// An exact limit, with no allowance added.
    pub time_limit: Option<Duration>,
    /// An exact limit in MiB, with no allowance added.
    pub memory_limit: Option<u64>,
    /// How long to gather evidence for the notes, in place of the usual few seconds.
    pub explaining: Option<Duration>,
    /// How long to shrink, in place of the usual time.
    pub shrinking: Option<Duration>,
    /// How outputs are compared, where no checker decides.
    pub comparison: Comparison,
    /// The files that programs may use in place of the standard streams.
    pub files: Option<NamedFiles>,
    pub(crate) jobs: usize,
    pub(crate) compilers: Arc<Compilers>,
}

/// Which stored tests are run.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The name of one test or group. No other case is then tried.
    pub only: Option<String>,
    /// Whether each is run and measured, even if the verdict does not need it.
    pub measures_all: bool,
}

impl Options {
    /// `jobs` is how many cases or compilers run at once. The default is the processors plus one.
    pub fn new(cache: Option<Cache>, sandbox: Option<Sandbox>, jobs: Option<usize>) -> Self {
        // The spare job fills the moments in which the others are handing over.
        let usual = || thread::available_parallelism().map_or(1, usize::from) + 1;
        let jobs = jobs.unwrap_or_else(usual).max(1);
        Self {
            seed: 0,
            cases: None,
            seconds: None,
            tests: Arc::default(),
            selection: Selection::default(),
            reuses_cases: true,
            language: None,
            time_limit: None,
            memory_limit: None,
            explaining: None,
            shrinking: None,
            comparison: Comparison::default(),
            files: None,
            jobs,
            compilers: Arc::new(Compilers::new(cache, sandbox, jobs)),
        }
    }

    /// The folder for this key among the kept builds, which `fill` fills unless it is there.
    pub fn kept_folder(
        &self,
        key: u128,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<KeptFolder> {
        self.compilers.kept_folder(key, fill)
    }

    /// Whether what is built from source is confined.
    pub fn is_sandboxed(&self) -> bool {
        self.compilers.are_confined()
    }
}
