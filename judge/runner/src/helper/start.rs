//! Starting a confined program.
//!
//! Landlock must bind the new process before it runs the program. `std` allows such a step only after
//! a full `fork`, which is slow and holds the allocator's locks while it waits for the supervisor.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io::{self, PipeWriter, Read, Write};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::ptr;

use landlock::RulesetCreated;
use rustix::process::{Pid, WaitOptions, chdir, setpgid, waitpid};

use crate::sandbox::files;

const STACK_BYTES: usize = 64 << 10;

/// All that the new process needs. It may allocate nothing itself.
struct Plan<'a> {
    arguments: &'a [*const c_char],
    environment: &'a [*const c_char],
    folder: Option<CString>,
    streams: [BorrowedFd<'a>; 3],
    ruleset: &'a RulesetCreated,
    /// It closes when the program starts, and otherwise gets the error's number.
    errors: &'a PipeWriter,
}

/// Starts a command in a process group of its own. Its environment has only what the command sets.
pub(super) fn confined(
    command: &Command,
    streams: [BorrowedFd<'_>; 3],
    ruleset: &RulesetCreated,
) -> io::Result<Pid> {
    let text = |word: &OsStr| CString::new(word.as_bytes());
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let arguments: Vec<CString> = words.map(text).collect::<Result<_, _>>()?;
    let settings =
        command.get_envs().filter_map(|(name, value)| Some([name, value?].join("=".as_ref())));
    let environment: Vec<CString> =
        settings.map(|setting| text(&setting)).collect::<Result<_, _>>()?;
    let (mut report, errors) = io::pipe()?;
    let plan = Plan {
        arguments: &pointers(&arguments),
        environment: &pointers(&environment),
        folder: command.get_current_dir().map(|folder| text(folder.as_ref())).transpose()?,
        streams,
        ruleset,
        errors: &errors,
    };

    // The C library copies the arguments to the stack if the program turns out to be a script.
    let mut stack = Vec::<u128>::with_capacity(STACK_BYTES / size_of::<u128>() + arguments.len());
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: with `CLONE_VFORK` this thread waits until the new process has started the program or
    // ended, so the plan and the aligned stack outlive their use.
    let id = unsafe { libc::clone(run, top.cast(), flags, (&raw const plan).cast_mut().cast()) };
    let pid = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;

    drop(errors);
    let mut number = [0; size_of::<i32>()];
    if report.read_exact(&mut number).is_err() {
        return Ok(pid);
    }
    waitpid(Some(pid), WaitOptions::empty())?;
    Err(io::Error::from_raw_os_error(i32::from_ne_bytes(number)))
}

fn pointers(texts: &[CString]) -> Vec<*const c_char> {
    texts.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect()
}

/// The whole life of the new process, up to the program.
extern "C" fn run(plan: *mut c_void) -> c_int {
    // SAFETY: `confined` passes a live plan.
    let plan = unsafe { &*plan.cast::<Plan<'_>>() };
    let Err(error) = execute(plan);
    let mut errors = plan.errors;
    // There is nobody else to tell if this fails.
    let _ = errors.write(&error.raw_os_error().unwrap_or(libc::EINVAL).to_ne_bytes());
    127
}

fn execute(plan: &Plan<'_>) -> io::Result<std::convert::Infallible> {
    setpgid(None, None)?;
    if let Some(folder) = &plan.folder {
        chdir(folder.as_c_str())?;
    }
    for (number, stream) in (0..).zip(plan.streams) {
        // SAFETY: this process has its own table of descriptors, and nothing in it uses the old one.
        if unsafe { libc::dup2(stream.as_raw_fd(), number) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    files::restrict(plan.ruleset)?;
    // SAFETY: Rust ignores SIGPIPE, and a program expects the default. Both lists end in null.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        libc::execvpe(plan.arguments[0], plan.arguments.as_ptr(), plan.environment.as_ptr());
    }
    Err(io::Error::last_os_error())
}
