//! The helper's life: take a job, run it, reply.

use std::env;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use super::confinement::Confinement;
use super::message::{self, Job, Reply, Request, Run};
use super::pipes::Pipes;
use super::watch::Child;
use super::{INPUT, WORK, tree, watch};
use crate::interrupt;

/// The helper's `argv[0]`. Its first argument is its own folder.
pub(super) const NAME: &str = "gridjudge-helper";
/// Its second, if all its programs are confined.
pub(super) const CONFINED: &str = "confined";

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
    let folder = PathBuf::from(arguments.next()?);
    let is_confined = arguments.next().is_some_and(|word| word == CONFINED);
    Some(Helper::start(folder, is_confined).and_then(Helper::serve))
}

struct Helper {
    folder: PathBuf,
    judge: UnixStream,
    /// Readable after a SIGCHLD.
    child_ended: UnixStream,
    confinement: Option<Confinement>,
}

impl Helper {
    fn start(folder: PathBuf, is_confined: bool) -> Result<Self> {
        let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        let (child_ended, alarm) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, alarm)?;
        interrupt::listen()?;
        tree::adopt_orphans()?;
        set_soft_limit(Resource::Core, 0)?;
        let confinement = is_confined.then(|| Confinement::start(&folder)).transpose()?;
        Ok(Self { folder, judge, child_ended, confinement })
    }

    fn serve(mut self) -> Result<()> {
        for line in BufReader::new(self.judge.try_clone()?).lines().map_while(Result::ok) {
            match serde_json::from_str(&line)? {
                Request::Learn(access) => self.confinement()?.learn(access),
                Request::Run(job, access) => {
                    let reply: Reply = self.run(&job, access).map_err(|error| format!("{error:#}"));
                    // The judge sees a warm process end when its socket closes, and we hold that too.
                    if job.is_server || message::send(&self.judge, &reply).is_err() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn confinement(&mut self) -> Result<&mut Confinement> {
        self.confinement.as_mut().context("this helper cannot confine a program")
    }

    fn run(&mut self, job: &Job, access: Option<u64>) -> Result<Run> {
        if job.is_in_dialogue {
            let Pipes { input, output, stop } = Pipes::receive(io::stdout())?;
            let child = self.spawn(job, access, input, Some(output), true)?;
            return self.watch(Child { stop: Some(stop), ..child }, job);
        }
        let mut file = File::open(self.folder.join(INPUT)).context("cannot open the input")?;
        let length = file.metadata()?.len();
        let (input, pipe): (OwnedFd, _) = if job.watches_input && length <= PIPE_BYTES {
            let (reader, mut writer) = io::pipe()?;
            io::copy(&mut file, &mut writer)?;
            (reader.try_clone()?.into(), Some(reader))
        } else {
            (file.into(), None)
        };
        let fork = length >= LARGE_INPUT;
        let output =
            job.is_server.then(|| io::stdout().as_fd().try_clone_to_owned()).transpose()?;
        let child = self.spawn(job, access, input, output, fork)?;
        let mut run = self.watch(child, job)?;
        if let Some(mut pipe) = pipe {
            run.ignored_input = io::copy(&mut pipe, &mut io::sink())? == length;
        }
        if !fork && run.memory < HELPER_MEMORY {
            run.memory = 0;
        }
        Ok(run)
    }

    fn watch(&self, child: Child, job: &Job) -> Result<Run> {
        watch::run(child, job, &self.judge, &self.child_ended, self.confinement.as_ref())
    }

    /// Without an `output`, that is captured.
    fn spawn(
        &mut self,
        job: &Job,
        access: Option<u64>,
        input: OwnedFd,
        output: Option<OwnedFd>,
        fork: bool,
    ) -> Result<Child> {
        let (program, arguments) = job.command.split_first().context("the command is empty")?;
        set_soft_limit(Resource::Stack, job.stack)?;
        let file_bytes =
            if job.files.is_some() { MOST_FILE_BYTES.max(job.output as u64 + 1) } else { u64::MAX };
        set_soft_limit(Resource::Fsize, file_bytes)?;
        let mut command = Command::new(program);
        command.args(arguments).envs(job.environment.iter().cloned());
        if job.in_own_folder || job.files.is_some() {
            command.current_dir(self.folder.join(WORK));
        }

        let (stdout, output) = match output {
            Some(output) => (None, output),
            None => io::pipe().map(|(reader, writer)| (Some(reader), writer.into()))?,
        };
        let (stderr, errors) = io::pipe()?;
        let started = match access {
            Some(id) => {
                let streams = [input.as_fd(), output.as_fd(), errors.as_fd()];
                self.confinement()?.spawn(id, &mut command, streams, fork)
            }
            None => spawn_unconfined(command.stdin(input).stdout(output).stderr(errors), fork),
        };
        let pid = started.map_err(|error| match error.kind() {
            ErrorKind::NotFound if arguments.is_empty() && program.as_encoded_bytes().contains(&b' ') => anyhow!(
                "cannot find '{}'; a command quoted as one string is taken for a program's name, so leave out the quotes",
                program.display()
            ),
            ErrorKind::NotFound => anyhow!("cannot find {}; is it installed?", program.display()),
            _ => anyhow!("cannot run {}: {error}", program.display()),
        })?;
        Ok(Child { pid, stdout, stderr, stop: None })
    }
}

fn spawn_unconfined(command: &mut Command, fork: bool) -> io::Result<Pid> {
    if fork {
        // SAFETY: the closure does nothing. Having one is what makes `std` fork.
        unsafe { command.pre_exec(|| Ok(())) };
    }
    Ok(Pid::from_child(&command.process_group(0).spawn()?))
}

/// Children inherit this. It is never set above the hard limit.
fn set_soft_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}
