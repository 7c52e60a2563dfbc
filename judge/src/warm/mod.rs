//! Screening many small cases with one start of an interpreter.
//!
//! The warm process is an ordinary job, so it is cleaned up like any other. Its standard output is
//! a socket. A request is an input's length on a line, then its bytes. A reply is a letter, a space
//! and the output's length on a line, then the output. The letter is `P` for printed, `C` for
//! crashed or `U` for unsure. An empty reply comes first, to say that the process is ready.

use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::build::Program;
use crate::runner::{INTERRUPT_CHECK, Job, Runner};
use crate::{Language, Limits, interrupt};

pub(crate) const PYTHON_LAUNCHER: &str = include_str!("launch.py");
pub(crate) const PYTHON_DRAWS: &str = include_str!("draws.py");
pub(crate) const NODE_LAUNCHER: &str = include_str!("warm.cjs");
pub(crate) const JAVA_LAUNCHER: &str = include_str!("Warm.java");

/// A longer input is always timed in a fresh process.
pub(crate) const SMALL_BYTES: usize = 48 << 10;
const START_TIME: Duration = Duration::from_secs(30);
/// Each doubt costs a new warm process, so after this many in a row fresh ones are quicker.
const MOST_DOUBTS: u32 = 5;

/// How a warm run went. It is evidence, and never a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Screened {
    /// It ended well, and far within the limits.
    Printed(String),
    Crashed,
    /// It came near a limit, or did something that a warm process cannot vouch for.
    Unsure,
    /// The program cannot be run warm.
    Unusable,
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
    runner: Runner,
}

impl Warm {
    pub(crate) fn screen(
        &mut self,
        program: &Program,
        input: &str,
        hash_seed: u32,
        patience: Duration,
    ) -> Result<Screened> {
        let Some(command) = program.warm.as_ref().filter(|_| self.doubts < MOST_DOUBTS) else {
            return Ok(Screened::Unusable);
        };
        if input.len() > SMALL_BYTES {
            return Ok(Screened::Unsure);
        }
        // Only CPython orders its sets by the seed, and it takes that as it starts.
        let is_seeded = program.language == Some(Language::Python);
        self.server.take_if(|server| is_seeded && server.hash_seed != hash_seed);
        let server = match &mut self.server {
            Some(server) => server,
            None => {
                // An interpreter may compile on several threads, and keeps what it has compiled.
                let memory = program.job.limits.memory + (256 << 20);
                let limits = Limits { time: Duration::MAX, memory };
                let job = Job { command: command.clone(), limits, ..program.job.clone() };
                let (runner, socket) = program.pool.serve(&job.with_hash_seed(hash_seed))?;
                socket.set_read_timeout(Some(INTERRUPT_CHECK))?;
                let mut server = Server { socket, hash_seed, runner };
                if server.reply(START_TIME)? != Screened::Printed(String::new()) {
                    self.doubts = MOST_DOUBTS;
                    return Ok(Screened::Unusable);
                }
                self.server.insert(server)
            }
        };

        server.runner.prepare_files(&program.job, input)?;
        let mut screened =
            match server.socket.write_all(format!("{}\n{input}", input.len()).as_bytes()) {
                Ok(()) => server.reply(patience)?,
                Err(_) => Screened::Unusable,
            };
        if let Screened::Printed(_) = screened
            && let Some(written) = server.runner.take_written(&program.job)?
        {
            let is_whole = written.len() <= program.job.output;
            screened = if is_whole { Screened::Printed(written) } else { Screened::Unsure };
        }
        if matches!(screened, Screened::Unsure | Screened::Unusable) {
            (self.server, self.doubts) = (None, self.doubts + 1);
        } else {
            self.doubts = 0;
        }
        Ok(screened)
    }
}

impl Server {
    fn reply(&mut self, patience: Duration) -> Result<Screened> {
        let (start, mut reply, mut buffer) = (Instant::now(), Vec::new(), [0; 16 << 10]);
        while start.elapsed() < patience {
            interrupt::check()?;
            match self.socket.read(&mut buffer) {
                Ok(count @ 1..) => reply.extend(&buffer[..count]),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Ok(0) | Err(_) => return Ok(Screened::Unusable),
            }
            if let Some(screened) = parse(&reply).filter(|_| start.elapsed() < patience) {
                return Ok(screened);
            }
        }
        Ok(Screened::Unsure)
    }
}

/// `None` if more is to come. Output that went past the launcher spoils the reply.
fn parse(reply: &[u8]) -> Option<Screened> {
    let end = reply.iter().position(|&byte| byte == b'\n')?;
    let (header, output) = (String::from_utf8_lossy(&reply[..end]), &reply[end + 1..]);
    let (letter, length) = header.split_once(' ').unwrap_or_default();
    Some(match (letter, length.parse::<usize>()) {
        ("P", Ok(length)) if output.len() < length => return None,
        ("P", Ok(length)) if output.len() == length => {
            Screened::Printed(String::from_utf8_lossy(output).into_owned())
        }
        ("C", Ok(0)) => Screened::Crashed,
        ("U", Ok(0)) => Screened::Unsure,
        _ => Screened::Unusable,
    })
}
