//! Keeping whole folders between runs, such as an unpacked zip.
//!
//! A folder is filled under another name and renamed, so two runs never see half of one. A run that uses one holds
//! a shared lock on it, and only a folder that nobody holds is removed.

use std::cmp::Reverse;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use gridjudge_runner::TemporaryFolder;
use walkdir::WalkDir;

const CAPACITY_BYTES: u64 = 2 << 30;
/// Only folders whose names end so are ever removed.
const ENDING: &str = ".gridjudge-files";

/// A folder that stays for as long as this does.
pub struct KeptFolder(Place);

enum Place {
    Kept { path: PathBuf, _lock: File },
    Temporary(TemporaryFolder),
}

impl KeptFolder {
    /// The folder for this key below `parent`, which `fill` fills unless it is there already.
    pub(crate) fn open(
        parent: Option<&Path>,
        key: u128,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Self> {
        let Some(parent) = parent else {
            let folder = TemporaryFolder::new()?;
            fill(folder.path())?;
            return Ok(Self(Place::Temporary(folder)));
        };
        let path = place(parent, key);
        if let Some(kept) = Self::hold(&path) {
            return Ok(kept);
        }
        let draft = tempfile::Builder::new().suffix(ENDING).tempdir_in(parent)?;
        let _draft_lock = Self::hold(draft.path());
        fill(draft.path())?;
        // Another run may have been first, with the same contents.
        let renamed = fs_err::rename(draft.path(), &path);
        let Some(kept) = Self::hold(&path) else {
            renamed?;
            anyhow::bail!("{} was removed while it was needed", path.display());
        };
        trim(parent, CAPACITY_BYTES);
        Ok(kept)
    }

    pub(crate) fn find(parent: &Path, key: u128) -> Option<Self> {
        Self::hold(&place(parent, key))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        match &self.0 {
            Place::Kept { path, .. } => path,
            Place::Temporary(folder) => folder.path(),
        }
    }

    fn hold(path: &Path) -> Option<Self> {
        let lock = File::open(path).ok()?;
        // Where nothing can be locked, nothing is removed.
        let _ = lock.lock_shared();
        // What was used last is removed last.
        let _ = lock.set_modified(SystemTime::now());
        path.exists().then(|| Self(Place::Kept { path: path.into(), _lock: lock }))
    }
}

/// People see this path, so it has only half of the key.
fn place(parent: &Path, key: u128) -> PathBuf {
    parent.join(format!("{:016x}{ENDING}", key as u64))
}

fn trim(parent: &Path, most_bytes: u64) {
    let entries = parent.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut ours: Vec<PathBuf> =
        entries.filter(|path| path.to_string_lossy().ends_with(ENDING)).collect();
    ours.sort_by_cached_key(|path| {
        Reverse(path.metadata().and_then(|folder| folder.modified()).ok())
    });
    let mut total = 0;
    for path in ours {
        let files = WalkDir::new(&path).into_iter().flatten().flat_map(|file| file.metadata());
        total += files.map(|file| file.len()).sum::<u64>();
        let Ok(lock) = File::open(&path) else { continue };
        if total > most_bytes && lock.try_lock().is_ok() {
            // It loses its name first, so that an interrupted removal leaves no half of it in use.
            let doomed = path.with_extension(format!("old{ENDING}"));
            let _ = std::fs::rename(&path, &doomed).and_then(|()| std::fs::remove_dir_all(doomed));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_filled_once_and_removed_only_when_nobody_holds_it() {
        let parent = tempfile::tempdir().unwrap();
        let open = |key, text: &str| {
            let fill = |folder: &Path| Ok(std::fs::write(folder.join("file"), text)?);
            KeptFolder::open(Some(parent.path()), key, fill).unwrap()
        };
        assert!(KeptFolder::open(Some(parent.path()), 1, |_| anyhow::bail!("no")).is_err());
        let released = open(1, "first").path().to_owned();
        assert_eq!(
            std::fs::read_to_string(open(1, "second").path().join("file")).unwrap(),
            "first"
        );
        let held = open(2, "held");
        trim(parent.path(), 0);
        assert_eq!([released.exists(), held.path().join("file").exists()], [false, true]);
    }
}
