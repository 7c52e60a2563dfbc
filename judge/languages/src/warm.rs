//! Running many small cases with one start of a process.
//!
//! The warm process is an ordinary job, so it is cleaned up like any other. Its standard output is
//! a socket. A request is an input's length on a line, then its bytes. A reply is a line with a letter,
//! the output's length and the memory that the case took, and then the output. The letter is `P` for
//! printed, `C` for crashed or `U` for unsure. An empty reply comes first, to say that it is ready.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_runner::{Input, Job, Limits, Pool, Runner, interrupt};

const START_TIME: Duration = Duration::from_secs(30);
/// Each doubt costs a new warm process, so after this many in a row fresh ones are quicker.
const MOST_DOUBTS: u32 = 5;
/// A warm process that ends after this many cases has paid for its start, so another is started.
const WORTHWHILE_CASES: u32 = 10;

/// How a warm run went. It is evidence, and never a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WarmRun {
    /// It ended well, and far within the limits.
    Printed(WarmOutput),
    /// It ended with an error.
    Crashed,
    /// It came near a limit, or did something that a warm process cannot vouch for.
    Unsure,
    /// The program cannot be run warm.
    Unusable,
}

/// What a warm run printed and cost. Its costs can be compared only with other warm runs'.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WarmOutput {
    /// Its output.
    pub stdout: Vec<u8>,
    /// On the wall clock.
    pub time: Duration,
    /// In bytes, as its launcher can best tell.
    pub memory: u64,
}

/// How to start a program's warm process.
pub(crate) struct Launch {
    pub(crate) command: Vec<OsString>,
    /// Whether it orders its sets by a hash seed, which it takes as it starts. Only CPython does.
    pub(crate) takes_hash_seed: bool,
}

/// One program's warm process, which is started when it is needed.
#[derive(Default)]
pub struct Warm {
    server: Option<Server>,
    doubts: u32,
}

struct Server {
    socket: UnixStream,
    hash_seed: u32,
    cases: u32,
    runner: Runner,
}

impl Warm {
    /// A longer input is always timed in a fresh process.
    pub const MOST_INPUT_BYTES: usize = 48 << 10;

    /// `job` is how the program runs in a fresh process.
    pub(crate) fn run(
        &mut self,
        pool: &Pool,
        launch: &Launch,
        job: &Job,
        input: &[u8],
        hash_seed: u32,
        patience: Duration,
    ) -> Result<WarmRun> {
        if self.doubts >= MOST_DOUBTS {
            return Ok(WarmRun::Unusable);
        }
        if input.len() > Self::MOST_INPUT_BYTES {
            return Ok(WarmRun::Unsure);
        }
        self.server.take_if(|server| launch.takes_hash_seed && server.hash_seed != hash_seed);
        if self.server.is_none() {
            self.server = Server::start(pool, launch, job, hash_seed)?;
        }
        let Some(server) = &mut self.server else {
            self.doubts = MOST_DOUBTS;
            return Ok(WarmRun::Unusable);
        };

        let mut run = server.run(job, input, patience)?;
        if run == WarmRun::Unusable && server.cases >= WORTHWHILE_CASES {
            run = WarmRun::Unsure;
        }
        server.cases += 1;
        if matches!(run, WarmRun::Unsure | WarmRun::Unusable) {
            self.server = None;
            self.doubts += 1;
        } else {
            self.doubts = 0;
        }
        Ok(run)
    }
}

impl Server {
    /// `None` if it does not say that it is ready.
    fn start(pool: &Pool, launch: &Launch, fresh: &Job, hash_seed: u32) -> Result<Option<Self>> {
        // An interpreter may compile on several threads, and keeps what it has compiled.
        let limits = Limits { time: Duration::MAX, memory: fresh.limits.memory + (256 << 20) };
        let job = Job { command: launch.command.clone(), limits, ..fresh.clone() };
        let job = job.with("PYTHONHASHSEED", hash_seed).with("GRIDJUDGE_WARM", 1);
        let (runner, socket) = pool.serve(&job)?;
        let mut server = Self { socket, hash_seed, cases: 0, runner };
        let is_ready = matches!(server.reply(START_TIME)?, WarmRun::Printed(_));
        Ok(is_ready.then_some(server))
    }

    fn run(&mut self, job: &Job, input: &[u8], patience: Duration) -> Result<WarmRun> {
        self.runner.prepare_files(job, Input::Bytes(input))?;
        if self
            .socket
            .write_all(&[format!("{}\n", input.len()).as_bytes(), input].concat())
            .is_err()
        {
            return Ok(WarmRun::Unusable);
        }
        let mut run = self.reply(patience)?;
        if let WarmRun::Printed(printed) = &mut run
            && let Some(written) = self.runner.take_written(job)?
        {
            if written.len() > job.output {
                return Ok(WarmRun::Unsure);
            }
            printed.stdout = written;
        }
        let has_ended = matches!(run, WarmRun::Printed(_) | WarmRun::Crashed);
        Ok(if has_ended && !self.runner.reset() { WarmRun::Unsure } else { run })
    }

    fn reply(&mut self, patience: Duration) -> Result<WarmRun> {
        let start = Instant::now();
        let mut reply = Vec::new();
        let mut buffer = [0; 16 << 10];
        while start.elapsed() < patience {
            interrupt::check()?;
            match self.socket.read(&mut buffer) {
                Ok(count @ 1..) => reply.extend(&buffer[..count]),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Ok(0) | Err(_) => return Ok(WarmRun::Unusable),
            }
            if let Some(run) = parse(&reply, start.elapsed()).filter(|_| start.elapsed() < patience)
            {
                return Ok(run);
            }
        }
        Ok(WarmRun::Unsure)
    }
}

/// `None` if more is to come. Output that went past the launcher spoils the reply.
fn parse(reply: &[u8], time: Duration) -> Option<WarmRun> {
    let end = reply.iter().position(|&byte| byte == b'\n')?;
    let header = String::from_utf8_lossy(&reply[..end]);
    let output = &reply[end + 1..];
    let [letter, length, memory] = header.split(' ').collect::<Vec<_>>()[..] else {
        return Some(WarmRun::Unusable);
    };
    Some(match (letter, length.parse::<usize>(), memory.parse()) {
        ("P", Ok(length), _) if output.len() < length => return None,
        ("P", Ok(length), Ok(memory)) if output.len() == length => {
            WarmRun::Printed(WarmOutput { stdout: output.into(), time, memory })
        }
        ("C", Ok(0), _) => WarmRun::Crashed,
        ("U", Ok(0), _) => WarmRun::Unsure,
        _ => WarmRun::Unusable,
    })
}
