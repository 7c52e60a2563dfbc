//! Reading a folder of tests as people keep them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gridjudge_differential::Test;
use thiserror::Error;

use super::case::{Case, Origin};
use super::spelling::decode;

/// The most bytes that an input or an answer file may have.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// A folder of cases that cannot be read.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum FolderError {
    /// The folder, or one of its files.
    #[error("cannot read {}", .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
}

impl Case {
    /// Reads the files of a test.
    ///
    /// # Errors
    ///
    /// A file is unreadable or larger than [`MAX_FILE_BYTES`].
    pub fn read(test: &Test) -> Result<Self, FolderError> {
        let mut case = Self::new(Origin::File(test.input.clone()), read(&test.input)?);
        case.stored_output = test.answer.as_deref().map(read).transpose()?;
        case.answer_file = test.answer.clone();
        Ok(case)
    }
}

fn read(path: &Path) -> Result<String, FolderError> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        if file.metadata()?.len() > MAX_FILE_BYTES {
            return Err(io::Error::other("it is larger than the limit of 512 MiB"));
        }
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(decode(&bytes).into_owned())
    };
    read().map_err(|error| FolderError::Unreadable(path.to_owned(), error))
}
