//! A thread of a confined helper, which decides the system calls that no fixed rule can.
//!
//! A call is let through only on the strength of its registers, which the program cannot change while
//! it waits. A path is in its memory, so a call that has one is made here in its place.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use libc::seccomp_notif;
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, getpgid};
use syscalls::Sysno;

use crate::cpu_time::CpuTime;
use crate::processes;
use crate::sandbox::policy::MOST_TASKS;

const NEW_NAMESPACES: i32 = libc::CLONE_NEWUSER
    | libc::CLONE_NEWNS
    | libc::CLONE_NEWNET
    | libc::CLONE_NEWPID
    | libc::CLONE_NEWIPC
    | libc::CLONE_NEWUTS
    | libc::CLONE_NEWCGROUP;

static STATE: LazyLock<Mutex<State>> = LazyLock::new(Mutex::default);

/// What the supervisor knows of the run in progress.
#[derive(Default)]
pub(super) struct State {
    /// Once this is false the tree can only shrink, so it can be killed whole.
    pub(super) may_start_tasks: bool,
    pub(super) has_started_tasks: bool,
    pub(super) has_too_many_tasks: bool,
    /// How many tasks may start before all must be counted again.
    room: u64,
    /// The first is the scratch folder.
    writable: Vec<PathBuf>,
    /// Where the time of each process that exits is noted, unless the run is not timed.
    cpu_time: Option<Arc<Mutex<CpuTime>>>,
    /// The greatest peak among those processes, in bytes.
    pub(super) peak_memory: u64,
}

enum Decision {
    Continue,
    /// The call was made for the program.
    Done,
    /// It returns a descriptor of this file.
    Opened(File),
}

pub(super) fn state() -> MutexGuard<'static, State> {
    STATE.lock().expect("the supervisor does not panic")
}

pub(super) fn begin_run(writable: Vec<PathBuf>, cpu_time: Option<Arc<Mutex<CpuTime>>>) {
    let room = MOST_TASKS - 1;
    *state() = State { may_start_tasks: true, room, writable, cpu_time, ..State::default() };
}

pub(super) fn serve(listener: &OwnedFd) {
    /// The caller and this thread then take turns on one processor. Linux has it since 6.6.
    const SYNC_WAKE_UP: u64 = 1;
    let listener = listener.as_raw_fd();
    // SAFETY: the argument is a number.
    unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP) };
    loop {
        // SAFETY: all zeros is a valid `seccomp_notif`, and is what the kernel demands.
        let mut call: seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: this request fills in a `seccomp_notif`.
        if unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) } != 0 {
            // A signal came, or the caller has been killed.
            continue;
        }
        let mut reply = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        match decide(&call) {
            Ok(Decision::Continue) => reply.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Ok(Decision::Done) => {}
            Ok(Decision::Opened(file)) => match hand_over(listener, &call, &file) {
                Ok(descriptor) => reply.val = descriptor.into(),
                Err(_) => reply.error = -libc::EMFILE,
            },
            Err(error) => reply.error = -error.raw_os_error().unwrap_or(libc::EPERM),
        }
        // SAFETY: this request reads a `seccomp_notif_resp`. It fails only if the caller has gone.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut reply) };
    }
}

fn decide(call: &seccomp_notif) -> io::Result<Decision> {
    let caller = call.pid;
    if caller == std::process::id() {
        return Ok(Decision::Continue);
    }
    let [first, second, third, ..] = call.data.args;
    match Sysno::new(call.data.nr as usize).map_or("", |call| call.name()) {
        "clone" if first as i32 & NEW_NAMESPACES != 0 => Err(refusal()),
        "clone" | "fork" | "vfork" => start_task(),
        "exit" | "exit_group" => Ok(note_exit(caller)),
        // The C library's `tmpfile` asks for `/tmp`, whatever `TMPDIR` says.
        "open" | "openat" => tempfile::tempfile_in(&state().writable[0]).map(Decision::Opened),
        "kill" | "tkill" | "tgkill" | "rt_sigqueueinfo" | "rt_tgsigqueueinfo" => {
            signal(caller, first as i32)
        }
        "fchmod" => change_mode(&opened(caller, first as i32), second),
        "chmod" => {
            change_mode(&opened(caller, libc::AT_FDCWD).join(path_at(caller, first)?), second)
        }
        "fchmodat" => {
            change_mode(&opened(caller, first as i32).join(path_at(caller, second)?), third)
        }
        _ => Err(refusal()),
    }
}

/// Puts a file among the caller's descriptors, and returns its number there.
fn hand_over(listener: RawFd, call: &seccomp_notif, file: &File) -> io::Result<i32> {
    let srcfd = file.as_raw_fd().cast_unsigned();
    let request =
        libc::seccomp_notif_addfd { id: call.id, flags: 0, srcfd, newfd: 0, newfd_flags: 0 };
    // SAFETY: this request reads a `seccomp_notif_addfd`.
    match unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_ADDFD, &raw const request) } {
        ..0 => Err(io::Error::last_os_error()),
        descriptor => Ok(descriptor),
    }
}

/// This is the last moment at which its time and its own peak can be read.
fn note_exit(caller: u32) -> Decision {
    let mut state = state();
    if let Some(cpu_time) = state.cpu_time.clone()
        && let Some((process, peak)) = processes::process_and_peak(caller)
        && let Some(time) = processes::processor_time(process)
    {
        state.peak_memory = state.peak_memory.max(peak);
        cpu_time.lock().expect("counting does not panic").note_exit(process, time);
    }
    Decision::Continue
}

fn start_task() -> io::Result<Decision> {
    let mut state = state();
    if state.may_start_tasks && state.room == 0 {
        state.room = MOST_TASKS.saturating_sub(processes::tasks());
        if state.room == 0 {
            state.has_too_many_tasks = true;
            state.may_start_tasks = false;
            processes::kill_descendants();
        }
    }
    if !state.may_start_tasks {
        return Err(io::Error::from_raw_os_error(libc::EAGAIN));
    }
    state.room -= 1;
    state.has_started_tasks = true;
    Ok(Decision::Continue)
}

/// A group goes by its leader. Only a process of the program's can join a group that one of them leads.
fn signal(caller: u32, target: i32) -> io::Result<Decision> {
    let process = match target {
        0 => getpgid(Pid::from_raw(caller as i32))?.as_raw_pid(),
        _ => target.saturating_abs(),
    };
    match processes::is_descendant(process) {
        Some(true) => Ok(Decision::Continue),
        Some(false) => Err(refusal()),
        None => Err(io::Error::from_raw_os_error(libc::ESRCH)),
    }
}

/// The file is opened once, so it cannot be swapped between the check and the change.
fn change_mode(path: &Path, mode: u64) -> io::Result<Decision> {
    let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let link = format!("/proc/self/fd/{}", file.as_raw_fd());
    let real = fs::read_link(&link)?;
    let is_inside = |folder: &PathBuf| real.starts_with(folder) && real != *folder;
    if !state().writable.iter().any(is_inside) {
        return Err(refusal());
    }
    fs::set_permissions(link, Permissions::from_mode(mode as u32 & 0o777))?;
    Ok(Decision::Done)
}

/// A link to what the caller has open under this number.
fn opened(caller: u32, descriptor: i32) -> PathBuf {
    match descriptor {
        libc::AT_FDCWD => format!("/proc/{caller}/cwd").into(),
        _ => format!("/proc/{caller}/fd/{descriptor}").into(),
    }
}

fn path_at(caller: u32, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(format!("/proc/{caller}/mem"))?.read_at(&mut bytes, address)?;
    let text = CStr::from_bytes_until_nul(&bytes[..length]).map_err(|_| refusal())?;
    Ok(OsStr::from_bytes(text.to_bytes()).into())
}

fn refusal() -> io::Error {
    io::Error::from_raw_os_error(libc::EPERM)
}
