//! Tidying the text that people save, and keeping an input for them.

use std::io::{self, Write};
use std::path::PathBuf;

/// Lines that end in LF, with single spaces between words, and no blank lines.
pub(crate) fn tidy(text: &str) -> String {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
    let lines = lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
}

/// Writes an input to a new file in the folder for temporary files, and leaves it.
/// It is an error if the file cannot be written.
pub fn keep_input(input: impl AsRef<[u8]>) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("counterexample-").suffix(".in").tempfile()?;
    file.write_all(input.as_ref())?;
    Ok(file.keep()?.1)
}
