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

use super::message::{self, Job, Reply};
use super::{interrupt, tree, watch};

/// The helper's `argv[0]`. Its one argument is the file that holds each input.
pub(super) const NAME: &str = "gridjudge-helper";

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
        let run = spawn(&job, input)
            .and_then(|child| watch::run(child, job.limits, &judge, &child_ended));
        let reply: Reply = run.map_err(|error| format!("{error:#}"));
        if message::send(&judge, &reply).is_err() {
            break;
        }
    }
    Ok(())
}

fn spawn(job: &Job, input: &Path) -> Result<Child> {
    let (program, arguments) = job.command.split_first().context("the command is empty")?;
    // With this much stack, deep recursion meets the memory limit first.
    set_soft_limit(Resource::Stack, 2 * job.limits.memory)?;
    let mut command = Command::new(program);
    command.args(arguments).process_group(0);
    command.stdin(File::open(input).context("cannot open the input")?);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    if env::var_os("FORK").is_some() {
        unsafe {
            command.pre_exec(|| Ok(()));
        }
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
