//! Writing a package so that it is either whole or not there at all.

use std::fs::File;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result};
use fs_err as fs;
use tempfile::TempDir;

use super::files::Files;

/// How the name of a folder starts while a package is being written in it.
const PREFIX: &str = ".export-";
const PACKAGE: &str = "package";
/// An export holds a lock on this file for as long as it lives.
const LOCK: &str = "lock";

/// Whether a package may be written here.
pub(super) fn is_free(folder: &Path) -> bool {
    if folder.symlink_metadata().is_err() {
        return true;
    }
    entries(folder).is_some_and(|entries| entries.iter().all(|entry| is_abandoned(entry)))
}

/// Writes to a hidden folder on the same disk, which becomes the package only once it is whole.
pub(super) fn write(folder: &Path, files: &Files) -> Result<()> {
    let folder = absolute(folder)?;
    let exists = folder.is_dir();
    let nearest =
        folder.ancestors().find(|ancestor| ancestor.exists()).context("it has no parent")?;
    for place in [nearest, folder.parent().unwrap_or(nearest)] {
        for left in
            entries(place).unwrap_or_default().into_iter().filter(|entry| is_abandoned(entry))
        {
            // It may be another user's, or another export may be removing it too.
            let _ = fs::remove_dir_all(left);
        }
    }

    let staging = TempDir::with_prefix_in(PREFIX, nearest)?;
    let lock = File::create(staging.path().join(LOCK))?;
    // A file system without locks can still take a package.
    let _ = lock.lock();
    let package = staging.path().join(PACKAGE);
    for (name, contents) in files {
        let path = package.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&package))?;
        fs::write(path, &*contents.bytes()?)?;
    }
    if !exists {
        fs::create_dir_all(folder.parent().unwrap_or(nearest))?;
        return Ok(fs::rename(package, folder)?);
    }
    // The folder itself stays, since a shell may be standing in it.
    for entry in fs::read_dir(package)? {
        let entry = entry?;
        fs::rename(entry.path(), folder.join(entry.file_name()))?;
    }
    Ok(())
}

/// Whether this is what an export that was killed has left.
fn is_abandoned(path: &Path) -> bool {
    let has_prefix =
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX));
    if !has_prefix || !path.join(PACKAGE).is_dir() {
        return false;
    }
    let is_ours = |entry: &PathBuf| entry.ends_with(PACKAGE) || entry.ends_with(LOCK);
    let is_in_use = File::open(path.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_err());
    !is_in_use && entries(path).is_some_and(|entries| entries.iter().all(is_ours))
}

fn entries(folder: &Path) -> Option<Vec<PathBuf>> {
    folder.read_dir().ok()?.map(|entry| Some(entry.ok()?.path())).collect()
}
