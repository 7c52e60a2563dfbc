//! Keeping a folder equal to a list of files.

use std::collections::BTreeMap;
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// What a folder should hold, by paths within it.
pub(crate) type Entries = BTreeMap<PathBuf, Entry>;

#[derive(Clone)]
pub(crate) enum Entry {
    /// A copy of this file.
    Copy(PathBuf),
    /// A symbolic link with this target.
    Link(PathBuf),
}

impl Entry {
    /// The same as a file or a link that exists.
    pub(crate) fn like(path: PathBuf) -> Self {
        path.read_link().map_or(Self::Copy(path), Self::Link)
    }

    fn is_at(&self, path: &Path) -> Result<bool> {
        Ok(match self {
            Self::Link(target) => path.read_link().is_ok_and(|found| found == *target),
            Self::Copy(_) if path.is_symlink() => false,
            Self::Copy(original) => {
                fs_err::metadata(path)?.permissions() == fs_err::metadata(original)?.permissions()
                    && fs_err::read(path)? == fs_err::read(original)?
            }
        })
    }
}

/// Cargo goes by the times of files. So a file that is right is left alone, and any other is written anew.
pub(crate) fn mirror(mut entries: Entries, folder: &Path) -> Result<()> {
    fs_err::create_dir_all(folder)?;
    for found in WalkDir::new(folder).min_depth(1).contents_first(true) {
        let found = found?;
        let (path, name) = (found.path(), found.path().strip_prefix(folder)?);
        if found.file_type().is_dir() {
            if fs_err::read_dir(path)?.next().is_none() {
                fs_err::remove_dir(path)?;
            }
        } else if entries.get(name).map_or(Ok(false), |entry| entry.is_at(path))? {
            entries.remove(name);
        } else {
            fs_err::remove_file(path)?;
        }
    }

    for (name, entry) in entries {
        let path = folder.join(name);
        fs_err::create_dir_all(path.parent().unwrap_or(folder))?;
        match entry {
            Entry::Copy(original) => {
                // On some systems `fs::copy` keeps the original's time.
                fs_err::write(&path, fs_err::read(&original)?)?;
                fs_err::set_permissions(&path, fs_err::metadata(original)?.permissions())?;
            }
            Entry::Link(target) => symlink(target, &path)
                .with_context(|| format!("cannot make the link {}", path.display()))?,
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_what_differs_is_written_and_a_linked_folder_is_never_emptied() {
        let (from, to) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (from, to) = (from.path(), to.path());
        let copy = |name: &str, text: &str| {
            fs::write(from.join(text), text).unwrap();
            (PathBuf::from(name), Entry::Copy(from.join(text)))
        };
        let link = (PathBuf::from("data"), Entry::Link(from.into()));
        mirror([copy("same", "1"), copy("other", "2"), copy("gone/file", "3"), link].into(), to)
            .unwrap();
        for name in ["same", "other"] {
            fs::File::open(to.join(name)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }

        mirror([copy("same", "1"), copy("other", "4"), copy("data/1", "5")].into(), to).unwrap();
        let is_new =
            |name| to.join(name).metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH;
        assert_eq!((is_new("same"), is_new("other")), (false, true));
        assert_eq!(fs::read_to_string(to.join("other")).unwrap(), "4");
        assert!(!to.join("gone").exists());
        assert_eq!(fs::read_to_string(from.join("1")).unwrap(), "1");
    }
}
