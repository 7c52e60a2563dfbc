//! One run: passing on its output, enforcing its limits, and leaving nothing of it alive.

use std::io::{self, BufWriter, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::capture::Capture;
use super::confinement::Confinement;
use crate::cpu_time::CpuTime;
use crate::job::Limits;
use crate::meter::Meter;
use crate::protocol::Streams;
use crate::run::{Breach, Ends, Exit, Run};
use crate::sample::{State, TICK};
use crate::{interrupt, processes};

/// A server is mostly idle, and the judge times its cases.
const SERVER_TICK: Duration = Duration::from_millis(100);
const HEAD_START: Timespec = Timespec { tv_sec: 0, tv_nsec: 3_000_000 };

/// What a helper keeps from one run to the next.
pub(super) struct Channels {
    /// During a run, it is readable only when the judge has gone.
    pub(super) judge: BufWriter<UnixStream>,
    /// Readable after a SIGCHLD.
    pub(super) child_ended: UnixStream,
    /// Set by SIGCONT. The time for which the helper was stopped is not the program's.
    pub(super) was_stopped: Arc<AtomicBool>,
    /// For what a program writes.
    pub(super) buffer: Vec<u8>,
}

/// A program that has been started, and not yet reaped.
pub(super) struct Child {
    pub(super) pid: Pid,
    pub(super) streams: Streams,
    pub(super) captures: [Capture; 2],
    /// In a dialogue, it closes when the judge wants the program stopped.
    pub(super) stop: Option<OwnedFd>,
    pub(super) cpu_time: Arc<Mutex<CpuTime>>,
}

/// What the kernel says of a process that has ended, and of the children that it waited for.
struct Ended {
    exit: Exit,
    processor: Duration,
    memory: u64,
}

struct Watch<'a> {
    child: Child,
    limits: Limits,
    channels: &'a mut Channels,
    confinement: Option<&'a Confinement>,
    last_look: Instant,
    /// Since that look, waiting for the judge to take output.
    blocked: Duration,
    meter: Meter,
    /// It stands for the program's time where there are no samples.
    wall_clock: Duration,
    memory: u64,
    breach: Option<Breach>,
}

/// Returns the run, and the kernel's figure for its peak, which may be the helper's own.
pub(super) fn run(
    child: Child,
    limits: Limits,
    channels: &mut Channels,
    confinement: Option<&Confinement>,
) -> Result<(Run, u64)> {
    let pid = child.pid;
    let mut watch = Watch {
        child,
        limits,
        channels,
        confinement,
        last_look: Instant::now(),
        blocked: Duration::ZERO,
        meter: Meter::default(),
        wall_clock: Duration::ZERO,
        memory: 0,
        breach: None,
    };
    let watched = watch.until_over();
    watch.lap();

    if let Some(confinement) = confinement {
        confinement.refuse_new_tasks();
    }
    // The program is not yet reaped, so its number is still its own. It may have left its group,
    // and there may be nothing left to kill. In the sandbox, each signal costs two context switches.
    if confinement.is_none_or(Confinement::has_started_tasks) || !has_ended(pid).unwrap_or(false) {
        let _ = (kill_process_group(pid, Signal::KILL), kill_process(pid, Signal::KILL));
    }
    let mut ended = reap(pid.as_raw_pid(), 0)?.expect("the call waits");
    reap_orphans(&mut ended);
    let breach = confinement.and_then(Confinement::breach).or(watch.breach);
    watched?;
    while watch.child.captures.iter().any(|one| one.pipe.is_some()) && watch.wait(Duration::ZERO)? {
    }

    let run = Run {
        exit: if breach.is_some() { Exit::KILLED } else { ended.exit },
        breach,
        time: watch.time(ended.processor),
        memory: watch.memory.max(confinement.map_or(0, Confinement::peak_memory)),
        overflowed: watch.overflowed(),
        stderr: Ends { end: watch.child.captures[1].end(), ..Ends::default() },
        ..Run::default()
    };
    Ok((run, ended.memory))
}

impl Watch<'_> {
    /// Returns when the program has ended or broken a limit.
    fn until_over(&mut self) -> Result<()> {
        let tick = if self.child.streams == Streams::Server { SERVER_TICK } else { TICK };
        // Most runs end within this, and their output fits in the pipe. Not being woken for it
        // saves two context switches a case.
        let child_ended = &self.channels.child_ended;
        retry_on_intr(|| poll(&mut [PollFd::new(child_ended, PollFlags::IN)], Some(&HEAD_START)))?;
        loop {
            self.wait(tick.saturating_sub(self.last_look.elapsed()))?;
            if self.overflowed() || has_ended(self.child.pid)? {
                return Ok(());
            }
            if self.last_look.elapsed() < tick {
                continue;
            }
            interrupt::check()?;
            self.look();
            if self.child.stop.as_ref().is_some_and(is_closed)
                || self.time(Duration::ZERO) > self.limits.time
                || self.memory > self.limits.memory
                || self.breach.is_some()
            {
                return Ok(());
            }
        }
    }

    fn look(&mut self) {
        let interval = self.lap();
        self.breach = self.confinement.and_then(Confinement::breach);
        if !processes::are_visible() {
            return;
        }
        let sample =
            processes::sample(std::process::id(), Some(self.child.pid), self.limits.memory);
        self.cpu_time().add(&sample, processes::exists);
        self.memory = self.memory.max(sample.memory);
        if !self.is_in_dialogue() {
            let is_blocked = sample.state == State::OnStream
                && self.child.captures.iter().any(Capture::may_be_full);
            let state = if is_blocked { State::Running } else { sample.state };
            self.meter.add(state, sample.processor(), interval);
        }
    }

    /// The time since the last look, without what was the judge's own.
    fn lap(&mut self) -> Duration {
        let now = Instant::now();
        let was_stopped = self.channels.was_stopped.swap(false, Relaxed);
        let elapsed = if was_stopped { Duration::ZERO } else { now - self.last_look };
        let interval = elapsed.saturating_sub(std::mem::take(&mut self.blocked));
        self.last_look = now;
        self.wall_clock += interval;
        interval
    }

    /// `reaped` is the kernel's total once everything has ended, and zero before that.
    fn time(&self, reaped: Duration) -> Duration {
        let processor = self.cpu_time().total(reaped);
        if !processes::are_visible() && !self.is_in_dialogue() {
            return processor.max(self.wall_clock);
        }
        let wall_clock = processor + self.meter.off_processor;
        if wall_clock > self.limits.wall_clock() {
            wall_clock
        } else {
            processor + self.meter.asleep
        }
    }

    fn is_in_dialogue(&self) -> bool {
        matches!(self.child.streams, Streams::Dialogue(_))
    }

    fn cpu_time(&self) -> MutexGuard<'_, CpuTime> {
        self.child.cpu_time.lock().expect("counting does not panic")
    }

    /// Waits for output or a signal. Returns whether any output was read.
    fn wait(&mut self, timeout: Duration) -> Result<bool> {
        let Channels { judge, child_ended, buffer, .. } = self.channels;
        let pipes = self.child.captures.iter().filter_map(|one| one.pipe.as_ref()).map(AsFd::as_fd);
        let sources = [judge.get_ref().as_fd(), child_ended.as_fd()].into_iter().chain(pipes);
        let mut sources: Vec<_> =
            sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        let timeout = Timespec::try_from(timeout)?;
        retry_on_intr(|| poll(&mut sources, Some(&timeout)))?;
        let ready: Vec<bool> = sources.iter().map(|source| !source.revents().is_empty()).collect();

        ensure!(!ready[0], "the judge has gone");
        if ready[1] {
            let _signals = child_ended.read(&mut [0; 64])?;
        }
        let start = Instant::now();
        let open = self.child.captures.iter_mut().filter(|one| one.pipe.is_some());
        for (capture, _) in open.zip(&ready[2..]).filter(|&(_, &ready)| ready) {
            capture.pass_on(buffer, &mut *judge)?;
        }
        self.blocked += start.elapsed();
        Ok(ready[2..].contains(&true))
    }

    fn overflowed(&self) -> bool {
        self.child.captures.iter().any(Capture::overflowed)
    }
}

/// macOS also reports a program that is only stopped.
fn has_ended(pid: Pid) -> io::Result<bool> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(pid), peek)?.is_some_and(|status| !status.stopped()))
}

fn is_closed(pipe: &OwnedFd) -> bool {
    poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
}

/// Kills whatever the program has left, and adds what that used.
fn reap_orphans(total: &mut Ended) {
    // Bounded, in case something cannot be killed. The usual end is having no children at all.
    let mut rounds = 0..2000;
    while let Ok(orphan) = reap(-1, libc::WNOHANG) {
        if let Some(orphan) = orphan {
            total.processor += orphan.processor;
            total.memory = total.memory.max(orphan.memory);
        } else if rounds.next().is_some() {
            processes::kill_descendants();
            std::thread::sleep(Duration::from_millis(1));
        } else {
            return;
        }
    }
}

fn reap(id: i32, options: i32) -> io::Result<Option<Ended>> {
    const MEMORY_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1 << 10 };
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live values of the right types.
        match unsafe { libc::wait4(id, &raw mut status, options, &raw mut usage) } {
            0 => return Ok(None),
            1.. => break,
            _ if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            _ => return Err(io::Error::last_os_error()),
        }
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok(Some(Ended {
        exit: Exit(status),
        processor: time(usage.ru_utime) + time(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * MEMORY_UNIT,
    }))
}
