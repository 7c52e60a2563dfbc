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
use super::{INPUT, WORK, tree, watch};
use crate::interrupt;

/// The helper's `argv[0]`. Its one argument is its own folder.
pub(super) const NAME: &str = "gridjudge-helper";

/// `posix_spawn` is quicker than `fork`, but reports no less memory than the helper's own. So only
/// inputs of this many bytes are forked for, and for the rest a low reading counts as none.
const LARGE_INPUT: u64 = 32 << 10;
const HELPER_MEMORY: u64 = 8 << 20;
/// A program that writes its output file without end is stopped here.
const MOST_FILE_BYTES: u64 = 256 << 20;
/// Every pipe holds this much with no reader.
const PIPE_BYTES: u64 = 4 << 10;

/// Does a helper's whole work, if that is what this process was started as. `main` should then
/// return the result.
pub fn serve_if_helper() -> Option<Result<()>> {
    let mut arguments = env::args_os();
    arguments.next().filter(|name| name == NAME)?;
    Some(serve(Path::new(&arguments.next()?)))
}

fn serve(folder: &Path) -> Result<()> {
    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (child_ended, alarm) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, alarm)?;
    interrupt::listen()?;
    tree::adopt_orphans()?;
    set_soft_limit(Resource::Core, 0)?;

    for line in BufReader::new(&judge).lines().map_while(Result::ok) {
        let job: Job = serde_json::from_str(&line)?;
        let run = run(&job, folder, &judge, &child_ended);
        let reply: Reply = run.map_err(|error| format!("{error:#}"));
        // The judge sees a warm process end when its socket closes, and we hold that too.
        if job.is_server || message::send(&judge, &reply).is_err() {
            break;
        }
    }
    Ok(())
}

fn run(job: &Job, folder: &Path, judge: &UnixStream, child_ended: &UnixStream) -> Result<Run> {
    let mut file = File::open(folder.join(INPUT)).context("cannot open the input")?;
    let length = file.metadata()?.len();
    let (input, pipe): (Stdio, _) = if job.watches_input && length <= PIPE_BYTES {
        let (reader, mut writer) = io::pipe()?;
        io::copy(&mut file, &mut writer)?;
        (reader.try_clone()?.into(), Some(reader))
    } else {
        (file.into(), None)
    };
    let fork = length >= LARGE_INPUT;
    let mut run = watch::run(spawn(job, folder, input, fork)?, job, judge, child_ended)?;
    if let Some(mut pipe) = pipe {
        run.ignored_input = io::copy(&mut pipe, &mut io::sink())? == length;
    }
    if !fork && run.memory < HELPER_MEMORY {
        run.memory = 0;
    }
    Ok(run)
}

fn spawn(job: &Job, folder: &Path, input: Stdio, fork: bool) -> Result<Child> {
    let (program, arguments) = job.command.split_first().context("the command is empty")?;
    set_soft_limit(Resource::Stack, job.stack)?;
    let file_bytes =
        if job.files.is_some() { MOST_FILE_BYTES.max(job.output as u64 + 1) } else { u64::MAX };
    set_soft_limit(Resource::Fsize, file_bytes)?;
    let mut command = Command::new(program);
    command.args(arguments).envs(job.environment.iter().cloned()).process_group(0);
    let output = if job.is_server { Stdio::inherit() } else { Stdio::piped() };
    command.stdin(input).stdout(output).stderr(Stdio::piped());
    if job.in_own_folder || job.files.is_some() {
        command.current_dir(folder.join(WORK));
    }
    if fork {
        // SAFETY: the closure does nothing. Having one is what makes `std` fork.
        unsafe { command.pre_exec(|| Ok(())) };
    }
    command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound if arguments.is_empty() && program.as_encoded_bytes().contains(&b' ') => anyhow!(
            "cannot find '{}'; a command quoted as one string is taken for a program's name, so leave out the quotes",
            program.display()
        ),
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
