//! One run: reading its output, enforcing its limits, and leaving nothing of it alive.

use std::io::Read;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};
use wait4::Wait4;

use super::capture::Capture;
use super::message::{Exit, Job, Run};
use super::tree;
use super::usage::{Meter, TICK};
use crate::interrupt;

/// A warm process is mostly idle, and the judge times its cases.
const SERVER_TICK: Duration = Duration::from_millis(100);
const HEAD_START: Timespec = Timespec { tv_sec: 0, tv_nsec: 3_000_000 };

struct Watch<'a> {
    streams: [Capture; 2],
    /// Readable only when the judge has gone.
    judge: &'a UnixStream,
    /// Readable after a SIGCHLD.
    child_ended: &'a UnixStream,
    usage: Meter,
}

pub(super) fn run(
    mut child: Child,
    job: &Job,
    judge: &UnixStream,
    child_ended: &UnixStream,
) -> Result<Run> {
    let pid = Pid::from_child(&child);
    let start = Instant::now();
    let streams = [
        Capture::stdout(child.stdout.take(), job.output),
        Capture::stderr(child.stderr.take(), job.stderr_kept),
    ];
    let mut watch = Watch { streams, judge, child_ended, usage: Meter::default() };
    let watched = watch.until_over(pid, job, start);
    let wall = start.elapsed();

    // The program is not yet reaped, so its number is still its own. It may have left its group,
    // and there may be nothing left to kill.
    let _ = (kill_process_group(pid, Signal::KILL), kill_process(pid, Signal::KILL));
    let ended = child.wait4()?;
    tree::kill_all();
    watched?;
    while watch.streams.iter().any(|stream| stream.pipe.is_some()) && watch.wait(Duration::ZERO)? {}

    let overflowed = watch.overflowed();
    let Watch { streams: [stdout, stderr], usage, .. } = watch;
    Ok(Run {
        exit: Exit(ended.status.into_raw()),
        time: usage.time(ended.rusage.utime + ended.rusage.stime, wall),
        memory: usage.memory.max(ended.rusage.maxrss),
        overflowed,
        stdout: stdout.into_ends().start,
        stderr: stderr.into_ends(),
        ..Run::default()
    })
}

impl Watch<'_> {
    /// Returns when the program has ended or broken a limit.
    fn until_over(&mut self, pid: Pid, job: &Job, start: Instant) -> Result<()> {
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
                self.usage.add(tree::sample(pid), sampled.elapsed());
                if self.usage.time(Duration::ZERO, start.elapsed()) > limits.time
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
