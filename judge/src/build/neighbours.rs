//! The sources beside a source, which its program may read.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::sandbox::policy;

/// No more of a folder below is looked at, in case it is no library at all.
const MOST_ENTRIES: usize = 5000;
/// No more of a file is searched for names.
const MOST_BYTES: u64 = 1 << 20;

/// The sources in a folder, and those in each folder below that `text` names. A source that it names
/// may name further ones. Links are not followed, since one could lead to any file.
pub(super) fn sources(folder: &Path, text: &str) -> Vec<PathBuf> {
    let entries = |folder: &Path, depth| {
        let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).into_iter();
        walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")).flatten()
    };
    let mut found: Vec<PathBuf> =
        entries(folder, 1).filter(is_source).map(DirEntry::into_path).collect();
    let mut folders: Vec<DirEntry> =
        entries(folder, 1).filter(|entry| entry.file_type().is_dir()).collect();

    let mut unread = found.clone();
    let mut texts = vec![text.to_owned()];
    while let Some(text) = texts.pop().filter(|_| !folders.is_empty()) {
        for named in folders.extract_if(.., |folder| names(&text, folder.path())) {
            let below = entries(named.path(), usize::MAX).take(MOST_ENTRIES).filter(is_source);
            let below: Vec<PathBuf> = below.map(DirEntry::into_path).collect();
            unread.extend(below.clone());
            found.extend(below);
        }
        texts.extend(
            unread.extract_if(.., |file| names(&text, file)).map(|file| start(&file, MOST_BYTES)),
        );
    }
    found
}

/// The headers that the links in a folder lead to.
pub(super) fn linked_headers(folder: &Path) -> Vec<PathBuf> {
    let links = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.path().is_symlink());
    let is_header = |path: &PathBuf| {
        path.is_file() && path.extension().is_some_and(|end| end == "h" || end == "hpp")
    };
    links.flat_map(|link| link.path().canonicalize()).filter(is_header).collect()
}

/// What Node looks for in a source's folder and above it.
pub(super) fn packages(folder: &Path) -> Vec<PathBuf> {
    let places = folder
        .ancestors()
        .flat_map(|above| ["package.json", "node_modules"].map(|name| above.join(name)));
    places.filter(|path| fs::symlink_metadata(path).is_ok_and(|file| !file.is_symlink())).collect()
}

pub(super) fn has_source_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    policy::SOURCES.split_whitespace().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Some headers have no extension, as `atcoder/all` has none.
fn is_source(entry: &DirEntry) -> bool {
    let path = entry.path();
    if !entry.file_type().is_file() {
        return false;
    }
    if path.extension().is_some() {
        return has_source_extension(path);
    }
    let start = start(path, 8);
    ["#include", "#ifndef", "#pragma"].iter().any(|word| start.starts_with(word))
}

/// Whether a text has the name of a file, without its extension, as a word.
fn names(text: &str, path: &Path) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(&*name).any(|(at, _)| {
        !text[..at].ends_with(is_in_word) && !text[at + name.len()..].starts_with(is_in_word)
    })
}

fn start(path: &Path, most_bytes: u64) -> String {
    let mut bytes = Vec::new();
    // A file that cannot be read names nothing.
    let _ = File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
