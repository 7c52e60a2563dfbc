//! Everything that descends from the helper: a program, its children, and theirs.
//!
//! Only Linux shows this. Elsewhere there are no samples, so the time limit is on the wall clock,
//! memory is judged when the program ends, and only its process group is killed. Setting
//! `GRIDJUDGE_NO_PROC` takes away the samples on Linux too.

use std::io;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, wait};

/// The tree at one moment.
#[derive(Default)]
pub(super) struct Sample {
    pub(super) processor: Duration,
    /// Resident, in bytes. A page that several of its processes share counts once.
    pub(super) memory: u64,
    /// Whether any thread is running, or waiting for a processor or a disk.
    pub(super) runnable: bool,
}

/// What a helper's program is doing, as the judge sees it.
#[derive(Default)]
pub(super) struct Activity {
    pub(super) processor: Duration,
    /// It is also true of a program that has not yet started, or is being reaped.
    pub(super) is_runnable: bool,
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
            kill_descendants();
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

pub(super) fn kill_descendants() {
    for process in descendants(None).into_iter().filter_map(Pid::from_raw) {
        // It may have ended since it was listed.
        let _ = kill_process(process, Signal::KILL);
    }
}

#[cfg(not(target_os = "linux"))]
fn descendants(_program: Option<Pid>) -> Vec<i32> {
    Vec::new()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn sample(_program: Pid) -> Option<Sample> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(super) fn activity(_helper: u32) -> Activity {
    Activity::default()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn is_waiting_on_stream(_helper: u32) -> bool {
    true
}

#[cfg(target_os = "linux")]
use linux::descendants;
#[cfg(target_os = "linux")]
pub(super) use linux::{
    activity, deleted_bytes, is_descendant, is_waiting_on_stream, sample, tasks,
};

/// Processes and threads may end while they are being read. Those are passed over.
#[cfg(target_os = "linux")]
mod linux {
    use std::collections::HashMap;
    use std::fs;
    use std::os::unix::fs::MetadataExt;

    use procfs::process::{Process, Stat, Task};
    use syscalls::Sysno;

    use super::{Activity, Duration, Pid, Sample};

    /// While several processes total less than this, only the largest of them counts.
    const SMALL_TOTAL: u64 = 48 << 20;
    /// So it is while the others total less than this, as the driver of a compiler does.
    const SMALL_REST: u64 = 8 << 20;

    fn threads(process: &Process) -> impl Iterator<Item = Task> {
        process.tasks().into_iter().flatten().flatten()
    }

    /// Some kernels list no children, so the program itself is added by its number.
    pub(super) fn descendants(program: Option<Pid>) -> Vec<i32> {
        descendants_of(std::process::id(), program)
    }

    fn descendants_of(helper: u32, program: Option<Pid>) -> Vec<i32> {
        let children = |id| {
            let process = Process::new(id).ok();
            let children = process.iter().flat_map(threads).flat_map(|thread| thread.children());
            children.flatten().map(|child| child as i32).collect::<Vec<_>>()
        };
        let mut found = children(helper as i32);
        found.extend(program.map(Pid::as_raw_pid).filter(|id| !found.contains(id)));
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            found.extend(children(id));
            next += 1;
        }
        found
    }

    /// Of a process or a thread. `None` if there is no such one.
    pub(in crate::runner) fn is_descendant(mut id: i32) -> Option<bool> {
        while id > 1 {
            id = Process::new(id).and_then(|process| process.stat()).ok()?.ppid;
            if id == std::process::id() as i32 {
                return Some(true);
            }
        }
        Some(false)
    }

    /// How many processes and threads there are.
    pub(in crate::runner) fn tasks() -> u64 {
        let stats = descendants(None).into_iter().flat_map(|id| Process::new(id)?.stat());
        stats.map(|stat| stat.num_threads.unsigned_abs()).sum()
    }

    /// The length of the files that are open, and no longer have a name.
    pub(in crate::runner) fn deleted_bytes() -> u64 {
        let lists =
            descendants(None).into_iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/fd")));
        let files = lists.flatten().flatten().flat_map(|link| fs::metadata(link.path()));
        let deleted = files.filter(|file| file.is_file() && file.nlink() == 0);
        let lengths: HashMap<u64, u64> = deleted.map(|file| (file.ino(), file.len())).collect();
        lengths.values().sum()
    }

    pub(in crate::runner) fn sample(program: Pid) -> Option<Sample> {
        if std::env::var_os("GRIDJUDGE_NO_PROC").is_some() {
            return None;
        }
        let processes: Vec<Process> =
            descendants(Some(program)).into_iter().flat_map(Process::new).collect();
        let mut sample = Sample::default();
        let mut largest = 0;
        for (process, stat) in
            processes.iter().flat_map(|process| process.stat().map(|stat| (process, stat)))
        {
            sample.processor += processor(&stat);
            sample.memory += stat.rss * procfs::page_size();
            largest = largest.max(stat.rss * procfs::page_size());
            sample.runnable = sample.runnable || is_runnable(process);
        }
        if processes.len() > 1 {
            // Shares grow as other processes end, so one reading may count a page twice.
            let shared = || processes.iter().filter_map(proportional_size).sum::<u64>();
            // Reading them is slow, and it matters only for a total that is large.
            sample.memory = if sample.memory < SMALL_TOTAL.max(largest + SMALL_REST) {
                largest
            } else {
                shared().min(shared()).max(largest)
            };
        }
        (!processes.is_empty()).then_some(sample)
    }

    pub(in crate::runner) fn activity(helper: u32) -> Activity {
        let processes = processes_of(helper);
        let stats: Vec<Stat> = processes.iter().flat_map(Process::stat).collect();
        let is_alive = stats.iter().any(|stat| stat.state != 'Z');
        Activity {
            processor: stats.iter().map(processor).sum(),
            is_runnable: !is_alive || processes.iter().any(is_runnable),
        }
    }

    /// Whether nothing of a helper's program can run, and some thread of it waits for a pipe. A timed
    /// sleep is no such wait.
    pub(in crate::runner) fn is_waiting_on_stream(helper: u32) -> bool {
        let waits = |thread: Task| {
            // Where the system hides the call, any sleep counts.
            let Ok(text) =
                fs::read_to_string(format!("/proc/{}/task/{}/syscall", thread.pid, thread.tid))
            else {
                return thread.stat().is_ok_and(|stat| stat.state == 'S');
            };
            let words: Vec<&str> = text.split(' ').collect();
            match words[0].parse().ok().and_then(Sysno::new).map_or("", |call| call.name()) {
                "read" | "readv" | "write" | "writev" | "epoll_wait" | "epoll_pwait"
                | "epoll_pwait2" => true,
                // With nothing to watch, these are a way to sleep.
                "select" | "pselect6" | "poll" | "ppoll" => words.get(1) != Some(&"0x0"),
                _ => false,
            }
        };
        let processes = processes_of(helper);
        processes.iter().flat_map(threads).any(waits) && !processes.iter().any(is_runnable)
    }

    fn processes_of(helper: u32) -> Vec<Process> {
        descendants_of(helper, None).into_iter().flat_map(Process::new).collect()
    }

    fn processor(stat: &Stat) -> Duration {
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        Duration::from_secs(ticks) / procfs::ticks_per_second() as u32
    }

    fn is_runnable(process: &Process) -> bool {
        threads(process).flat_map(|thread| thread.stat()).any(|stat| "RD".contains(stat.state))
    }

    /// Each page divided among the processes that have it.
    fn proportional_size(process: &Process) -> Option<u64> {
        match process.smaps_rollup() {
            Ok(rollup) => rollup.memory_map_rollup.0.first()?.extension.map.get("Pss").copied(),
            Err(_) => Some(process.stat().ok()?.rss * procfs::page_size()),
        }
    }
}
