//! Handing a helper the pipes for one side of a dialogue.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Mutex;

use anyhow::{Context, Result};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

/// macOS makes a pipe and marks it close-on-exec in two steps. A helper that started between them
/// would keep the pipe open for ever. So this is held for either.
pub(crate) static MAKING_DESCRIPTORS: Mutex<()> = Mutex::new(());

const SPACE: usize = rustix::cmsg_space!(ScmRights(3));

/// The helper's ends.
pub(crate) struct Pipes {
    pub(crate) input: OwnedFd,
    pub(crate) output: OwnedFd,
    /// The judge closes its end of this to have the program stopped.
    pub(crate) stop: OwnedFd,
}

impl Pipes {
    pub(crate) fn send(self, socket: impl AsFd) -> io::Result<()> {
        let ends = [self.input.as_fd(), self.output.as_fd(), self.stop.as_fd()];
        let mut space = [MaybeUninit::uninit(); SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&ends));
        retry_on_intr(|| {
            sendmsg(&socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())
        })?;
        Ok(())
    }

    pub(crate) fn receive(socket: impl AsFd) -> Result<Self> {
        let mut space = [MaybeUninit::uninit(); SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        retry_on_intr(|| {
            recvmsg(&socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty())
        })?;
        let mut ends = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(received) = message {
                ends.extend(received);
            }
        }
        for end in &ends {
            fcntl_setfd(end, FdFlags::CLOEXEC)?;
        }
        let [input, output, stop] = ends.try_into().ok().context("the judge sent no pipes")?;
        Ok(Self { input, output, stop })
    }
}
