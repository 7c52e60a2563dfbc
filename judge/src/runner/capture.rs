//! Reading one of a program's streams in bounded memory.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;

use super::message::Ends;

pub(super) struct Capture {
    /// `None` once it has ended or overflowed.
    pub(super) pipe: Option<File>,
    start: Vec<u8>,
    end: Vec<u8>,
    total: usize,
    /// How much of the start is kept.
    kept: usize,
    /// How much the program may write.
    cap: usize,
}

/// How much of the end is kept.
const END: usize = 4 << 10;

impl Capture {
    pub(super) fn stdout(pipe: Option<impl Into<OwnedFd>>, cap: usize) -> Self {
        Self::new(pipe, cap, cap)
    }

    /// Generous, because a correct program may well leave its debugging output in.
    pub(super) fn stderr(pipe: Option<impl Into<OwnedFd>>, kept: usize) -> Self {
        Self::new(pipe, kept, 64 << 20)
    }

    fn new(pipe: Option<impl Into<OwnedFd>>, kept: usize, cap: usize) -> Self {
        let pipe = pipe.map(|pipe| File::from(pipe.into()));
        Self { pipe, start: Vec::new(), end: Vec::new(), total: 0, kept, cap }
    }

    /// Reads once. It blocks unless the pipe is ready.
    pub(super) fn read(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let mut buffer = [0; 16 << 10];
        let count = pipe.read(&mut buffer)?;
        self.total += count;
        self.start.extend(&buffer[..count.min(self.kept - self.start.len())]);
        self.end.extend(&buffer[count.saturating_sub(END)..count]);
        self.end.drain(..self.end.len().saturating_sub(END));
        if count == 0 || self.overflowed() {
            self.pipe = None;
        }
        Ok(())
    }

    pub(super) fn overflowed(&self) -> bool {
        self.total > self.cap
    }

    pub(super) fn into_ends(self) -> Ends {
        let [start, end] =
            [self.start, self.end].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ends { start, end }
    }
}
