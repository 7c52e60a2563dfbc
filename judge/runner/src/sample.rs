//! A program and all its processes, at one moment.

use std::time::Duration;

/// How often time and memory are looked at. Most runs end before the first look.
pub(crate) const TICK: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(crate) struct Sample {
    pub(crate) state: State,
    /// Resident, in bytes. A page that several of its processes share counts once.
    pub(crate) memory: u64,
    pub(crate) processes: Vec<ProcessTime>,
}

/// What a program is doing. Its state is the last in this list that any of its threads is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux shows a state"))]
pub(crate) enum State {
    Asleep,
    /// Asleep until a pipe can be read or written.
    OnStream,
    /// Waiting for a disk, the judge or an interactor. Only the wall clock counts that.
    Delayed,
    /// On a processor, or waiting for one.
    #[default]
    Running,
}

/// The processor time of one process.
#[derive(Clone, Copy, Default)]
pub(crate) struct ProcessTime {
    pub(crate) id: i32,
    pub(crate) own: Duration,
    /// Of the children that it has waited for.
    pub(crate) children: Duration,
    /// For a running child of the program, the share of a processor that it has been getting.
    pub(crate) share: f64,
}

impl Sample {
    /// What the kernel has on its books for these processes.
    pub(crate) fn processor(&self) -> Duration {
        self.processes.iter().map(|process| process.own + process.children).sum()
    }
}
