//! An input, where it came from, and the answer stored with it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use thiserror::Error;

use crate::{Problem, Recipe};

/// A file's bytes as text: UTF-8, or UTF-16 after a byte-order mark. Bytes that are neither become
/// U+FFFD, which the parsers reject with its place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// One input to try.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Where it came from.
    pub origin: Origin,
    /// The input.
    pub input: String,
    /// The `.out` file, for a case that has one.
    pub stored_output: Option<String>,
}

/// Where a case came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Origin {
    /// The built-in case with this name.
    Corpus(&'static str),
    /// This `.in` file.
    File(PathBuf),
    /// A generator or a shape.
    Generated(Recipe),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corpus(name) => write!(f, "corpus case {name}"),
            Self::File(path) => path.display().fmt(f),
            Self::Generated(recipe) => recipe.fmt(f),
        }
    }
}

/// A folder of cases that cannot be read.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum FolderError {
    /// The folder, or one file of a pair.
    #[error("cannot read {}", .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
    /// The folder has no cases, which is more likely a slip than a wish.
    #[error("{} has no NAME.in and NAME.out pairs", .0.display())]
    Empty(PathBuf),
}

impl Case {
    /// The built-in cases, shortest first.
    pub fn corpus(problem: &Problem) -> Vec<Self> {
        let cases = gridjudge_corpus::cases(problem.name).into_iter().map(|case| Self {
            origin: Origin::Corpus(case.name),
            input: case.input.to_owned(),
            stored_output: Some(case.output.to_owned()),
        });
        cases.collect()
    }

    /// Each `NAME.in` in a folder with its `NAME.out`, in order of name.
    ///
    /// # Errors
    ///
    /// There are none, or a file is missing or unreadable.
    pub fn folder(folder: &Path) -> Result<Vec<Self>, FolderError> {
        let read = |path: PathBuf| match fs::read(&path) {
            Ok(bytes) => Ok(decode(&bytes).into_owned()),
            Err(error) => Err(FolderError::Unreadable(path, error)),
        };
        let mut paths: Vec<PathBuf> = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(|error| FolderError::Unreadable(folder.to_owned(), error))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        if paths.is_empty() {
            return Err(FolderError::Empty(folder.to_owned()));
        }
        paths.sort();
        let cases = paths.into_iter().map(|path| {
            let (input, output) = (read(path.clone())?, read(path.with_extension("out"))?);
            Ok(Self { origin: Origin::File(path), input, stored_output: Some(output) })
        });
        cases.collect()
    }
}

impl From<Recipe> for Case {
    fn from(recipe: Recipe) -> Self {
        Self { origin: Origin::Generated(recipe), input: recipe.build(), stored_output: None }
    }
}
