//! What the judge and its helper say to each other, a line of JSON at a time.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    /// The program, then its arguments.
    pub(crate) command: Vec<OsString>,
    /// Where to run it, if not in the judge's own working folder.
    pub(crate) folder: Option<OsString>,
    pub(crate) limits: Limits,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    /// In bytes.
    pub(crate) memory: u64,
}

/// A run, or why there was none.
pub(super) type Reply = Result<Run, String>;

/// Bytes that are not UTF-8 appear as U+FFFD, which matches no answer.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) exit: Exit,
    /// On a processor or asleep. Waiting for a processor is not counted.
    pub(crate) time: Duration,
    /// The peak resident size, in bytes.
    pub(crate) memory: u64,
    /// Whether either stream passed its cap.
    pub(crate) overflowed: bool,
    pub(crate) stdout: String,
    pub(crate) stderr: Ends,
}

/// The first and last part of a stream. In a short one they overlap.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ends {
    pub(crate) start: String,
    pub(crate) end: String,
}

/// A raw wait status.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Exit(pub(super) i32);

impl Exit {
    /// The signal or status, unless the program ended well.
    pub(crate) fn failure(self) -> Option<String> {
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

pub(super) fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}
