//! What a program did with one input.

use std::borrow::Cow;
use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::dialogue::Dialogue;
use crate::job::Limits;
use crate::sandbox::policy::{MOST_SCRATCH_BYTES, MOST_TASKS};

/// What a program did with one input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Run {
    /// How it ended.
    pub exit: Exit,
    /// On a processor or asleep. If the wall-clock limit ended it, this is the time on that clock.
    pub time: Duration,
    /// The peak resident size, in bytes. It is 0 if that was too little to measure.
    pub memory: u64,
    /// Whether either stream passed its cap.
    pub overflowed: bool,
    /// Its output.
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// Its standard error.
    pub stderr: Ends,
    /// Whether the input was watched, and none of it was read.
    pub ignored_input: bool,
    /// The limit of the sandbox that it was stopped for.
    pub breach: Option<Breach>,
    /// What it and an interactor said to each other, if there was one.
    #[serde(skip)]
    pub dialogue: Option<Box<Dialogue>>,
}

impl Run {
    /// Its output, with U+FFFD for bytes that are not UTF-8.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.stdout)
    }

    /// Whether it ended with status 0.
    pub fn succeeded(&self) -> bool {
        self.exit.code() == Some(0)
    }

    /// Whether it crashed or broke a limit.
    pub fn has_failed(&self, limits: Limits) -> bool {
        !self.succeeded()
            || self.overflowed
            || self.time > limits.time
            || self.memory > limits.memory
    }
}

/// A limit of the sandbox that a program broke. It displays as what the program did.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Breach {
    /// On processes and threads.
    Tasks,
    /// On the size of the scratch folder.
    Scratch,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tasks => write!(f, "tried to have more than {MOST_TASKS} processes and threads"),
            Self::Scratch => write!(f, "wrote more than {} MiB of files", MOST_SCRATCH_BYTES >> 20),
        }
    }
}

/// The first and last part of a stream. In a short one they overlap.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ends {
    /// As much of the start as the job asked for.
    pub start: String,
    /// The last 4 KiB.
    pub end: String,
}

impl Ends {
    /// Whether either part has these words.
    pub fn contains(&self, words: &str) -> bool {
        self.start.contains(words) || self.end.contains(words)
    }
}

/// How a process ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exit(pub(crate) i32);

impl Exit {
    /// Status 1.
    pub const FAILURE: Self = Self(1 << 8);
    /// By SIGKILL.
    pub const KILLED: Self = Self(libc::SIGKILL);

    /// Its status, if it chose one.
    pub fn code(self) -> Option<i32> {
        ExitStatus::from_raw(self.0).code()
    }

    /// The signal that ended it, if one did.
    pub fn signal(self) -> Option<i32> {
        ExitStatus::from_raw(self.0).signal()
    }

    /// The signal or status in words, unless the program ended well.
    pub fn failure(self) -> Option<String> {
        match self.signal() {
            Some(signal) => {
                let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
                Some(format!("signal {signal} ({name})"))
            }
            None => self.code().filter(|&code| code != 0).map(|code| format!("status {code}")),
        }
    }
}

/// Bytes as the judge's MB, which are MiB.
pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}
