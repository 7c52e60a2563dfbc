//! Running a program under limits.
//!
//! Programs are started by a helper, which is this executable run again. The kernel charges a child
//! with its parent's memory, so the parent must be small. And when the judge ends in any way, even
//! by SIGKILL, the helper sees its socket close and kills what is running.

mod capture;
#[cfg_attr(not(target_os = "linux"), path = "no_confinement.rs")]
mod confinement;
mod dialogue;
mod files;
mod helper;
mod message;
mod pipes;
mod pool;
mod relay;
mod scratch;
#[cfg(target_os = "linux")]
mod start;
#[cfg(target_os = "linux")]
mod supervisor;
mod tree;
mod usage;
mod watch;

use std::collections::HashSet;
use std::io::{BufRead, BufReader, ErrorKind};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use anyhow::{Context, Result, anyhow, bail};
use fs_err::os::unix::fs::FileExt;
use fs_err::{self as fs, File};
use tempfile::TempDir;

use crate::interrupt;
pub use dialogue::{Dialogue, Speaker, Turn};
pub use files::NamedFiles;
pub use helper::serve_if_helper;
use message::Request;
pub use message::{Breach, Ends, Exit, Run, megabytes};
pub(crate) use message::{Job, tells_of_refusal};
pub(crate) use pool::Pool;
pub(crate) use relay::{Ending, converse};

/// In a runner's folder: the file that holds each input, and the folder in which programs work.
const INPUT: &str = "input";
const WORK: &str = "work";
/// A helper that has held a reply this long is too large to start programs.
const LONG_REPLY: usize = 512 << 10;

/// Runs one program at a time. Dropping it ends whatever is running.
pub(crate) struct Runner {
    helper: Child,
    socket: BufReader<UnixStream>,
    /// The helper's standard output. It carries a warm process's cases, or the pipes for a dialogue.
    second_socket: UnixStream,
    /// A file, not a pipe: writing it never waits on the program, and `mmap` works on it.
    input: File,
    is_bloated: bool,
    /// Whether its programs' folder has a link to everything in the current one.
    has_links: bool,
    is_confined: bool,
    /// The id of each access that the helper has been sent.
    sent: HashSet<u64>,
    folder: TempDir,
}

impl Runner {
    /// Makes a folder of its own in `parent`, so that programs' scratch files never collide.
    fn start(parent: &Path, job: &Job) -> Result<Self> {
        let is_confined = job.access.is_some();
        let folder = TempDir::with_prefix_in("job-", parent)?;
        fs::create_dir(folder.path().join(WORK))?;
        let input = File::create(folder.path().join(INPUT))?;
        let (socket, far_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(interrupt::CHECK_EVERY))?;
        let (second_socket, output) = UnixStream::pair()?;
        let helper = Command::new(std::env::current_exe()?)
            .arg0(helper::NAME)
            .arg(folder.path())
            .args(is_confined.then_some(helper::CONFINED))
            .env("TMPDIR", folder.path().join(WORK))
            .stdin(OwnedFd::from(far_end))
            .stdout(OwnedFd::from(output))
            .process_group(0)
            .spawn()
            .context("cannot start the helper process")?;
        Ok(Self {
            helper,
            socket: BufReader::new(socket),
            second_socket,
            input,
            is_bloated: false,
            has_links: false,
            is_confined,
            sent: HashSet::new(),
            folder,
        })
    }

    /// Starts a job that runs until the runner is dropped. The socket is its standard output, from
    /// which it can also read.
    fn serve(parent: &Path, job: &Job) -> Result<(Self, UnixStream)> {
        let mut runner = Self::start(parent, job)?;
        let socket = runner.second_socket.try_clone()?;
        runner.prepare_files(job, "")?;
        runner.send(Job { is_server: true, ..job.clone() })?;
        Ok((runner, socket))
    }

    fn send(&mut self, job: Job) -> Result<()> {
        const ENDED: &str = "the helper process has ended";
        let socket = self.socket.get_ref();
        if let Some(access) = job.access.as_deref().filter(|access| self.sent.insert(access.id)) {
            message::send(socket, &Request::Learn(access.clone())).context(ENDED)?;
        }
        let access = job.access.as_ref().map(|access| access.id);
        message::send(socket, &Request::Run(job, access)).context(ENDED)
    }

    /// Whether a warm run has left its folder within the sandbox's limit, and that is now empty again.
    pub(crate) fn end_warm_run(&self) -> bool {
        let is_full = self.is_confined && scratch::is_full(&self.file(""), 0);
        !is_full && self.clear().is_ok()
    }

    /// Empties the folder in which its programs work, unless that stands in for the current one.
    fn clear(&self) -> Result<()> {
        if self.has_links {
            return Ok(());
        }
        for entry in fs::read_dir(self.file(""))? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    /// A path in the folder where its programs work.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(WORK).join(name)
    }

    /// Writes a file in that folder.
    pub(crate) fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.file(name), text)?)
    }

    /// The start of a file that a program has left in that folder. A missing one is empty.
    pub(crate) fn read(&self, name: &str, most_bytes: usize) -> Result<String> {
        Ok(files::start(&self.file(name), most_bytes)?.unwrap_or_default())
    }

    /// Gives a job its input file, if it has named files.
    pub(crate) fn prepare_files(&mut self, job: &Job, input: &str) -> Result<()> {
        let Some(files) = &job.files else { return Ok(()) };
        if !job.in_own_folder && !self.has_links {
            files::link_current_folder(&self.file(""))?;
            self.has_links = true;
        }
        files.prepare(&self.file(""), input)
    }

    /// What a job wrote to its output file, if it made one. Both of its files are then removed.
    pub(crate) fn take_written(&self, job: &Job) -> Result<Option<String>> {
        let Some(files) = &job.files else { return Ok(None) };
        let written = files::start(&self.file(&files.output), job.output + 1)?;
        files.remove(&self.file(""))?;
        Ok(written)
    }

    pub(crate) fn run(&mut self, job: &Job, input: &str) -> Result<Run> {
        interrupt::check()?;
        self.prepare_files(job, input)?;
        self.input.write_all_at(input.as_bytes(), 0)?;
        self.input.set_len(input.len() as u64)?;
        self.send(job.clone())?;
        let mut run = self.receive()?;
        if let Some(written) = self.take_written(job)? {
            run.overflowed |= written.len() > job.output;
            run.stdout = written;
        }
        Ok(run)
    }

    /// Waits for the end of the job that was sent.
    fn receive(&mut self) -> Result<Run> {
        let mut reply = Vec::new();
        while !reply.ends_with(b"\n") {
            match self.socket.read_until(b'\n', &mut reply) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => interrupt::check()?,
                Ok(0) | Err(_) => bail!("the helper process has ended"),
                Ok(_) => {}
            }
        }
        self.is_bloated |= reply.len() > LONG_REPLY;
        let reply: message::Reply = serde_json::from_slice(&reply)?;
        reply.map_err(|reason| anyhow!(reason))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Either call fails only if the helper has ended already.
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.helper.wait();
    }
}
