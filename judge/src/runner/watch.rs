//! One run: reading its output, enforcing its limits, and leaving nothing of it alive.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::capture::Capture;
use super::confinement::Confinement;
use super::message::{Breach, Exit, Job, Run};
use super::tree;
use super::usage::{Meter, TICK};
use crate::interrupt;

/// A warm process is mostly idle, and the judge times its cases.
const SERVER_TICK: Duration = Duration::from_millis(100);
const HEAD_START: Timespec = Timespec { tv_sec: 0, tv_nsec: 3_000_000 };

/// A program that has been started, and not yet reaped.
pub(super) struct Child {
    pub(super) pid: Pid,
    pub(super) stdout: Option<PipeReader>,
    pub(super) stderr: PipeReader,
    /// In a dialogue, it closes when the judge wants the program stopped.
    pub(super) stop: Option<OwnedFd>,
}

/// What the kernel says of a program that has ended.
struct Ended {
    exit: Exit,
    processor: Duration,
    memory: u64,
}

struct Watch<'a> {
    streams: [Capture; 2],
    /// Readable only when the judge has gone.
    judge: &'a UnixStream,
    /// Readable after a SIGCHLD.
    child_ended: &'a UnixStream,
    usage: Meter,
    confinement: Option<&'a Confinement>,
    breach: Option<Breach>,
}

pub(super) fn run(
    child: Child,
    job: &Job,
    judge: &UnixStream,
    child_ended: &UnixStream,
    confinement: Option<&Confinement>,
) -> Result<Run> {
    let pid = child.pid;
    let start = Instant::now();
    let streams = [
        Capture::stdout(child.stdout, job.output),
        Capture::stderr(Some(child.stderr), job.stderr_kept),
    ];
    let mut watch =
        Watch { streams, judge, child_ended, usage: Meter::default(), confinement, breach: None };
    let watched = watch.until_over(pid, child.stop, job, start);
    let wall = start.elapsed();

    if let Some(confinement) = confinement {
        confinement.refuse_new_tasks();
    }
    // The program is not yet reaped, so its number is still its own. It may have left its group,
    // and there may be nothing left to kill.
    let _ = (kill_process_group(pid, Signal::KILL), kill_process(pid, Signal::KILL));
    let ended = reap(pid)?;
    tree::kill_all();
    let breach = confinement.and_then(|confinement| confinement.breach(false)).or(watch.breach);
    watched?;
    while watch.streams.iter().any(|stream| stream.pipe.is_some()) && watch.wait(Duration::ZERO)? {}

    let overflowed = watch.overflowed();
    let Watch { streams: [stdout, stderr], usage, .. } = watch;
    Ok(Run {
        exit: if breach.is_some() { Exit::KILLED } else { ended.exit },
        breach,
        time: usage.time(ended.processor, wall),
        memory: usage.memory.max(ended.memory),
        overflowed,
        stdout: stdout.into_ends().start,
        stderr: stderr.into_ends(),
        ..Run::default()
    })
}

fn is_closed(pipe: &OwnedFd) -> bool {
    poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
}

fn reap(pid: Pid) -> io::Result<Ended> {
    const MEMORY_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1 << 10 };
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right types.
    while unsafe { libc::wait4(pid.as_raw_pid(), &raw mut status, 0, &raw mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok(Ended {
        exit: Exit(status),
        processor: time(usage.ru_utime) + time(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * MEMORY_UNIT,
    })
}

impl Watch<'_> {
    /// Returns when the program has ended or broken a limit.
    fn until_over(
        &mut self,
        pid: Pid,
        stop: Option<OwnedFd>,
        job: &Job,
        start: Instant,
    ) -> Result<()> {
        let limits = job.limits;
        let tick = if job.is_server { SERVER_TICK } else { TICK };
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let mut sampled = Instant::now();
        // Most runs end within this, and their output fits in the pipe. Not being woken for it
        // saves two context switches a case.
        retry_on_intr(|| {
            poll(&mut [PollFd::new(self.child_ended, PollFlags::IN)], Some(&HEAD_START))
        })?;
        loop {
            self.wait(tick.saturating_sub(sampled.elapsed()))?;
            if self.overflowed() || waitid(WaitId::Pid(pid), peek)?.is_some() {
                return Ok(());
            }
            if sampled.elapsed() >= tick {
                interrupt::check()?;
                if stop.as_ref().is_some_and(is_closed) {
                    return Ok(());
                }
                let mut sample = tree::sample(pid);
                // A wait for the other side is not its time, and only the judge can see both.
                if let Some(sample) = sample.as_mut().filter(|_| job.is_in_dialogue) {
                    sample.runnable = true;
                }
                self.usage.add(sample, sampled.elapsed());
                self.breach = self.confinement.and_then(|confinement| confinement.breach(true));
                if self.usage.time(Duration::ZERO, start.elapsed()) > limits.time
                    || self.breach.is_some()
                    || self.usage.memory > limits.memory
                {
                    return Ok(());
                }
                sampled = Instant::now();
            }
        }
    }

    /// Waits for output or a signal. Returns whether any output was read.
    fn wait(&mut self, timeout: Duration) -> Result<bool> {
        let pipes = self.streams.iter().filter_map(|stream| stream.pipe.as_ref()).map(AsFd::as_fd);
        let sources = [self.judge.as_fd(), self.child_ended.as_fd()].into_iter().chain(pipes);
        let mut sources: Vec<_> =
            sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        let timeout = Timespec::try_from(timeout)?;
        retry_on_intr(|| poll(&mut sources, Some(&timeout)))?;
        let ready: Vec<bool> = sources.iter().map(|source| !source.revents().is_empty()).collect();

        ensure!(!ready[0], "the judge has gone");
        if ready[1] {
            let _signals = self.child_ended.read(&mut [0; 64])?;
        }
        let open = self.streams.iter_mut().filter(|stream| stream.pipe.is_some());
        for (stream, _) in open.zip(&ready[2..]).filter(|&(_, &ready)| ready) {
            stream.read()?;
        }
        Ok(ready[2..].contains(&true))
    }

    fn overflowed(&self) -> bool {
        self.streams.iter().any(Capture::overflowed)
    }
}
