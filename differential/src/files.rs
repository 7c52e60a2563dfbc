//! Reading the files that people save, and keeping an input for them.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

/// A file's bytes as text: UTF-8, or UTF-16 after a byte-order mark. Bytes that are neither become
/// U+FFFD, which the parsers reject with its place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Writes an input to a new file in the folder for temporary files, and leaves it.
///
/// # Errors
///
/// The file cannot be written.
pub fn keep_input(input: impl AsRef<[u8]>) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("counterexample-").suffix(".in").tempfile()?;
    file.write_all(input.as_ref())?;
    Ok(file.keep()?.1)
}
