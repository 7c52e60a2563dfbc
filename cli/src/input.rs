//! Reading an input of bounded size.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridjudge_formats::MAX_FILE_BYTES as MAX_BYTES;

/// Holds any contest-size Bomberman board.
const SMALL: usize = 64 << 10;
/// Holds any contest-size input, and leaves room in a huge page for its grid.
const CONTEST: usize = 1_300_000;
const TOO_LARGE: &str = "it is larger than the limit of 512 MiB";

/// How messages call an input.
pub(crate) fn name(path: &Path) -> Cow<'_, str> {
    if path == "-" { "standard input".into() } else { path.to_string_lossy() }
}

/// The bytes of a file, or of standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = if path == "-" { read_bounded(io::stdin().lock()) } else { read_file(path) };
    bytes.with_context(|| format!("cannot read {}", name(path)))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= MAX_BYTES, TOO_LARGE);
    read_bounded(file)
}

fn read_bounded(mut source: impl Read) -> Result<Vec<u8>> {
    let mut start = Vec::with_capacity(SMALL);
    if source.by_ref().take(SMALL as u64).read_to_end(&mut start)? < SMALL {
        return Ok(start);
    }
    let mut bytes = Vec::with_capacity(CONTEST);
    bytes.append(&mut start);
    source.by_ref().take(MAX_BYTES - SMALL as u64).read_to_end(&mut bytes)?;
    ensure!((bytes.len() as u64) < MAX_BYTES || source.read(&mut [0])? == 0, TOO_LARGE);
    Ok(bytes)
}
