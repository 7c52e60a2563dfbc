//! Files that a program may use in place of its standard streams, as on USACO.

use std::fmt;
use std::io::Read;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::str::FromStr;

use anyhow::Result;
use fs_err::{self as fs, File};
use serde::{Deserialize, Serialize};

/// The names of an input file and an output file. It parses from `NAME` or from `IN,OUT`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedFiles {
    pub(crate) input: String,
    pub(crate) output: String,
}

impl NamedFiles {
    /// Puts the input in a program's folder.
    pub(super) fn prepare(&self, folder: &Path, input: &str) -> Result<()> {
        self.remove(folder)?;
        Ok(fs::write(folder.join(&self.input), input)?)
    }

    /// Removes both, so that no later run can find them.
    pub(super) fn remove(&self, folder: &Path) -> Result<()> {
        for name in [&self.input, &self.output] {
            if folder.join(name).symlink_metadata().is_ok() {
                fs::remove_file(folder.join(name))?;
            }
        }
        Ok(())
    }
}

/// The first bytes of a file, if a program has made one.
pub(super) fn start(path: &Path, most_bytes: usize) -> Result<Option<String>> {
    if !path.symlink_metadata().is_ok_and(|file| file.is_file()) {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}

/// Makes a folder stand in for the current one, so that a command finds its own files there and
/// the user's input and output files are not overwritten.
pub(super) fn link_current_folder(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(std::env::current_dir()?)? {
        let entry = entry?;
        symlink(entry.path(), folder.join(entry.file_name()))?;
    }
    Ok(())
}

impl FromStr for NamedFiles {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (input, output) = match text.split_once(',') {
            Some((input, output)) => (input.to_owned(), output.to_owned()),
            None => (format!("{text}.in"), format!("{text}.out")),
        };
        let is_name = |name: &str| !["", ".", ".."].contains(&name) && !name.contains(['/', ',']);
        if text.is_empty() || !is_name(&input) || !is_name(&output) || input == output {
            return Err("expected NAME, or two different names as IN,OUT, with no folder in them");
        }
        Ok(Self { input, output })
    }
}

impl fmt::Display for NamedFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.input.strip_suffix(".in") {
            Some(name) if self.output.strip_suffix(".out") == Some(name) => f.write_str(name),
            _ => write!(f, "{},{}", self.input, self.output),
        }
    }
}
