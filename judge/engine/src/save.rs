//! Keeping a counterexample as a test.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_formats::TestFolder;

use crate::data::Data;
use crate::failure::FailedRun;
use crate::problem::Judged;

/// Where a counterexample is kept.
#[derive(Clone, Debug)]
pub struct Saved {
    /// The `.in` file.
    pub path: PathBuf,
    /// Whether it was written now. If not, the folder had the same input already.
    pub is_new: bool,
}

/// Writes an `.in` and an `.out` file under the first free name that starts with `name`, unless the
/// folder has this input already.
pub fn save(folder: &Path, name: &str, problem: &dyn Judged, failure: &FailedRun) -> Result<Saved> {
    let is_it = |data: &Data| data.bytes().is_ok_and(|bytes| *bytes == failure.input());
    let is_same =
        |saved: Data| is_it(&saved) || problem.normalized(&saved).is_ok_and(|input| is_it(&input));
    // A folder that cannot be read as tests may still take a new one.
    for test in TestFolder::find(folder).unwrap_or_default().pairs {
        if Data::file(&test.input).is_ok_and(is_same) {
            return Ok(Saved { path: test.input, is_new: false });
        }
    }
    let path = write(folder, name, failure)
        .with_context(|| format!("cannot save the counterexample in {}", folder.display()))?;
    Ok(Saved { path, is_new: true })
}

fn write(folder: &Path, name: &str, failure: &FailedRun) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let stem = format!("{name}-{}", failure.fault.to_string().to_lowercase());
    let names = |number: u64| {
        ["in", "out", "ans"].map(|ending| folder.join(format!("{stem}-{number}.{ending}")))
    };
    let is_free = |names: &[PathBuf; 3]| names.iter().all(|path| path.symlink_metadata().is_err());
    let [input_path, answer_path, _] =
        (1..).map(names).find(is_free).expect("the numbers do not run out");

    // Half a test would be worse than none, so each file gets its name only when both are whole.
    let whole = |bytes: &[u8]| {
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        io::Result::Ok(file)
    };
    let input = whole(failure.input())?;
    let answer = whole(failure.answer().unwrap_or_default())?;
    input.persist_noclobber(&input_path)?;
    if failure.answer().is_some() {
        answer.persist_noclobber(answer_path)?;
    }
    Ok(input_path)
}
