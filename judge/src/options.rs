//! What is judged, and how.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use gridjudge_differential::Comparison;

use crate::released::Case;
use crate::{Cache, Language, NamedFiles};

/// A program to judge.
#[derive(Clone, Debug)]
pub enum Submission {
    /// A source file, which is built and run in a temporary folder.
    Source(PathBuf),
    /// A program and its arguments, which are run as they are, in the current folder.
    Command(Vec<OsString>),
}

/// Start from `Options::default()`, and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Which random cases.
    pub seed: u64,
    /// How many small random cases. With a number here, a slow run is not cut short.
    pub cases: Option<u64>,
    /// How long to go on with random cases.
    pub seconds: Option<Duration>,
    /// Tests to try after the corpus.
    pub tests: Vec<Case>,
    /// The language, where the file's extension or the command's name should not decide.
    pub language: Option<Language>,
    /// An exact limit, with no allowance added.
    pub time_limit: Option<Duration>,
    /// An exact limit in MiB, with no allowance added.
    pub memory_limit: Option<u64>,
    /// How many cases to run at once. The default is the processors plus one.
    pub jobs: Option<usize>,
    /// How long to gather evidence for the notes, in place of the usual few seconds.
    pub explaining: Option<Duration>,
    /// How long to shrink, in place of the usual time.
    pub shrinking: Option<Duration>,
    /// How outputs are compared, where no checker decides.
    pub comparison: Comparison,
    /// The files that programs may use in place of the standard streams.
    pub files: Option<NamedFiles>,
    /// Where builds are kept between runs.
    pub cache: Option<Cache>,
}

impl Options {
    pub(crate) fn job_count(&self) -> usize {
        // The spare job fills the moments in which the others are handing over.
        let usual = || std::thread::available_parallelism().map_or(1, usize::from) + 1;
        self.jobs.unwrap_or_else(usual).max(1)
    }
}
