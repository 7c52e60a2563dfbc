//! The helper's life: take a job, run it, reply.

use std::env;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::message::{self, Job, Reply, Run};
use super::{interrupt, tree, watch};

/// The helper's `argv[0]`. Its one argument is the file that holds each input.
pub(super) const NAME: &str = "gridjudge-helper";

/// `posix_spawn` is quicker than `fork`, but reports no less memory than the helper's own. So only
/// inputs of this many bytes are forked for, and for the rest a low reading counts as none.
const LARGE_INPUT: u64 = 32 << 10;
const HELPER_MEMORY: u64 = 8 << 20;
/// Every new thread reserves as much as the stack limit, so that cannot be boundless.
const MOST_STACK: u64 = 1 << 30;

/// Does a helper's whole work, if that is what this process was started as.
pub(crate) fn serve_if_helper() -> Option<Result<()>> {
    let mut arguments = env::args_os();
    arguments.next().filter(|name| name == NAME)?;
    Some(serve(Path::new(&arguments.next()?)))
}

fn serve(input: &Path) -> Result<()> {
    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (child_ended, alarm) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, alarm)?;
    interrupt::listen()?;
    tree::adopt_orphans()?;
    set_soft_limit(Resource::Core, 0)?;

    for line in BufReader::new(&judge).lines().map_while(Result::ok) {
        let job: Job = serde_json::from_str(&line)?;
        let run = run(&job, input, &judge, &child_ended);
        let reply: Reply = run.map_err(|error| format!("{error:#}"));
        if message::send(&judge, &reply).is_err() {
            break;
        }
    }
    Ok(())
}

fn run(job: &Job, input: &Path, judge: &UnixStream, child_ended: &UnixStream) -> Result<Run> {
    let input = File::open(input).context("cannot open the input")?;
    let fork = input.metadata()?.len() >= LARGE_INPUT;
    let mut run = watch::run(spawn(job, input, fork)?, job.limits, judge, child_ended)?;
    if !fork && run.memory < HELPER_MEMORY {
        run.memory = 0;
    }
    Ok(run)
}

fn spawn(job: &Job, input: File, fork: bool) -> Result<Child> {
    let (program, arguments) = job.command.split_first().context("the command is empty")?;
    // With this much stack, deep recursion meets the memory limit first.
    set_soft_limit(Resource::Stack, MOST_STACK.min(2 * job.limits.memory))?;
    let mut command = Command::new(program);
    command.args(arguments).process_group(0);
    command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    if fork {
        // SAFETY: the closure does nothing. Having one is what makes `std` fork.
        unsafe { command.pre_exec(|| Ok(())) };
    }
    command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("cannot find {}; is it installed?", program.display()),
        _ => anyhow!("cannot run {}: {error}", program.display()),
    })
}

/// Children inherit this. It is never set above the hard limit.
fn set_soft_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}
