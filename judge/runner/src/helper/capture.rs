//! Passing one of a program's streams on to the judge.

use std::io::{self, PipeReader, Read, Write};

use crate::protocol::{self, Reply, Stream};

/// Generous, because a correct program may well leave its debugging output in.
const MOST_STDERR_BYTES: usize = 64 << 20;
/// How much of the end is kept.
const END_BYTES: usize = 4 << 10;
/// A pipe that holds less than this is not full.
const FULL_BYTES: u64 = 4 << 10;

pub(super) struct Capture {
    stream: Stream,
    /// `None` once it has ended or overflowed.
    pub(super) pipe: Option<PipeReader>,
    end: Vec<u8>,
    total: usize,
    /// How much of the start is passed on.
    kept: usize,
    /// How much the program may write.
    cap: usize,
}

impl Capture {
    pub(super) fn stdout(pipe: Option<PipeReader>, cap: usize) -> Self {
        Self { stream: Stream::Stdout, pipe, end: Vec::new(), total: 0, kept: cap, cap }
    }

    pub(super) fn stderr(pipe: PipeReader, kept: usize) -> Self {
        Self { stream: Stream::Stderr, kept, ..Self::stdout(Some(pipe), MOST_STDERR_BYTES) }
    }

    /// Reads once. It blocks unless the pipe is ready.
    pub(super) fn pass_on(&mut self, buffer: &mut [u8], mut judge: impl Write) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let count = pipe.read(buffer)?;
        let wanted = count.min(self.kept.saturating_sub(self.total));
        if wanted > 0 {
            protocol::send(&mut judge, &Reply::Output(self.stream, wanted))?;
            judge.write_all(&buffer[..wanted])?;
        }
        self.total += count;
        self.end.extend(&buffer[count.saturating_sub(END_BYTES)..count]);
        self.end.drain(..self.end.len().saturating_sub(END_BYTES));
        if count == 0 || self.overflowed() {
            self.pipe = None;
        }
        Ok(())
    }

    /// Whether the program may be waiting for the pipe to be read.
    pub(super) fn may_be_full(&self) -> bool {
        let unread = self.pipe.as_ref().and_then(|pipe| rustix::io::ioctl_fionread(pipe).ok());
        unread >= Some(FULL_BYTES)
    }

    pub(super) fn overflowed(&self) -> bool {
        self.total > self.cap
    }

    pub(super) fn end(&self) -> String {
        String::from_utf8_lossy(&self.end).into_owned()
    }
}
