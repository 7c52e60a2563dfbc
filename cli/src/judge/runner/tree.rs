//! Everything that descends from the helper: a program, its children, and theirs.
//!
//! Only Linux shows this. Elsewhere the tree looks empty, so the time limit is on the wall clock,
//! memory is judged when the program ends, and only its process group is killed.

use std::io;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, wait};

/// The tree at one moment.
#[derive(Default)]
pub(super) struct Sample {
    processes: Vec<Pid>,
    pub(super) processor: Duration,
    /// Resident, in bytes.
    pub(super) memory: u64,
    /// Whether any thread is running, or waiting for a processor or a disk.
    pub(super) runnable: bool,
}

/// Keeps a process in the tree after its parent has ended.
pub(super) fn adopt_orphans() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    Ok(())
}

pub(super) fn kill_all() {
    // Bounded, in case something cannot be killed. The usual end is having no children at all.
    let mut rounds = 0..2000;
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            let Some(_) = rounds.next() else { return };
            for process in sample().processes {
                // It may have ended since the sample.
                let _ = kill_process(process, Signal::KILL);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn sample() -> Sample {
    Sample::default()
}

/// Processes and threads may end while they are being read. Those are passed over.
#[cfg(target_os = "linux")]
pub(super) fn sample() -> Sample {
    use procfs::process::Process;

    let threads = |process: &Process| process.tasks().into_iter().flatten().flatten();
    let mut sample = Sample::default();
    let helper = Process::myself().and_then(|helper| helper.task_main_thread()?.children());
    let mut unread = helper.unwrap_or_default();
    while let Some(id) = unread.pop() {
        let Ok(process) = Process::new(id as i32) else { continue };
        let Ok(stat) = process.stat() else { continue };
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        sample.processes.extend(Pid::from_raw(stat.pid));
        sample.processor += Duration::from_secs(ticks) / procfs::ticks_per_second() as u32;
        sample.memory += stat.rss * procfs::page_size();
        for thread in threads(&process) {
            sample.runnable =
                sample.runnable || thread.stat().is_ok_and(|stat| "RD".contains(stat.state));
            unread.extend(thread.children().unwrap_or_default());
        }
    }
    sample
}
