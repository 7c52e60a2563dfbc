//! A program as someone hands it in, and which files are a part of it.

use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use crate::code;
use crate::language::Language;
use crate::neighbours;
use crate::sources::{Others, PrivateCopy, Sources};

const MOST_SOURCE_BYTES: u64 = 512 << 20;
const HEADERS: [&str; 10] = ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp"];

/// A program to build.
#[derive(Clone, Debug)]
pub enum Submission {
    /// A source file, which may use the sources beside it.
    Source(PathBuf),
    /// A folder that holds one program, and the path in it of the file that starts that.
    Folder(PathBuf, PathBuf),
    /// The same in a private copy, outside which it can use nothing.
    Copy {
        /// The copy.
        folder: PathBuf,
        /// The path in it of the file that starts the program.
        entry: PathBuf,
        /// How messages call the folder.
        name: PathBuf,
    },
    /// A program and its arguments, which are run as they are, in the current folder.
    Command(Vec<OsString>),
}

impl Submission {
    /// How messages call the file that starts it. It is empty for a command.
    pub fn name(&self) -> PathBuf {
        match self {
            Self::Source(path) => path.clone(),
            Self::Folder(name, entry) | Self::Copy { name, entry, .. } => name.join(entry),
            Self::Command(_) => PathBuf::new(),
        }
    }

    /// The language that the file's extension or the command's name shows.
    pub fn language(&self) -> Option<Language> {
        match self {
            Self::Command(words) => Language::of_command(words.first()?),
            _ => Language::of_source(&self.name()),
        }
    }

    pub(crate) fn sources(&self) -> Result<Sources> {
        let name = self.name();
        let (folder, entry) = match self {
            Self::Command(_) => return Ok(Sources::default()),
            Self::Source(path) => return beside(path),
            Self::Folder(folder, entry) | Self::Copy { folder, entry, .. } => {
                (absolute(folder)?, entry)
            }
        };
        let entry = folder.join(entry);
        let bytes = read(&entry)?;
        let walk = WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
        let files: Vec<PathBuf> =
            walk.map(|file| file.into_path()).filter(|path| path.is_file()).collect();
        let is_part = |path: &&PathBuf| {
            **path != entry
                && !neighbours::is_test_or_build_script(path.strip_prefix(&folder).unwrap_or(path))
        };
        let mut roots = roots(&entry, &code::decode(&bytes));
        roots.retain(|root| root.starts_with(&folder));
        let copy = match self {
            Self::Copy { name, .. } => Some(PrivateCopy {
                hash: hash(&folder, &files, &entry)?,
                folder: folder.clone(),
                name: name.clone(),
            }),
            _ => None,
        };
        let others = Others::Own(files.iter().filter(is_part).cloned().collect());
        Ok(Sources { entry, bytes, name, others, roots, readable: vec![folder], copy })
    }
}

impl Language {
    /// Whether a file's extension is that of a source or a header, in any language.
    pub fn is_source_or_header(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        Self::is_source(path) || HEADERS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }
}

fn beside(path: &Path) -> Result<Sources> {
    let bytes = read(path)?;
    let entry = absolute(path)?;
    let real = entry.canonicalize()?;
    // A compiler's errors would quote that file.
    ensure!(
        real.extension() == entry.extension() || Language::is_source_or_header(&real),
        "{} is a link to a file that is not a source",
        path.display()
    );
    let text = code::decode(&bytes);
    let roots = roots(&entry, &text);
    let found = roots
        .iter()
        .flat_map(|root| neighbours::sources(root, &text, Language::is_source_or_header));
    let mut readable: Vec<PathBuf> = found.collect();
    readable.sort();
    let is_beside = |other: &&PathBuf| **other != entry && other.parent() == entry.parent();
    let others = Others::Beside(readable.iter().filter(is_beside).cloned().collect());
    readable.push(entry.clone());
    Ok(Sources { name: path.into(), entry, others, roots, readable, copy: None, bytes })
}

/// The entry's folder, and the root of its Java package if it lies in one.
fn roots(entry: &Path, text: &str) -> Vec<PathBuf> {
    let folder = entry.parent().unwrap_or(entry);
    let code = code::without_comments(text);
    let package = code.trim_start().strip_prefix("package ").and_then(|rest| rest.split_once(';'));
    let below: PathBuf =
        package.iter().flat_map(|(name, _)| name.split('.')).map(str::trim).collect();
    let depth = below.iter().count();
    let root = folder.ancestors().nth(depth).filter(|_| depth > 0 && folder.ends_with(&below));
    [folder].into_iter().chain(root).map(PathBuf::from).collect()
}

fn hash(folder: &Path, files: &[PathBuf], entry: &Path) -> Result<u128> {
    let mut hasher = Xxh3::new();
    for path in files {
        (path.strip_prefix(folder)?, path == entry, fs_err::read(path)?).hash(&mut hasher);
    }
    Ok(hasher.digest128())
}

fn read(source: &Path) -> Result<Vec<u8>> {
    let name = source.display().to_string();
    let read = || -> Result<_> {
        let file = source.metadata()?;
        ensure!(file.is_file(), "it is not a file");
        ensure!(file.len() <= MOST_SOURCE_BYTES, "it is larger than the limit of 512 MiB");
        Ok(std::fs::read(source)?)
    };
    if name.contains(' ') && !source.exists() {
        return read().context(format!(
            "cannot read '{name}'; if that is a command, put it after -- without the quotes"
        ));
    }
    read().context(format!("cannot read {name}"))
}
