//! A private copy of one student's work, and the file that starts its program.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridjudge_formats::class::{Student, spelled};
use gridjudge_languages::{Language, NoEntry, Submission, find_entry};
use gridjudge_runner::TemporaryFolder;

use crate::arguments::RunOptions;

/// A message names no more files than this.
const NAMED_FILES: usize = 8;

pub(crate) struct Work {
    /// The path in the copy of the file that starts the program.
    pub(crate) entry: PathBuf,
    pub(crate) submission: Submission,
    _copy: TemporaryFolder,
}

impl Work {
    pub(crate) fn open(student: &Student, run: &RunOptions) -> Result<Self> {
        let copy = TemporaryFolder::new()?;
        let folder = copy.path().join("work");
        fs_err::create_dir(&folder)?;
        let files = student.copy_to(&folder)?;
        let entry = entry(&folder, &files, run)?;

        let path = student.path_of(&entry);
        let above = path.ancestors().nth(entry.iter().count()).filter(|_| path.ends_with(&entry));
        let name = above.unwrap_or(Path::new(&student.name)).to_owned();
        Ok(Self {
            submission: Submission::Copy { folder, entry: entry.clone(), name },
            entry,
            _copy: copy,
        })
    }
}

fn entry(folder: &Path, files: &[PathBuf], run: &RunOptions) -> Result<PathBuf> {
    if let Some(wanted) = &run.entry {
        match &named(files, wanted)[..] {
            [] => {}
            [only] => return Ok(only.clone()),
            several => bail!("--entry {} could be any of {}", wanted.display(), list(several)),
        }
    }
    match (find_entry(folder, files), files) {
        (Ok(entry), _) => Ok(entry),
        (Err(NoEntry::NoSource), [only]) if run.language.is_some() => Ok(only.clone()),
        (Err(NoEntry::NoSource), []) => bail!("no program: there is no file"),
        (Err(NoEntry::NoSource), _) => {
            bail!("no program: there is no source file, only {}", list(files))
        }
        (Err(NoEntry::Unclear(candidates)), _) => {
            bail!(
                "it is unclear which of {} is the program; name it with --entry",
                list(&candidates)
            )
        }
    }
}

/// The files that `--entry` fits best: by their whole path, by its end, or without a source's extension.
fn named(files: &[PathBuf], wanted: &Path) -> Vec<PathBuf> {
    let fits: [&dyn Fn(&&PathBuf) -> bool; 3] =
        [&|file| *file == wanted, &|file| file.ends_with(wanted), &|file| {
            Language::is_source(file) && file.with_extension("").ends_with(wanted)
        }];
    let mut found = fits.iter().map(|fits| files.iter().filter(fits).cloned().collect::<Vec<_>>());
    found.find(|files| !files.is_empty()).unwrap_or_default()
}

fn list(files: &[PathBuf]) -> String {
    let names: Vec<String> = files.iter().take(NAMED_FILES).map(|file| spelled(file)).collect();
    match files.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
