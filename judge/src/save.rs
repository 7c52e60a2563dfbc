//! Keeping a counterexample as a test.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_harness::{Case, Origin, Problem};

use crate::Failure;

/// Where a counterexample is kept.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The `.in` file.
    pub path: PathBuf,
    /// Whether it was written now. If not, the folder had the same input already.
    pub is_new: bool,
}

/// Writes `NAME.in` and `NAME.out` under the first free name, unless the folder has this input.
///
/// # Errors
///
/// The files cannot be written.
pub fn save(folder: &Path, problem: &Problem, failure: &Failure) -> Result<Saved> {
    // A folder that cannot be read as tests may still take a new one.
    for case in Case::folder(folder).unwrap_or_default() {
        if let Origin::File(path) = case.origin
            && problem.reprint(&case.input).is_ok_and(|input| input == failure.input)
        {
            return Ok(Saved { path, is_new: false });
        }
    }
    let write = || -> io::Result<Saved> {
        fs::create_dir_all(folder)?;
        let stem = format!("{}-{}", problem.name, failure.fault.code().to_lowercase());
        let [input, output, _] = (1_u64..)
            .map(|number| {
                ["in", "out", "ans"].map(|ending| folder.join(format!("{stem}-{number}.{ending}")))
            })
            .find(|names| names.iter().all(|path| path.symlink_metadata().is_err()))
            .expect("the numbers do not run out");
        File::create_new(&input)?.write_all(failure.input.as_bytes())?;
        File::create_new(output)?.write_all(failure.expected.as_bytes())?;
        Ok(Saved { path: input, is_new: true })
    };
    write().with_context(|| format!("cannot save the counterexample in {}", folder.display()))
}
