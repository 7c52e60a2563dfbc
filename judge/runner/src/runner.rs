//! The judge's side of one helper.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileExt, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{env, mem};

use anyhow::{Context, Result, anyhow, ensure};
use fs_err::{self as fs, File};
use tempfile::TempDir;

use crate::job::{Job, Workplace};
use crate::pipes::MAKING_DESCRIPTORS;
use crate::protocol::{
    self, CONFINED, HELPER_NAME, INPUT, Reply, Request, SCRATCH, Stream, Streams,
};
use crate::run::Run;
use crate::{interrupt, scratch};

const HELPER_ENDED: &str = "the helper process has ended";

/// What a program reads.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// These bytes.
    Bytes(&'a [u8]),
    /// A copy of this file, which never passes through the judge's memory.
    File(&'a Path),
}

impl<'a> From<&'a str> for Input<'a> {
    fn from(text: &'a str) -> Self {
        Self::Bytes(text.as_bytes())
    }
}

impl Input<'_> {
    /// Replaces what a file holds.
    fn write_to(self, mut file: &std::fs::File) -> io::Result<()> {
        let length = match self {
            Self::Bytes(bytes) => file.write_all_at(bytes, 0).map(|()| bytes.len() as u64)?,
            Self::File(path) => {
                file.rewind()?;
                io::copy(&mut File::open(path)?.file(), &mut file)?
            }
        };
        file.set_len(length)
    }
}

/// Runs one program at a time. Dropping it ends whatever is running.
pub struct Runner {
    pub(crate) helper: Child,
    pub(crate) socket: BufReader<UnixStream>,
    /// The helper's standard output. It carries a server's requests, or the pipes for a dialogue.
    pub(crate) second_socket: UnixStream,
    /// A file, not a pipe: writing it never waits on the program, and `mmap` works on it.
    input: File,
    /// What has arrived of the running job's streams.
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    /// Whether its scratch folder has a link to everything in the current one.
    has_links: bool,
    is_confined: bool,
    /// The id of each access that the helper has been sent.
    sent: HashSet<u64>,
    folder: TempDir,
}

impl Runner {
    /// Makes a folder of its own in `parent`, so that programs' scratch files never collide.
    pub(crate) fn start(parent: &Path, job: &Job) -> Result<Self> {
        let is_confined = job.access.is_some();
        let folder = TempDir::with_prefix_in("job-", parent)?;
        fs::create_dir(folder.path().join(SCRATCH))?;
        let input = File::create(folder.path().join(INPUT))?;
        let _alone = MAKING_DESCRIPTORS.lock();
        let (socket, far_end) = UnixStream::pair()?;
        let (second_socket, output) = UnixStream::pair()?;
        // macOS refuses this once the other end has closed.
        socket.set_read_timeout(Some(interrupt::CHECK_EVERY))?;
        second_socket.set_read_timeout(Some(interrupt::CHECK_EVERY))?;
        let helper = Command::new(env::current_exe()?)
            .arg0(HELPER_NAME)
            .arg(folder.path())
            .args(is_confined.then_some(CONFINED))
            .env("TMPDIR", folder.path().join(SCRATCH))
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
            stdout: Vec::new(),
            stderr: Vec::new(),
            has_links: false,
            is_confined,
            sent: HashSet::new(),
            folder,
        })
    }

    pub(crate) fn can_run(&self, job: &Job) -> bool {
        self.is_confined == job.access.is_some()
    }

    /// Runs a job to its end.
    pub fn run<'a>(&mut self, job: &Job, input: impl Into<Input<'a>>) -> Result<Run> {
        interrupt::check()?;
        let input = input.into();
        self.prepare_files(job, input)?;
        input
            .write_to(self.input.file())
            .context("cannot write an input to the temporary folder")?;
        self.send(job, Streams::Captured)?;
        let mut run = loop {
            if let Some(run) = self.receive()? {
                break run;
            }
        };
        scratch::ensure_room(&self.file(""), &run)?;
        if let Some(written) = self.take_written(job)? {
            run.overflowed |= written.len() > job.output;
            run.stdout = written;
        }
        Ok(run)
    }

    pub(crate) fn serve(mut self, job: &Job) -> Result<(Self, UnixStream)> {
        let socket = self.second_socket.try_clone()?;
        self.prepare_files(job, "".into())?;
        self.send(&Job { stderr_kept: 0, ..job.clone() }, Streams::Server)?;
        Ok((self, socket))
    }

    pub(crate) fn send(&mut self, job: &Job, streams: Streams) -> Result<()> {
        let socket = self.socket.get_ref();
        if let Some(access) = job.access.as_deref().filter(|access| self.sent.insert(access.id)) {
            protocol::send(socket, &Request::Learn(access.clone())).context(HELPER_ENDED)?;
        }
        let access = job.access.as_ref().map(|access| access.id);
        protocol::send(socket, &Request::Run(job.clone(), streams, access)).context(HELPER_ENDED)
    }

    /// Waits for the helper to speak, and takes all that it has said. Returns the run if that is over.
    pub(crate) fn receive(&mut self) -> Result<Option<Run>> {
        loop {
            let mut line = Vec::new();
            while !line.ends_with(b"\n") {
                patiently(self.socket.read_until(b'\n', &mut line))?;
            }
            let (bytes, length) = match serde_json::from_slice(&line)? {
                Reply::Output(Stream::Stdout, length) => (&mut self.stdout, length),
                Reply::Output(Stream::Stderr, length) => (&mut self.stderr, length),
                Reply::Ended(run) => {
                    let mut run = run.map_err(|reason| anyhow!(reason))?;
                    run.stdout = mem::take(&mut self.stdout);
                    run.stderr.start = String::from_utf8_lossy(&mem::take(&mut self.stderr)).into();
                    return Ok(Some(run));
                }
            };
            let mut chunk = self.socket.by_ref().take(length as u64);
            while chunk.limit() > 0 {
                patiently(chunk.read_to_end(bytes))?;
            }
            if self.socket.buffer().is_empty() {
                return Ok(None);
            }
        }
    }

    /// A path in its scratch folder.
    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(SCRATCH).join(name)
    }

    /// Writes a file in that folder.
    pub fn write<'a>(&self, name: &str, contents: impl Into<Input<'a>>) -> Result<()> {
        let written = contents.into().write_to(File::create(self.file(name))?.file());
        written.context("cannot write to the temporary folder")
    }

    /// The first bytes of a file in that folder, if a program has made it.
    pub fn read(&self, name: &str, most_bytes: usize) -> Result<Option<Vec<u8>>> {
        if !self.file(name).symlink_metadata().is_ok_and(|file| file.is_file()) {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        File::open(self.file(name))?.take(most_bytes as u64).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// Gives a job its data, and its input file if it has named files.
    pub fn prepare_files(&mut self, job: &Job, input: Input<'_>) -> Result<()> {
        for path in job.data.iter() {
            let link = self.file(path.file_name().unwrap_or_default());
            if !link.exists() {
                symlink(path, link)?;
            }
        }
        let Some(files) = &job.files else { return Ok(()) };
        // A command then finds its own files, and the user's input and output are not overwritten.
        if job.workplace == Workplace::Current && !mem::replace(&mut self.has_links, true) {
            for entry in fs::read_dir(env::current_dir()?)? {
                let entry = entry?;
                symlink(entry.path(), self.file(entry.file_name()))?;
            }
        }
        self.remove([&files.input, &files.output])?;
        self.write(&files.input, input)
    }

    /// What a job wrote to its output file, if it made one. Both of its files are then removed.
    pub fn take_written(&self, job: &Job) -> Result<Option<Vec<u8>>> {
        let Some(files) = &job.files else { return Ok(None) };
        let written = self.read(&files.output, job.output + 1)?;
        self.remove([&files.input, &files.output])?;
        Ok(written)
    }

    fn remove(&self, names: [&str; 2]) -> io::Result<()> {
        let paths = names.map(|name| self.file(name));
        paths.iter().filter(|path| path.symlink_metadata().is_ok()).try_for_each(fs::remove_file)
    }

    /// Empties the scratch folder after one of a server's cases. Returns whether that worked, and the
    /// folder was within the sandbox's limit.
    pub fn reset(&self) -> bool {
        let is_full = self.is_confined && scratch::is_full(&self.file(""), 0);
        !is_full && self.clear().is_ok()
    }

    /// Empties the scratch folder, unless that stands in for the current one.
    pub(crate) fn clear(&self) -> Result<()> {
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
}

/// A read from the helper gives up now and then, so that Ctrl-C is noticed.
fn patiently(read: io::Result<usize>) -> Result<()> {
    match read {
        Err(error) if error.kind() == ErrorKind::WouldBlock => {}
        read => ensure!(read.is_ok_and(|count| count > 0), HELPER_ENDED),
    }
    interrupt::check()
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Either call fails only if the helper has ended already.
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.helper.wait();
    }
}
