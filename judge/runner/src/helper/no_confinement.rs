//! What stands for `confinement.rs` where the system cannot confine. It has no value.

use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use rustix::process::Pid;

use crate::cpu_time::CpuTime;
use crate::run::Breach;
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
        _: Option<Arc<Mutex<CpuTime>>>,
    ) -> io::Result<Pid> {
        match *self {}
    }

    pub(super) fn breach(&self) -> Option<Breach> {
        match *self {}
    }

    pub(super) fn peak_memory(&self) -> u64 {
        match *self {}
    }

    pub(super) fn has_started_tasks(&self) -> bool {
        match *self {}
    }

    pub(super) fn refuse_new_tasks(&self) {
        match *self {}
    }
}
