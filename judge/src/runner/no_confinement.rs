//! What stands for `confinement.rs` where the system cannot confine. It has no value.

use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use rustix::process::Pid;

use super::message::Breach;
use crate::sandbox::Access;

pub(super) enum Confinement {}

impl Confinement {
    pub(super) fn start(_: &Path) -> Result<Self> {
        bail!("only Linux can confine a program")
    }

    pub(super) fn learn(&mut self, _: Access) {
        match *self {}
    }

    pub(super) fn spawn(
        &mut self,
        _: u64,
        _: &mut Command,
        _: [BorrowedFd<'_>; 3],
        _: bool,
    ) -> io::Result<Pid> {
        match *self {}
    }

    pub(super) fn breach(&self, _: bool) -> Option<Breach> {
        match *self {}
    }

    pub(super) fn refuse_new_tasks(&self) {
        match *self {}
    }
}
