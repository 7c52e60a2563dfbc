//! Finding the programs to grade, and saying why anything else is left.

use std::path::{Path, PathBuf};

use gridjudge_judge::Language;
use walkdir::{DirEntry, WalkDir};

const ARCHIVES: [&str; 11] =
    ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst", "egg", "alz"];

pub(super) struct Skipped {
    pub(super) path: PathBuf,
    pub(super) reason: String,
}

/// The files named, and those in the folders named and below them. With `takes_any`, a file that is
/// named is a source whatever its extension.
pub(super) fn find(paths: &[PathBuf], takes_any: bool) -> (Vec<PathBuf>, Vec<Skipped>) {
    let mut sources = Vec::new();
    let mut skipped = Vec::new();
    for path in paths {
        let mut walk = WalkDir::new(path).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                // What is missing or cannot be read gets a row with its error.
                Err(error) => {
                    sources.push(error.path().unwrap_or(path).to_owned());
                    continue;
                }
            };
            if let Some(reason) = reason_to_skip(&entry, takes_any) {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                skipped.push(Skipped { path: entry.into_path(), reason: reason.into() });
            } else if !entry.path().is_dir() {
                sources.push(entry.into_path());
            }
        }
    }
    (sources, skipped)
}

fn reason_to_skip(entry: &DirEntry, takes_any: bool) -> Option<&'static str> {
    let path = entry.path();
    let is_named = entry.depth() == 0;
    Some(if !is_named && entry.file_name().as_encoded_bytes().starts_with(b".") {
        "hidden; name it to have it graded"
    } else if path.is_dir() && !is_named && entry.path_is_symlink() {
        "a link to a folder; name it to have it graded"
    } else if path.is_dir() {
        path.read_dir()
            .is_ok_and(|mut files| files.next().is_none())
            .then_some("an empty folder")?
    } else if path.exists() && !path.is_file() {
        "not a regular file"
    } else if is_archive(path) {
        "an archive; unpack it first"
    } else {
        (Language::of_source(path).is_none() && !(is_named && takes_any))
            .then_some("not a source")?
    })
}

fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|own| ARCHIVES.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

/// A path as text. A byte that is not UTF-8 is spelled out, so that two such names stay distinct.
pub(super) fn name(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}
