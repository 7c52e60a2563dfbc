//! The helper's life: take a job, run it, reply.

use std::env;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::{SIGCHLD, SIGCONT};

use super::capture::Capture;
use super::confinement::Confinement;
use super::watch::{self, Channels, Child};
use crate::affinity::OneProcessor;
use crate::job::{Job, Workplace};
use crate::pipes::Pipes;
use crate::protocol::{self, CONFINED, HELPER_NAME, INPUT, Reply, Request, SCRATCH, Streams};
use crate::run::Run;
use crate::{interrupt, processes};

/// An unconfined program is started by the slower `fork` if its memory limit is under this, or its
/// input has at least so many bytes. It then does not inherit the helper's peak.
const SMALL_LIMIT_BYTES: u64 = 16 << 20;
const LARGE_INPUT_BYTES: u64 = 32 << 10;
/// The kernel's two counts of the helper's own memory may differ by this much.
const COUNTING_ERROR_BYTES: u64 = 512 << 10;
/// A program that writes its output file without end is stopped here.
const MOST_FILE_BYTES: u64 = 256 << 20;
/// Every pipe holds this much with no reader.
const PIPE_BYTES: u64 = 4 << 10;

/// Does a helper's whole work, if that is what this process was started as. `main` should then
/// return the result.
pub fn serve_if_helper() -> Option<Result<()>> {
    let mut arguments = env::args_os();
    arguments.next().filter(|name| name == HELPER_NAME)?;
    let folder = PathBuf::from(arguments.next()?);
    let is_confined = arguments.next().is_some_and(|word| word == CONFINED);
    Some(Helper::start(folder).and_then(|mut helper| {
        helper.confinement = is_confined.then(|| Confinement::start(&helper.folder)).transpose()?;
        helper.serve()
    }))
}

struct Helper {
    folder: PathBuf,
    channels: Channels,
    confinement: Option<Confinement>,
    /// The kernel charges a program with this, so only a greater peak is the program's own.
    own_peak: u64,
}

/// A program's standard input and output.
struct Wiring {
    input: OwnedFd,
    /// Without one, the output is captured.
    output: Option<OwnedFd>,
    stop: Option<OwnedFd>,
    /// Whether it is started by `fork`.
    forks: bool,
}

impl Helper {
    fn start(folder: PathBuf) -> Result<Self> {
        let judge = BufWriter::new(UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?));
        let (child_ended, alarm) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, alarm)?;
        let was_stopped = Arc::default();
        signal_hook::flag::register(SIGCONT, Arc::clone(&was_stopped))?;
        interrupt::listen()?;
        processes::adopt_orphans()?;
        set_soft_limit(Resource::Core, Some(0))?;
        let channels = Channels { judge, child_ended, was_stopped, buffer: vec![0; 64 << 10] };
        Ok(Self { confinement: None, folder, channels, own_peak: 0 })
    }

    fn serve(mut self) -> Result<()> {
        let requests = BufReader::new(self.channels.judge.get_ref().try_clone()?);
        for line in requests.lines().map_while(Result::ok) {
            match serde_json::from_str(&line)? {
                Request::Learn(access) => self.confinement()?.learn(access),
                Request::Run(job, streams, access) => {
                    let run = self.run(&job, streams, access).map_err(|error| format!("{error:#}"));
                    let judge = &mut self.channels.judge;
                    // The judge sees a server end when its socket closes, and we hold that too.
                    if streams == Streams::Server
                        || protocol::send(&mut *judge, &Reply::Ended(run)).is_err()
                        || judge.flush().is_err()
                    {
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

    fn run(&mut self, job: &Job, streams: Streams, access: Option<u64>) -> Result<Run> {
        let mut file = File::open(self.folder.join(INPUT)).context("cannot open the input")?;
        let length = file.metadata()?.len();
        let mut watched_pipe = None;
        let mut inherited = None;
        let (input, output, stop) = match streams {
            Streams::Dialogue(processor) => {
                inherited = processor.and_then(OneProcessor::at);
                let Pipes { input, output, stop } = Pipes::receive(io::stdout())?;
                (input, Some(output), Some(stop))
            }
            Streams::Server => {
                (file.into(), Some(io::stdout().as_fd().try_clone_to_owned()?), None)
            }
            Streams::Captured if job.watches_input && length <= PIPE_BYTES => {
                let (reader, mut writer) = io::pipe()?;
                io::copy(&mut file, &mut writer)?;
                (watched_pipe.insert(reader).try_clone()?.into(), None, None)
            }
            Streams::Captured => (file.into(), None, None),
        };
        // The sandbox reads a program's own peak as it exits.
        let forks = access.is_none()
            && (length >= LARGE_INPUT_BYTES || job.limits.memory < SMALL_LIMIT_BYTES);

        let child = self.spawn(job, streams, access, Wiring { input, output, stop, forks })?;
        drop(inherited);
        let (mut run, peak) =
            watch::run(child, job.limits, &mut self.channels, self.confinement.as_ref())?;
        if peak > self.own_peak {
            self.own_peak = processes::own_peak_memory() + COUNTING_ERROR_BYTES;
        }
        if forks || peak > self.own_peak {
            run.memory = run.memory.max(peak);
        }
        if let Some(mut pipe) = watched_pipe {
            run.ignored_input = io::copy(&mut pipe, &mut io::sink())? == length;
        }
        Ok(run)
    }

    fn spawn(
        &mut self,
        job: &Job,
        streams: Streams,
        access: Option<u64>,
        wiring: Wiring,
    ) -> Result<Child> {
        let Wiring { input, output, stop, forks } = wiring;
        let (program, arguments) = job.command.split_first().context("the command is empty")?;
        set_soft_limit(Resource::Stack, Some(job.stack))?;
        let file_bytes = job.files.as_ref().map(|_| MOST_FILE_BYTES.max(job.output as u64 + 1));
        set_soft_limit(Resource::Fsize, file_bytes)?;
        let mut command = Command::new(program);
        command.args(arguments).envs(job.environment.iter().cloned());
        match &job.workplace {
            Workplace::Current if job.files.is_none() => &mut command,
            Workplace::Current | Workplace::Scratch => {
                command.current_dir(self.folder.join(SCRATCH))
            }
            Workplace::Folder(folder) => command.current_dir(folder),
        };

        let (stdout, output) = match output {
            Some(output) => (None, output),
            None => io::pipe().map(|(reader, writer)| (Some(reader), writer.into()))?,
        };
        let (stderr, errors) = io::pipe()?;
        let cpu_time = Arc::default();
        let started = match access {
            Some(id) => {
                let timed = (streams != Streams::Server).then(|| Arc::clone(&cpu_time));
                let ends = [input.as_fd(), output.as_fd(), errors.as_fd()];
                self.confinement()?.spawn(id, &mut command, ends, timed)
            }
            None => {
                if forks {
                    // SAFETY: the closure does nothing. Having one is what makes `std` fork.
                    unsafe { command.pre_exec(|| Ok(())) };
                }
                let command = command.stdin(input).stdout(output).stderr(errors).process_group(0);
                command.spawn().map(|child| Pid::from_child(&child))
            }
        };
        let pid = started.map_err(|error| match error.kind() {
            ErrorKind::NotFound if arguments.is_empty() && program.as_encoded_bytes().contains(&b' ') => anyhow!(
                "cannot find '{}'; a command quoted as one string is taken for a program's name, so leave out the quotes",
                program.display()
            ),
            ErrorKind::NotFound => anyhow!("cannot find {}; is it installed?", program.display()),
            _ => anyhow!("cannot run {}: {error}", program.display()),
        })?;
        let captures =
            [Capture::stdout(stdout, job.output), Capture::stderr(stderr, job.stderr_kept)];
        Ok(Child { pid, streams, captures, stop, cpu_time })
    }
}

/// Children inherit this. It is never set above the hard limit. `None` is no limit, which each system
/// spells in its own way: macOS refuses `u64::MAX`.
fn set_soft_limit(resource: Resource, wanted: Option<u64>) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = wanted.into_iter().chain(maximum).min();
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}
