//! Reading folders, and the files of settings in them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;

/// The most bytes that an input or an answer file may have.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// Says whether a file's extension is that of a language that can be built.
pub(crate) type IsSource = fn(&Path) -> bool;

/// A file's bytes as text: UTF-8, or UTF-16 after a byte-order mark. Bytes that are neither become
/// U+FFFD, which the parsers reject with its place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The same, with no copy of a text that is plain UTF-8.
pub fn into_text(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => text,
        Ok(text) => decode(text.as_bytes()).into_owned(),
        Err(error) => decode(error.as_bytes()).into_owned(),
    }
}

/// The text of a file. It is an error if that is unreadable, or larger than [`MAX_FILE_BYTES`].
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let file = File::open(path)?;
        ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, "it is larger than the limit of 512 MiB");
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(into_text(bytes))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A file that is missing or empty has no settings. An error names the key at fault.
pub(crate) fn read_yaml<T: DeserializeOwned + Default>(file: &Path) -> Result<T> {
    if file.symlink_metadata().is_err() {
        return Ok(T::default());
    }
    let mut track = serde_path_to_error::Track::new();
    let settings = serde_saphyr::with_deserializer_from_str(&read_text(file)?, |yaml| {
        serde::Deserialize::deserialize(serde_path_to_error::Deserializer::new(yaml, &mut track))
    });
    let settings: Option<T> = settings.map_err(|error| {
        let key = track.path().to_string();
        let key = if [".", "?"].contains(&&*key) { String::new() } else { format!("{key}: ") };
        anyhow!("{}: {key}{}", file.display(), error.without_snippet())
    })?;
    Ok(settings.unwrap_or_default())
}

/// What is in a folder and is not hidden, in order. A folder that is missing is empty, but a link that
/// leads nowhere is an error.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = match fs_err::read_dir(folder) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        listing => listing?,
    };
    let mut paths = Vec::new();
    for entry in listing {
        let entry = entry?;
        let path = entry.path();
        if !is_hidden(&path) {
            let is_there = !entry.file_type()?.is_symlink() || path.exists() || is_document(&path);
            ensure!(is_there, "{} is a link to something that is not there", path.display());
            paths.push(path);
        }
    }
    paths.sort_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    Ok(paths)
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    name(path).starts_with('.') || name(path) == "__MACOSX"
}

/// Statements, pictures and notes never affect a verdict.
pub(crate) fn is_document(path: &Path) -> bool {
    let is_note = ["readme", "license", "licence", "todo", "notes"]
        .iter()
        .any(|start| name(path).to_lowercase().starts_with(start));
    is_note || has_extension(path, "md rst pdf tex html docx png jpg jpeg gif svg webp")
}

pub(crate) fn is_header(path: &Path) -> bool {
    has_extension(path, "h hh hpp hxx inc")
}

/// `list` is in lower case.
pub(crate) fn has_extension(path: &Path, list: &str) -> bool {
    path.extension().is_some_and(|own| list.split(' ').any(|known| own.eq_ignore_ascii_case(known)))
}

/// The last part of a path.
pub(crate) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The first few of these files, by their names in the folder.
pub(crate) fn file_list(folder: &Path, paths: &[PathBuf]) -> String {
    const NAMED: usize = 5;
    let name = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    let names = paths.iter().take(NAMED).map(name).collect::<Vec<_>>().join(", ");
    match paths.len().saturating_sub(NAMED) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

/// What to tell the user about the files that are not used, if there are any.
pub(crate) fn unused_warning(folder: &Path, unused: &[PathBuf]) -> Option<String> {
    let names = file_list(folder, unused);
    (!unused.is_empty()).then(|| {
        format!("these files in {} belong to no test, and were not used: {names}", folder.display())
    })
}
