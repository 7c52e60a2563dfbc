//! What the judge and its helper say to each other, a line of JSON at a time.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use gridjudge_differential::Limits;
use serde::{Deserialize, Serialize};

use super::dialogue::Dialogue;
use super::files::NamedFiles;
use crate::sandbox::Access;
use crate::sandbox::policy::{MOST_SCRATCH_BYTES, MOST_TASKS};

/// Every new thread reserves as much as the stack limit, so that cannot be boundless.
const MOST_STACK: u64 = 1 << 30;
const LEAST_OUTPUT: usize = 1 << 20;
/// What Python, the JVM, Rust, Go and Node say of an uncaught error.
const UNCAUGHT: [&str; 6] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    " panicked at ",
    "\ngoroutine ",
    "\nNode.js v",
    "\n    at ",
];

/// What runtimes say of a call that the sandbox refuses.
const REFUSALS: [&str; 5] =
    ["ermission denied", "peration not permitted", "AccessDeniedException", "EACCES", "EPERM"];

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// It comes before the first job that has it, and gets no reply.
    Learn(Access),
    /// With the id of the job's access.
    Run(Job, Option<u64>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Job {
    /// The program, then its arguments.
    pub(crate) command: Vec<OsString>,
    pub(crate) environment: Vec<(String, String)>,
    /// Whether it runs in a folder that no other job uses, or in the judge's current one.
    pub(crate) in_own_folder: bool,
    pub(crate) limits: Limits,
    /// In bytes.
    pub(crate) stack: u64,
    /// The most bytes of standard output.
    pub(crate) output: usize,
    /// How many bytes of the start of standard error are kept.
    pub(crate) stderr_kept: usize,
    /// Whether a short input comes through a pipe, which shows whether it was read.
    pub(crate) watches_input: bool,
    /// Whether its standard output is the runner's socket for a warm process, and is not captured.
    pub(crate) is_server: bool,
    /// Whether its standard input and output are pipes that the judge sends, and its sleep is not timed.
    pub(crate) is_in_dialogue: bool,
    /// The files that it may use in place of its standard streams.
    pub(crate) files: Option<NamedFiles>,
    /// What it may use, if it is confined.
    #[serde(skip)]
    pub(crate) access: Option<Arc<Access>>,
}

impl Job {
    pub(crate) fn new(command: Vec<OsString>, limits: Limits, in_own_folder: bool) -> Self {
        // With this much stack, deep recursion meets the memory limit first.
        let stack = MOST_STACK.min(2 * limits.memory);
        Self {
            command,
            environment: Vec::new(),
            in_own_folder,
            limits,
            stack,
            output: LEAST_OUTPUT,
            stderr_kept: 16 << 10,
            watches_input: false,
            is_server: false,
            is_in_dialogue: false,
            files: None,
            access: None,
        }
    }

    /// The same, with room for a right answer of this length however it is spaced.
    pub(crate) fn for_answer(&self, bytes: usize) -> Self {
        Self { output: self.output.max(4 * bytes), ..self.clone() }
    }

    /// The same, with one more variable in its environment.
    pub(crate) fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.environment.push((name.into(), value.to_string()));
        self
    }

    /// The seed decides the order of a set of strings in Python.
    pub(crate) fn with_hash_seed(self, seed: u32) -> Self {
        self.with("PYTHONHASHSEED", seed)
    }
}

/// A run, or why there was none.
pub(super) type Reply = Result<Run, String>;

/// What a program did with one input. Bytes that are not UTF-8 appear as U+FFFD.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Run {
    /// How it ended.
    pub exit: Exit,
    /// On a processor or asleep. Waiting for a processor is not counted.
    pub time: Duration,
    /// The peak resident size, in bytes.
    pub memory: u64,
    /// Whether either stream passed its cap.
    pub overflowed: bool,
    /// Its output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: Ends,
    /// Whether the input was watched, and none of it was read.
    pub(crate) ignored_input: bool,
    pub(crate) hash_seed: u32,
    /// The limit of the sandbox that it was stopped for.
    pub breach: Option<Breach>,
    /// What it and an interactor said to each other, if there was one.
    #[serde(skip)]
    pub dialogue: Option<Box<Dialogue>>,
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

/// Whether an error speaks of a call that was refused.
pub(crate) fn tells_of_refusal(error: &str) -> bool {
    // An old C library says so of a static program that lacks its threads.
    let mut lines = error.lines().filter(|line| !line.contains("Enable multithreading"));
    lines.any(|line| REFUSALS.iter().any(|words| line.contains(words)))
}

impl Run {
    /// Whether it crashed or broke a limit.
    pub(super) fn has_failed(&self, limits: Limits) -> bool {
        self.exit.failure().is_some()
            || self.overflowed
            || self.time > limits.time
            || self.memory > limits.memory
    }
}

/// The first and last part of a stream. In a short one they overlap.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ends {
    /// The first 16 KiB.
    pub start: String,
    /// The last 4 KiB.
    pub end: String,
}

impl Ends {
    /// The stream from where a sanitizer or a runtime begins a report whose cause comes first.
    pub fn report(&self) -> Option<&str> {
        const MARKS: [&str; 6] = [
            "Sanitizer:",
            "runtime error:",
            "Exception in thread",
            "fatal error: ",
            "panic: ",
            "RangeError: ",
        ];
        let mark = MARKS.iter().filter_map(|mark| self.start.find(mark)).min()?;
        Some(&self.start[self.start[..mark].rfind('\n').map_or(0, |end| end + 1)..])
    }

    /// At most 4 KiB: the start of such a report, or else the end of the stream.
    pub fn useful_part(&self) -> &str {
        self.report().map_or(&self.end, |report| &report[..report.floor_char_boundary(4 << 10)])
    }

    /// Whether a runtime reported an uncaught error. One in a thread leaves the status at 0.
    pub(crate) fn has_uncaught_error(&self) -> bool {
        UNCAUGHT.iter().any(|words| self.contains(words))
    }

    pub(crate) fn says_file_is_missing(&self) -> bool {
        self.contains("No such file") || self.contains("no such file")
    }

    pub(crate) fn contains(&self, words: &str) -> bool {
        self.start.contains(words) || self.end.contains(words)
    }
}

/// How a process ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exit(pub(crate) i32);

impl Exit {
    /// Status 1.
    pub(crate) const FAILURE: Self = Self(1 << 8);
    pub(super) const KILLED: Self = Self(libc::SIGKILL);

    pub(crate) fn code(self) -> Option<i32> {
        ExitStatus::from_raw(self.0).code()
    }

    pub(crate) fn signal(self) -> Option<i32> {
        ExitStatus::from_raw(self.0).signal()
    }

    /// The signal or status, unless the program ended well.
    pub fn failure(self) -> Option<String> {
        let status = ExitStatus::from_raw(self.0);
        match status.signal() {
            Some(signal) => {
                let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
                Some(format!("signal {signal} ({name})"))
            }
            None => status.code().filter(|&code| code != 0).map(|code| format!("status {code}")),
        }
    }
}

/// Bytes as the judge's MB, which are MiB.
pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

pub(super) fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}
