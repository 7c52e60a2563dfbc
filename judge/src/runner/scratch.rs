//! Measuring the folder in which a confined program writes.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use crate::sandbox::policy::MOST_SCRATCH_BYTES;

/// Even an empty file takes room, and time to look at.
const LEAST_BYTES: u64 = 4 << 10;

/// Whether the folder and so many other bytes pass the limit. One that is too deep to measure does.
pub(super) fn is_full(folder: &Path, other_bytes: u64) -> bool {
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
