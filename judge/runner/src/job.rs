//! A command, and the conditions under which it runs.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::files::NamedFiles;
use crate::sandbox::Access;

/// Every new thread reserves as much as the stack limit, so that cannot be boundless.
const MOST_STACK_BYTES: u64 = 1 << 30;
const LEAST_OUTPUT_BYTES: usize = 1 << 20;

/// What one run of a program may use.
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Limits {
    /// On a processor or asleep.
    pub time: Duration,
    /// Resident, in bytes.
    pub memory: u64,
}

impl Limits {
    /// The limit that ends a run whose time is not counted, such as one that waits for a disk.
    pub fn wall_clock(self) -> Duration {
        self.time.saturating_mul(5).saturating_add(Duration::from_secs(10))
    }
}

/// A command to run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    /// The program, then its arguments.
    pub command: Vec<OsString>,
    /// Variables to add to its environment.
    pub environment: Vec<(String, String)>,
    /// The folder in which it starts.
    pub workplace: Workplace,
    /// Its time and memory.
    pub limits: Limits,
    /// The limit on its stack, in bytes.
    pub stack: u64,
    /// The most bytes of standard output.
    pub output: usize,
    /// How many bytes of the start of standard error are kept.
    pub stderr_kept: usize,
    /// Whether a short input comes through a pipe, which shows whether it was read.
    pub watches_input: bool,
    /// The files that it may use in place of its standard streams.
    pub files: Option<NamedFiles>,
    /// Files that it finds in its scratch folder, under their own names.
    #[serde(skip)]
    pub data: Arc<[std::path::PathBuf]>,
    /// What it may use, if it is confined.
    #[serde(skip)]
    pub access: Option<Arc<Access>>,
}

/// The folder in which a job starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Workplace {
    /// One that no other job uses, and that is emptied after it.
    Scratch,
    /// The judge's own current folder.
    Current,
    /// This one.
    Folder(OsString),
}

impl Job {
    /// An unconfined job.
    pub fn new(command: Vec<OsString>, limits: Limits, workplace: Workplace) -> Self {
        Self {
            command,
            environment: Vec::new(),
            workplace,
            limits,
            // With this much stack, deep recursion meets the memory limit first.
            stack: MOST_STACK_BYTES.min(2 * limits.memory),
            output: LEAST_OUTPUT_BYTES,
            stderr_kept: 16 << 10,
            watches_input: false,
            files: None,
            data: Arc::default(),
            access: None,
        }
    }

    /// The same, with room for a right answer of this length however it is spaced.
    #[must_use]
    pub fn for_answer(&self, bytes: usize) -> Self {
        Self { output: self.output.max(4 * bytes), ..self.clone() }
    }

    /// The same, with one more variable in its environment.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.environment.push((name.into(), value.to_string()));
        self
    }

    /// The same, with more arguments.
    #[must_use]
    pub fn with_arguments(mut self, words: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.command.extend(words.into_iter().map(Into::into));
        self
    }
}
