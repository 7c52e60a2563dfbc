//! A helper's side of the sandbox: it binds itself once, and each program further as that starts.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use anyhow::Result;
use landlock::RulesetCreated;
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use super::{start, supervisor};
use crate::cpu_time::CpuTime;
use crate::protocol::{INPUT, SCRATCH};
use crate::run::Breach;
use crate::sandbox::policy::MOST_SCRATCH_BYTES;
use crate::sandbox::{Access, calls, files};
use crate::{processes, scratch};

/// Each program leaves a rule for its folder in `/proc`, so a ruleset is made again after so many.
const RUNS_A_RULESET: u32 = 64;

pub(super) struct Confinement {
    input: PathBuf,
    scratch: PathBuf,
    known: HashMap<u64, Known>,
}

struct Known {
    access: Access,
    ruleset: Option<RulesetCreated>,
    runs: u32,
}

impl Confinement {
    /// Binds this thread for good. `folder` is the runner's.
    pub(super) fn start(folder: &Path) -> Result<Self> {
        // Whatever started the judge may have left it an open file or socket.
        // SAFETY: with this flag the call closes nothing now.
        unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
        set_hard_limit(Resource::Fsize, MOST_SCRATCH_BYTES)?;
        set_hard_limit(Resource::Core, 0)?;
        calls::drop_privileges()?;

        // The supervisor starts first, so that the filter does not bind it.
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || receiver.recv().map(|listener| supervisor::serve(&listener)));
        sender.send(calls::restrict()?)?;
        let folder = folder.canonicalize()?;
        Ok(Self { input: folder.join(INPUT), scratch: folder.join(SCRATCH), known: HashMap::new() })
    }

    pub(super) fn learn(&mut self, mut access: Access) {
        access.writes =
            access.writes.iter().flat_map(std::fs::canonicalize).map(Into::into).collect();
        access.reads.push(self.input.clone().into());
        access.writes.insert(0, self.scratch.clone().into());
        self.known.insert(access.id, Known { access, ruleset: None, runs: 0 });
    }

    /// Starts a command with the access that has this id.
    pub(super) fn spawn(
        &mut self,
        id: u64,
        command: &mut Command,
        streams: [BorrowedFd<'_>; 3],
        cpu_time: Option<Arc<Mutex<CpuTime>>>,
    ) -> io::Result<Pid> {
        let Known { access, ruleset, runs } =
            self.known.get_mut(&id).expect("an access comes before its jobs");
        let ruleset = match ruleset {
            Some(ruleset) if !runs.is_multiple_of(RUNS_A_RULESET) => ruleset,
            _ => {
                let writes = [access.writes.clone(), vec!["/dev/null".into()]].concat();
                let made = files::ruleset(&access.reads, &access.lists, &writes);
                ruleset.insert(made.map_err(io::Error::other)?)
            }
        };
        *runs += 1;

        let own: Vec<OsString> = command.get_envs().map(|(name, _)| name.into()).collect();
        command.envs(access.environment.iter().filter(|(name, _)| !own.contains(name)).cloned());
        command.env("HOME", &self.scratch).env("TMPDIR", &self.scratch);
        supervisor::begin_run(access.writes.iter().map(PathBuf::from).collect(), cpu_time);
        start::confined(command, streams, ruleset)
    }

    /// The limit that the program has broken, if any.
    pub(super) fn breach(&self) -> Option<Breach> {
        if supervisor::state().has_too_many_tasks {
            return Some(Breach::Tasks);
        }
        let is_running = supervisor::state().may_start_tasks;
        let deleted = if is_running { processes::deleted_bytes() } else { 0 };
        scratch::is_full(&self.scratch, deleted).then_some(Breach::Scratch)
    }

    /// The greatest peak among the program's processes that have exited, in bytes.
    pub(super) fn peak_memory(&self) -> u64 {
        supervisor::state().peak_memory
    }

    pub(super) fn has_started_tasks(&self) -> bool {
        supervisor::state().has_started_tasks
    }

    pub(super) fn refuse_new_tasks(&self) {
        supervisor::state().may_start_tasks = false;
    }
}

fn set_hard_limit(resource: Resource, wanted: u64) -> Result<()> {
    let limit = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}
