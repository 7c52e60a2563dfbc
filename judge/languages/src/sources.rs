//! The files of one program.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::code;

#[derive(Default)]
pub(crate) struct Sources {
    /// The file that starts it, by its full path. It is empty for a command.
    pub(crate) entry: PathBuf,
    /// What that file held when it was read. Only these bytes are built, whatever is saved later.
    pub(crate) bytes: Vec<u8>,
    /// How messages call that file.
    pub(crate) name: PathBuf,
    pub(crate) others: Others,
    /// The folders in which its modules are looked for. The first is the entry's.
    pub(crate) roots: Vec<PathBuf>,
    /// The files and folders that it may read.
    pub(crate) readable: Vec<PathBuf>,
    /// Set if they are a copy that nobody else can change.
    pub(crate) copy: Option<PrivateCopy>,
}

/// The sources other than the entry.
pub(crate) enum Others {
    /// They only lie beside it, and are built with it if it does not compile alone.
    Beside(Vec<PathBuf>),
    /// They are in the program's own folder.
    Own(Vec<PathBuf>),
}

impl Default for Others {
    fn default() -> Self {
        Self::Beside(Vec::new())
    }
}

pub(crate) struct PrivateCopy {
    pub(crate) folder: PathBuf,
    /// How messages call that folder.
    pub(crate) name: PathBuf,
    /// Of the names and the contents of its files. The folder's own path is new each time.
    pub(crate) hash: u128,
}

impl Sources {
    pub(crate) fn text(&self) -> Cow<'_, str> {
        code::decode(&self.bytes)
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.roots[0]
    }

    pub(crate) fn others(&self) -> &[PathBuf] {
        let (Others::Beside(paths) | Others::Own(paths)) = &self.others;
        paths
    }

    /// Whether a file could be saved again during a build.
    pub(crate) fn may_change(&self, path: &Path) -> bool {
        self.copy.as_ref().is_none_or(|copy| !path.starts_with(&copy.folder))
    }
}
