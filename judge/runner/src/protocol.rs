//! What the judge and its helper say to each other. Each message is a line of JSON.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::job::Job;
use crate::run::Run;
use crate::sandbox::Access;

/// The helper's `argv[0]`. Its first argument is its own folder.
pub(crate) const HELPER_NAME: &str = "gridjudge-helper";
/// Its second, if all its programs are confined.
pub(crate) const CONFINED: &str = "confined";
/// In that folder: the file that holds each input, and the scratch folder of its programs.
pub(crate) const INPUT: &str = "input";
pub(crate) const SCRATCH: &str = "work";

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    /// It comes before the first job that has it, and gets no reply.
    Learn(Access),
    /// With the id of the job's access.
    Run(Job, Streams, Option<u64>),
}

/// What a job's standard input and output are.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Streams {
    /// The input file, and a pipe that the helper reads.
    Captured,
    /// The same file, and the runner's second socket. The job runs until the runner is dropped.
    Server,
    /// Pipes that the judge sends. The judge times its sleep, since only the judge sees both sides.
    /// It is kept on the processor with this number.
    Dialogue(Option<usize>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    /// So many bytes of the stream follow this line. The helper keeps none, so it stays small.
    Output(Stream, usize),
    /// The run without those bytes, or why there was none.
    Ended(Result<Run, String>),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

pub(crate) fn send(mut socket: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}
