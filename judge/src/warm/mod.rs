//! Running many small cases with one start of an interpreter.
//!
//! The warm process is an ordinary job, so it is cleaned up like any other. Its standard output is
//! a socket. A request is an input's length on a line, then its bytes. A reply is a letter, a space
//! and the output's length on a line, then the output. The letter is `P` for printed, `C` for
//! crashed or `U` for unsure. An empty reply comes first, to say that the process is ready.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::interrupt;
use crate::runner::{Job, Pool, Runner};
use gridjudge_differential::Limits;

pub(crate) const PYTHON_LAUNCHER: &str = include_str!("launch.py");
pub(crate) const PYTHON_DRAWS: &str = include_str!("draws.py");
pub(crate) const NODE_LAUNCHER: &str = include_str!("warm.cjs");
pub(crate) const JAVA_LAUNCHER: &str = include_str!("Warm.java");

/// A longer input is always timed in a fresh process.
pub(crate) const SMALL_BYTES: usize = 48 << 10;
const START_TIME: Duration = Duration::from_secs(30);
/// Each doubt costs a new warm process, so after this many in a row fresh ones are quicker.
const MOST_DOUBTS: u32 = 5;
/// A warm process that ends after this many cases has paid for its start, so another is started.
const WORTHWHILE_CASES: u32 = 10;

/// How a warm run went. It is evidence, and never a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WarmRun {
    /// It ended well, and far within the limits.
    Printed(String),
    Crashed,
    /// It came near a limit, or did something that a warm process cannot vouch for.
    Unsure,
    /// The program cannot be run warm.
    Unusable,
}

/// How to start a program's warm process.
pub(crate) struct Launch {
    pub(crate) command: Vec<OsString>,
    /// Whether it orders its sets by a hash seed, which it takes as it starts. Only CPython does.
    pub(crate) takes_hash_seed: bool,
}

/// One program's warm process, which is started when it is needed.
#[derive(Default)]
pub(crate) struct Warm {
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
    /// `job` is how the program runs in a fresh process.
    pub(crate) fn run(
        &mut self,
        pool: &Pool,
        launch: &Launch,
        job: &Job,
        input: &str,
        hash_seed: u32,
        patience: Duration,
    ) -> Result<WarmRun> {
        if self.doubts >= MOST_DOUBTS {
            return Ok(WarmRun::Unusable);
        }
        if input.len() > SMALL_BYTES {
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
        let (runner, socket) = pool.serve(&job.with_hash_seed(hash_seed))?;
        socket.set_read_timeout(Some(interrupt::CHECK_EVERY))?;
        let mut server = Self { socket, hash_seed, cases: 0, runner };
        let is_ready = server.reply(START_TIME)? == WarmRun::Printed(String::new());
        Ok(is_ready.then_some(server))
    }

    fn run(&mut self, job: &Job, input: &str, patience: Duration) -> Result<WarmRun> {
        self.runner.prepare_files(job, input)?;
        if self.socket.write_all(format!("{}\n{input}", input.len()).as_bytes()).is_err() {
            return Ok(WarmRun::Unusable);
        }
        let mut run = self.reply(patience)?;
        if let WarmRun::Printed(_) = run
            && let Some(written) = self.runner.take_written(job)?
        {
            let is_whole = written.len() <= job.output;
            run = if is_whole { WarmRun::Printed(written) } else { WarmRun::Unsure };
        }
        let has_ended = matches!(run, WarmRun::Printed(_) | WarmRun::Crashed);
        Ok(if has_ended && !self.runner.end_warm_run() { WarmRun::Unsure } else { run })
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
            if let Some(run) = parse(&reply).filter(|_| start.elapsed() < patience) {
                return Ok(run);
            }
        }
        Ok(WarmRun::Unsure)
    }
}

/// `None` if more is to come. Output that went past the launcher spoils the reply.
fn parse(reply: &[u8]) -> Option<WarmRun> {
    let end = reply.iter().position(|&byte| byte == b'\n')?;
    let header = String::from_utf8_lossy(&reply[..end]);
    let output = &reply[end + 1..];
    let (letter, length) = header.split_once(' ').unwrap_or_default();
    Some(match (letter, length.parse::<usize>()) {
        ("P", Ok(length)) if output.len() < length => return None,
        ("P", Ok(length)) if output.len() == length => {
            WarmRun::Printed(String::from_utf8_lossy(output).into_owned())
        }
        ("C", Ok(0)) => WarmRun::Crashed,
        ("U", Ok(0)) => WarmRun::Unsure,
        _ => WarmRun::Unusable,
    })
}
