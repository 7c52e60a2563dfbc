//! A temporary folder that a later run removes if this one is killed.

use std::env;
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Once;

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempDir};

use crate::scratch;

const PREFIX: &str = "gridjudge-";
/// It marks a folder as ours. The kernel unlocks it when its owner ends, in whatever way.
const LOCK: &str = ".gridjudge-lock";

/// A folder that is removed when this is dropped.
pub struct TemporaryFolder {
    folder: TempDir,
    _lock: File,
}

impl TemporaryFolder {
    /// Makes one. The first call also removes those that killed runs have left.
    pub fn new() -> Result<Self> {
        static SWEEP: Once = Once::new();
        SWEEP.call_once(|| remove_abandoned(&env::temp_dir()));
        Self::inside(&env::temp_dir()).context("cannot make a temporary folder")
    }

    fn inside(parent: &Path) -> Result<Self> {
        let folder = TempDir::with_prefix_in(PREFIX, parent)?;
        // It gets its name only once it is locked. Where nothing can be locked, nothing is removed.
        let lock = NamedTempFile::new_in(&folder)?;
        let _ = lock.as_file().lock();
        Ok(Self { _lock: lock.persist(folder.path().join(LOCK))?, folder })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn remove_abandoned(parent: &Path) {
    let user = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|folder| folder.is_dir() && folder.uid() == user);
        if is_ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            // Measuring gives back the rights that a program took from its folders.
            scratch::is_full(&entry.path(), 0);
            // Another run may be removing it too.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_folder_of_ours_whose_owner_has_ended_is_removed() {
        let parent = TempDir::new().unwrap();
        let in_use = TemporaryFolder::inside(parent.path()).unwrap();
        let TemporaryFolder { folder, _lock: lock } =
            TemporaryFolder::inside(parent.path()).unwrap();
        let abandoned = folder.keep();
        lock.unlock().unwrap();
        let users_own = parent.path().join("gridjudge-notes");
        fs::create_dir(&users_own).unwrap();
        remove_abandoned(parent.path());
        assert_eq!([in_use.path(), &abandoned, &users_own].map(Path::exists), [true, false, true]);
    }
}
