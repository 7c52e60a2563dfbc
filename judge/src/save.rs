//! Keeping a counterexample as a test.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_differential::TestFolder;

use crate::Failure;
use crate::released::{Case, Origin};

/// Where a counterexample is kept.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The `.in` file.
    pub path: PathBuf,
    /// Whether it was written now. If not, the folder had the same input already.
    pub is_new: bool,
}

/// Writes `NAME.in` and `NAME.out` under the first free name, unless the folder has the same input.
pub(crate) fn write(
    folder: &Path,
    problem: &str,
    failure: &Failure,
    is_same: impl Fn(&str) -> bool,
) -> Result<Saved> {
    // A folder that cannot be read as tests may still take a new one.
    let tests = TestFolder::find(folder).unwrap_or_default().tests;
    for case in tests.iter().flat_map(Case::read) {
        if let Origin::File(path) = case.origin
            && is_same(&case.input)
        {
            return Ok(Saved { path, is_new: false });
        }
    }
    let write = || -> io::Result<Saved> {
        fs::create_dir_all(folder)?;
        let stem = format!("{problem}-{}", failure.fault.code().to_lowercase());
        let [input, output, _] = (1_u64..)
            .map(|number| {
                ["in", "out", "ans"].map(|ending| folder.join(format!("{stem}-{number}.{ending}")))
            })
            .find(|names| names.iter().all(|path| path.symlink_metadata().is_err()))
            .expect("the numbers do not run out");
        // Half a test would be worse than none, so each gets its name only when both are whole.
        let whole = |text: &str| {
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            file.write_all(text.as_bytes()).map(|()| file)
        };
        let files = [whole(&failure.input)?, whole(&failure.expected)?];
        for (file, name) in files.into_iter().zip([&input, &output]) {
            file.persist_noclobber(name)?;
        }
        Ok(Saved { path: input, is_new: true })
    };
    write().with_context(|| format!("cannot save the counterexample in {}", folder.display()))
}
