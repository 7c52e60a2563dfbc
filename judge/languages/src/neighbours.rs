//! The sources beside a source, which its program may read.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::code;

/// No more of a folder below is looked at, in case it is no library at all.
const MOST_ENTRIES: usize = 5000;
/// No more of a file is searched for names.
const SEARCHED_BYTES: u64 = 1 << 20;

/// The sources in a folder, and those in each folder below that `text` names. A source that it names
/// may name further ones. Links are not followed, since one could lead to any file.
pub(crate) fn sources(
    folder: &Path,
    text: &str,
    has_source_extension: fn(&Path) -> bool,
) -> Vec<PathBuf> {
    let is_source = |entry: &DirEntry| {
        let path = entry.path();
        entry.file_type().is_file() && (has_source_extension(path) || is_bare_header(path))
    };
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
        let words = text.split(|letter| !code::is_in_word(letter)).collect();
        let is_named = |path: &Path| names(&text, &words, path);
        for named in folders.extract_if(.., |folder| is_named(folder.path())) {
            let below = entries(named.path(), usize::MAX).take(MOST_ENTRIES).filter(is_source);
            let below: Vec<PathBuf> = below.map(DirEntry::into_path).collect();
            unread.extend(below.clone());
            found.extend(below);
        }
        texts.extend(unread.extract_if(.., |file| is_named(file)).map(|file| start_of(&file)));
    }
    found
}

/// Those of these names that a folder has, and that are not links.
pub(crate) fn named(folder: &Path, names: &[&str]) -> Vec<PathBuf> {
    let paths = names.iter().map(|name| folder.join(name));
    paths.filter(|path| fs::symlink_metadata(path).is_ok_and(|file| !file.is_symlink())).collect()
}

/// Whether a path in a program's folder is that of a test of the program or a script that builds it, by the usual names.
pub(crate) fn is_test_or_build_script(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut folders = path.parent().into_iter().flatten();
    stem.starts_with("test_")
        || ["setup.py", "conftest.py", "build.rs"].iter().any(|name| path.ends_with(name))
        || ["_test", ".test", ".spec", "Test", "Tests"]
            .iter()
            .any(|end| stem.ends_with(end) && stem != *end)
        || folders.any(|name| name == "test" || name == "tests" || name == "__tests__")
}

/// Some headers have no extension, as `atcoder/all` has none.
fn is_bare_header(path: &Path) -> bool {
    path.extension().is_none()
        && ["#include", "#ifndef", "#pragma"].iter().any(|word| start(path, 8).starts_with(word))
}

/// Whether a text has the name of a file, without its extension, as a word. Its `words` spare
/// most files a search.
fn names(text: &str, words: &HashSet<&str>, path: &Path) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if !name
        .split(|letter| !code::is_in_word(letter))
        .all(|word| word.is_empty() || words.contains(word))
    {
        return false;
    }
    text.match_indices(&*name).any(|(at, _)| {
        !text[..at].ends_with(code::is_in_word)
            && !text[at + name.len()..].starts_with(code::is_in_word)
    })
}

/// As much of a file as is worth searching.
pub(crate) fn start_of(path: &Path) -> String {
    start(path, SEARCHED_BYTES)
}

fn start(path: &Path, most_bytes: u64) -> String {
    let mut bytes = Vec::new();
    // A file that cannot be read names nothing.
    let _ = File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes));
    code::decode(&bytes).into_owned()
}
