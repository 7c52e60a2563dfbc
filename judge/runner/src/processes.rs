//! Everything that descends from a helper, as Linux's `/proc` shows it: a program, its children, and
//! theirs. Processes and threads may end while they are being read, and those are passed over.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::sync::LazyLock;
use std::time::Duration;

use procfs::process::{Process, Task};
use rustix::process::{Pid, Signal, getpid, kill_process, set_child_subreaper};
use syscalls::Sysno;

use crate::sample::{ProcessTime, Sample, State};
use crate::sandbox::policy::SUPERVISED;

/// While several processes total less than this and less than the limit, only the largest counts.
const SMALL_TOTAL_BYTES: u64 = 48 << 20;
/// So it is while the others total less than this, as the driver of a compiler does.
const SMALL_REST_BYTES: u64 = 8 << 20;

/// Setting `GRIDJUDGE_NO_PROC` makes Linux measure as other systems must.
pub(crate) fn are_visible() -> bool {
    static ARE_VISIBLE: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("GRIDJUDGE_NO_PROC").is_none() && Process::myself().is_ok()
    });
    *ARE_VISIBLE
}

/// Keeps a process among the descendants after its parent has ended.
pub(crate) fn adopt_orphans() -> io::Result<()> {
    Ok(set_child_subreaper(Some(getpid()))?)
}

pub(crate) fn kill_descendants() {
    for process in own_descendants().into_iter().filter_map(Pid::from_raw) {
        // It may have ended since it was listed.
        let _ = kill_process(process, Signal::KILL);
    }
}

/// Of a process or a thread. `None` if there is no such one.
pub(crate) fn is_descendant(mut id: i32) -> Option<bool> {
    while id > 1 {
        id = Process::new(id).and_then(|process| process.stat()).ok()?.ppid;
        if id == std::process::id() as i32 {
            return Some(true);
        }
    }
    Some(false)
}

/// How many processes and threads there are.
pub(crate) fn tasks() -> u64 {
    let stats = own_descendants().into_iter().flat_map(|id| Process::new(id)?.stat());
    stats.map(|stat| stat.num_threads.unsigned_abs()).sum()
}

/// The length of the files that are open, and no longer have a name.
pub(crate) fn deleted_bytes() -> u64 {
    let lists = own_descendants().into_iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/fd")));
    let files = lists.flatten().flatten().flat_map(|link| fs::metadata(link.path()));
    let deleted = files.filter(|file| file.is_file() && file.nlink() == 0);
    let lengths: HashMap<u64, u64> = deleted.map(|file| (file.ino(), file.len())).collect();
    lengths.values().sum()
}

pub(crate) fn exists(id: i32) -> bool {
    processor_time(id).is_some()
}

/// Of all the threads of a process, to the nanosecond.
pub(crate) fn processor_time(id: i32) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: each call fills in one live value of the right type.
    let is_read = unsafe {
        libc::clock_getcpuclockid(id, &raw mut clock) == 0
            && libc::clock_gettime(clock, &raw mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// The process that a thread belongs to, and its peak resident size since it started its program.
/// This is read at every exit, where `procfs` would take several times as long.
pub(crate) fn process_and_peak(thread: u32) -> Option<(i32, u64)> {
    let mut bytes = [0; 4 << 10];
    let length = File::open(format!("/proc/{thread}/status")).ok()?.read(&mut bytes).ok()?;
    let text = String::from_utf8_lossy(&bytes[..length]);
    let field = |name| text.split_once(name)?.1.split_whitespace().next()?.parse::<u64>().ok();
    Some((field("\nTgid:")? as i32, field("\nVmHWM:")? << 10))
}

/// The kernel gives a new program this as its first peak.
pub(crate) fn own_peak_memory() -> u64 {
    process_and_peak(std::process::id()).map_or(0, |(_, peak)| peak)
}

/// Some kernels list no children, so the program itself can be named too.
pub(crate) fn sample(helper: u32, program: Option<Pid>, memory_limit: u64) -> Sample {
    let processes: Vec<Process> =
        descendants(helper, program).into_iter().flat_map(Process::new).collect();
    let mut sample = Sample::default();
    let mut states = Vec::new();
    let mut largest = 0;
    for (index, process) in processes.iter().enumerate() {
        let Ok(stat) = process.stat() else { continue };
        let state = threads(process).filter_map(|thread| state_of(&thread)).max();
        let is_running_child = index > 0 && state == Some(State::Running);
        let ticks = (stat.cutime + stat.cstime) as u64;
        sample.processes.push(ProcessTime {
            id: process.pid,
            own: processor_time(process.pid).unwrap_or_default(),
            children: Duration::from_secs(ticks) / procfs::ticks_per_second() as u32,
            share: if is_running_child { share_of_processor(process) } else { 0.0 },
        });
        sample.memory += stat.rss * procfs::page_size();
        largest = largest.max(stat.rss * procfs::page_size());
        states.extend(state);
    }
    // A program that has not yet started, or is being reaped, has no thread.
    sample.state = states.into_iter().max().unwrap_or(State::Running);

    // Reading shares is slow, and it matters only for a total that is large.
    if sample.memory < SMALL_TOTAL_BYTES.min(memory_limit).max(largest + SMALL_REST_BYTES) {
        sample.memory = largest;
    } else {
        // Shares grow as other processes end, so one reading may count a page twice.
        let shared = || processes.iter().filter_map(proportional_size).sum::<u64>();
        sample.memory = shared().min(shared()).max(largest);
    }
    sample
}

fn own_descendants() -> Vec<i32> {
    descendants(std::process::id(), None)
}

fn descendants(helper: u32, program: Option<Pid>) -> Vec<i32> {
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

fn threads(process: &Process) -> impl Iterator<Item = Task> {
    process.tasks().into_iter().flatten().flatten()
}

/// `None` for a thread that has ended.
fn state_of(thread: &Task) -> Option<State> {
    let letter = thread.stat().ok()?.state;
    match letter {
        'R' => return Some(State::Running),
        'Z' | 'X' => return None,
        _ => {}
    }
    let path = format!("/proc/{}/task/{}/syscall", thread.pid, thread.tid);
    let Ok(text) = fs::read_to_string(path) else {
        // The system hides the call.
        return Some(if letter == 'D' { State::Delayed } else { State::OnStream });
    };
    let words: Vec<&str> = text.split_whitespace().collect();
    let call = words.first()?.parse().ok().and_then(Sysno::new).map_or("", |call| call.name());
    Some(match (letter, call) {
        _ if words[0] == "running" => State::Running,
        // The parent in a `vfork` looks as if it waited for a disk.
        ('D', "vfork" | "clone" | "clone3") => State::Asleep,
        ('D', _) => State::Delayed,
        ('S', _) if SUPERVISED.split_whitespace().any(|name| name == call) => State::Delayed,
        (
            'S',
            "read" | "readv" | "write" | "writev" | "epoll_wait" | "epoll_pwait" | "epoll_pwait2",
        ) => State::OnStream,
        // With nothing to watch, these are a way to sleep.
        ('S', "select" | "pselect6" | "poll" | "ppoll") if words.get(1) != Some(&"0x0") => {
            State::OnStream
        }
        _ => State::Asleep,
    })
}

fn share_of_processor(process: &Process) -> f64 {
    let Ok(times) = process.schedstat() else { return 0.0 };
    times.sum_exec_runtime as f64 / (times.sum_exec_runtime + times.run_delay).max(1) as f64
}

/// Each page divided among the processes that have it.
fn proportional_size(process: &Process) -> Option<u64> {
    match process.smaps_rollup() {
        Ok(rollup) => rollup.memory_map_rollup.0.first()?.extension.map.get("Pss").copied(),
        Err(_) => Some(process.stat().ok()?.rss * procfs::page_size()),
    }
}
