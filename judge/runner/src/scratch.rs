//! Measuring the folder in which a program writes.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use anyhow::{Result, ensure};
use rustix::process::{Resource, getrlimit};

use crate::run::Run;
use crate::sandbox::policy::MOST_SCRATCH_BYTES;

/// Even an empty file takes room, and time to look at.
const LEAST_BYTES: u64 = 4 << 10;
/// A disk with less room than this is full.
const FULL_BYTES: u64 = 64 << 10;

/// Fails if a run may have gone wrong because the machine lacked the room that a program is promised.
/// A program's own word is not enough, since it could print anything.
pub(crate) fn ensure_room(folder: &Path, run: &Run) -> Result<()> {
    if run.breach.is_some() {
        return Ok(());
    }
    let says = |words: &[&str]| words.iter().any(|words| run.stderr.contains(words));
    let disk = rustix::fs::statvfs(folder)?;
    // A compiler removes what it had written, so there may be room again by now.
    let lacked_room =
        says(&["o space left on device", "isk quota exceeded", "Bus error", "ENOSPC"]);
    let needed = if lacked_room { MOST_SCRATCH_BYTES } else { FULL_BYTES };
    let is_short = disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < needed;
    let has_no_names = disk.f_files > 0 && disk.f_favail < needed / FULL_BYTES;
    let needed_no_room =
        || run.succeeded() && fs::read_dir(folder).is_ok_and(|mut files| files.next().is_none());
    ensure!(
        !is_short && !has_no_names || needed_no_room(),
        "the temporary folder {} is full; make room there, or set TMPDIR to another",
        std::env::temp_dir().display()
    );
    let is_capped =
        || getrlimit(Resource::Fsize).maximum.is_some_and(|most| most < MOST_SCRATCH_BYTES);
    let hit_cap = run.exit.signal() == Some(libc::SIGXFSZ)
        || says(&["ile size limit", "ile too large", "SIGXFSZ"]);
    ensure!(
        !hit_cap || run.succeeded() || !is_capped(),
        "a file passed this shell's limit on size; raise it with ulimit -f"
    );
    Ok(())
}

/// Whether the folder and so many other bytes pass the limit. One that is too deep to measure does.
pub(crate) fn is_full(folder: &Path, other_bytes: u64) -> bool {
    let mut bytes = other_bytes;
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            match measure(&entry.path()) {
                Ok(file) if file.is_dir() => {
                    bytes += LEAST_BYTES;
                    folders.push(entry.path());
                }
                Ok(file) => bytes += file.len().max(LEAST_BYTES),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(_) => return true,
            }
        }
    }
    bytes > MOST_SCRATCH_BYTES
}

/// A folder gets back its owner's rights, without which it could be neither measured nor removed.
fn measure(path: &Path) -> io::Result<fs::Metadata> {
    let file = path.symlink_metadata()?;
    if file.is_dir() && file.mode() & 0o700 != 0o700 {
        fs::set_permissions(path, Permissions::from_mode(file.mode() | 0o700))?;
    }
    Ok(file)
}
