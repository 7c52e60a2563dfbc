//! `gridjudge export`

mod cases;
mod kattis;
mod tex;

use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::arguments::{Export, Format};
use crate::progress::Progress;
use crate::style::printable;
use crate::{Status, output};

/// Paths within the package, and their contents.
type Files = Vec<(String, String)>;

/// How the name of a folder starts while a package is being written in it.
const STAGING: &str = ".export-";

pub(crate) fn run(Export { problem, lookup, folder, format }: &Export) -> Result<Status> {
    let problem = lookup.built_in(problem, "export")?;
    let context = || format!("cannot export to {}", folder.display());
    let is_free = folder.symlink_metadata().is_err()
        || folder.read_dir().is_ok_and(|mut entries| {
            entries.all(|entry| entry.is_ok_and(|entry| is_staging(&entry)))
        });
    ensure!(is_free, "{}: it exists and is not an empty folder; choose another name", context());

    let cases = cases::choose(problem, &Progress::new())?;
    if problem.has_several_answers() {
        output::warning(
            "the package has no output validator, so it accepts only one of the right answers",
        );
    }
    let count = cases.len();
    let files: Files = match format {
        Format::Flat => cases.into_iter().flat_map(|case| case.files("", "out")).collect(),
        &package => kattis::files(problem, package, folder, cases),
    };
    let write = || write_all_or_nothing(folder, &files).with_context(context);
    #[cfg(unix)]
    let write = || gridjudge_judge::defer_interrupts(write);
    write()?;
    let megabytes = files.iter().map(|file| file.1.len()).sum::<usize>() as f64 / 1e6;
    output::print(&format!(
        "Wrote {count} cases ({megabytes:.1} MB) to {}.\n",
        printable(&folder.to_string_lossy())
    ))?;
    Ok(Status::Fine)
}

/// Whether this is what an export that was killed has left.
fn is_staging(entry: &DirEntry) -> bool {
    let holds_only_package = entry.path().read_dir().is_ok_and(|mut inside| {
        inside.all(|file| file.is_ok_and(|file| file.file_name() == "package"))
    });
    holds_only_package && entry.file_name().to_string_lossy().starts_with(STAGING)
}

/// Writes to a hidden folder on the same disk, which becomes the package only once it is whole.
fn write_all_or_nothing(folder: &Path, files: &Files) -> Result<()> {
    let folder: PathBuf = std::path::absolute(folder)?;
    let exists = folder.is_dir();
    let nearest =
        folder.ancestors().find(|ancestor| ancestor.exists()).context("it has no parent")?;
    for left in folder.read_dir().into_iter().flatten().flatten().filter(is_staging) {
        fs::remove_dir_all(left.path())?;
    }
    let staging = TempDir::with_prefix_in(STAGING, nearest)?;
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
