//! Reading the files that people save, and keeping an input for them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The most bytes that an input or an answer file may have.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// A file's bytes as text: UTF-8, or UTF-16 after a byte-order mark. Bytes that are neither become
/// U+FFFD, which the parsers reject with its place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The text of a file.
///
/// # Errors
///
/// It is unreadable, or larger than [`MAX_FILE_BYTES`].
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let file = File::open(path)?;
        ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, "it is larger than the limit of 512 MiB");
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(decode(&bytes).into_owned())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Writes an input to a new file in the folder for temporary files, and leaves it.
///
/// # Errors
///
/// The file cannot be written.
pub fn keep_input(input: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("counterexample-").suffix(".in").tempfile()?;
    file.write_all(input.as_bytes())?;
    Ok(file.keep()?.1)
}
