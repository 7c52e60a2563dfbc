//! Reading a folder of tests as people keep them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gridjudge_differential::first_difference;
use thiserror::Error;
use walkdir::{DirEntry, WalkDir};

use super::case::{Case, Origin};
use super::spelling::decode;

/// The most bytes that an input or an answer file may have.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// A folder of cases that cannot be read.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum FolderError {
    /// The folder, or one of its files.
    #[error("cannot read {}", .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
    /// The folder has no cases, which is more likely a slip than a wish.
    #[error("{} has no NAME.in files; {}", .0.display(), contents(.0))]
    Empty(PathBuf),
}

impl Case {
    /// Each `NAME.in` in a folder or below it, in order of name, with its `NAME.out` or `NAME.ans`
    /// if it has one. Letter case makes no difference, and names that start with a dot are skipped.
    ///
    /// # Errors
    ///
    /// There are none, or a file is unreadable or larger than [`MAX_FILE_BYTES`].
    pub fn folder(folder: &Path) -> Result<Vec<Self>, FolderError> {
        let files = files(folder)?;
        let has = |path: &Path, ending| {
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
        };
        let stem = |path: &Path| path.with_extension("").into_os_string();
        let mut answers: BTreeMap<_, Vec<&PathBuf>> = BTreeMap::new();
        for path in files.iter().filter(|path| has(path, "out") || has(path, "ans")) {
            answers.entry(stem(path).to_ascii_lowercase()).or_default().push(path);
        }

        let inputs: Vec<&PathBuf> = files.iter().filter(|path| has(path, "in")).collect();
        let mut cases = Vec::new();
        for path in &inputs {
            let mut case = Self::new(Origin::File(path.to_path_buf()), read(path)?);
            // Where both a.in and A.in exist, each keeps the answer that is spelled like it.
            let is_ours = |answer: &&&PathBuf| {
                stem(answer) == stem(path) || inputs.iter().all(|other| stem(other) != stem(answer))
            };
            let alike = answers.get(&stem(path).to_ascii_lowercase());
            for answer in alike.into_iter().flatten().filter(is_ours) {
                let output = read(answer)?;
                // Two answers that differ cannot both be right, so both are kept to be checked.
                if case
                    .stored_output
                    .as_ref()
                    .is_some_and(|kept| first_difference(kept, &output).is_some())
                {
                    cases.push(case.clone());
                }
                (case.stored_output, case.answer_file) = (Some(output), Some(answer.to_path_buf()));
            }
            cases.push(case);
        }
        if cases.is_empty() { Err(FolderError::Empty(folder.to_owned())) } else { Ok(cases) }
    }
}

fn files(folder: &Path) -> Result<Vec<PathBuf>, FolderError> {
    let unreadable = |path: &Path, error| FolderError::Unreadable(path.to_owned(), error);
    folder.read_dir().map_err(|error| unreadable(folder, error))?;
    let visible = |path: &Path| {
        !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry: &DirEntry| visible(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            // A link to a folder above has nothing new, and an editor's lock is a broken link.
            Err(error)
                if error.loop_ancestor().is_some()
                    || error.path().is_some_and(|path| !visible(path)) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                return Err(FolderError::Unreadable(path, error.into()));
            }
        }
    }
    Ok(files)
}

fn read(path: &Path) -> Result<String, FolderError> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        if file.metadata()?.len() > MAX_FILE_BYTES {
            return Err(io::Error::other("it is larger than the limit of 512 MiB"));
        }
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(decode(&bytes).into_owned())
    };
    read().map_err(|error| FolderError::Unreadable(path.to_owned(), error))
}

/// What a folder holds instead of tests.
fn contents(folder: &Path) -> String {
    const NAMED: usize = 5;
    let files = files(folder).unwrap_or_default();
    let names = files.iter().take(NAMED).map(|path| path.strip_prefix(folder).unwrap_or(path));
    let names = names.map(|name| name.display().to_string()).collect::<Vec<_>>().join(", ");
    match files.len() {
        0 => "it is empty".to_owned(),
        1..=NAMED => format!("it holds {names}"),
        count => format!("it holds {names} and {} more files", count - NAMED),
    }
}
