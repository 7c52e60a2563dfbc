//! A problem's folder in a zip.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::copy::{Contents, Room};
use crate::files::entries;
use crate::recognise::is_package;

/// Unpacks a problem into an empty folder, within the limits for a whole class.
pub fn unpack_problem(zip: &Path, to: &Path) -> Result<()> {
    let mut room = Room::CLASS;
    let unpacked = room.unpack(zip, to, Contents::Problem, |_, error| Err(error));
    unpacked.with_context(|| format!("cannot unpack {}", zip.display()))
}

/// The problem's own folder in what was unpacked. A zip may have that at its top, or only its contents.
pub fn problem_in(unpacked: &Path) -> Result<PathBuf> {
    Ok(match &entries(unpacked)?[..] {
        [only] if only.is_dir() && !is_package(unpacked) => only.clone(),
        _ => unpacked.into(),
    })
}
