//! `gridjudge export`

mod cases;
mod kattis;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::arguments::{Export, Format};
use crate::progress::Progress;
use crate::style::printable;
use crate::{Status, output};

/// Paths within the package, and their contents.
type Files = Vec<(String, String)>;

pub(crate) fn run(Export { problem, folder, format }: &Export) -> Result<Status> {
    let context = || format!("cannot export to {}", folder.display());
    let is_free = folder.symlink_metadata().is_err()
        || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{}: it exists and is not an empty folder; choose another name", context());

    let cases = cases::choose(problem, &Progress::new())?;
    if problem.has_several_answers() {
        output::warning(
            "the package has no output validator, so it accepts only one of the right answers",
        );
    }
    let count = cases.len();
    let files: Files = match format {
        Format::Kattis => kattis::files(problem, folder, cases),
        Format::Flat => cases.into_iter().flat_map(|case| case.files("", "out")).collect(),
    };
    write_all_or_nothing(folder, &files).with_context(context)?;
    let megabytes = files.iter().map(|file| file.1.len()).sum::<usize>() as f64 / 1e6;
    output::print(&format!(
        "Wrote {count} cases ({megabytes:.1} MB) to {}.\n",
        printable(&folder.to_string_lossy())
    ))?;
    Ok(Status::Fine)
}

/// Writes to a hidden folder on the same disk, which becomes the package only once it is whole.
fn write_all_or_nothing(folder: &Path, files: &Files) -> Result<()> {
    let folder: PathBuf = std::path::absolute(folder)?;
    let exists = folder.is_dir();
    let nearest =
        folder.ancestors().find(|ancestor| ancestor.exists()).context("it has no parent")?;
    let staging = TempDir::with_prefix_in(".export-", nearest)?;
    let package = staging.path().join("package");
    for (name, contents) in files {
        let path = package.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&package))?;
        fs::write(path, contents)?;
    }
    if !exists {
        fs::create_dir_all(folder.parent().unwrap_or(nearest))?;
        return Ok(fs::rename(package, folder)?);
    }
    // The folder itself stays, since a shell may be standing in it.
    for entry in fs::read_dir(package)? {
        let entry = entry?;
        fs::rename(entry.path(), folder.join(entry.file_name()))?;
    }
    Ok(())
}
