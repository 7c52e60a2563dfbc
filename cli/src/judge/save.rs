//! Keeping a counterexample as a test.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_harness::Problem;

use super::verdict::Failure;

/// Writes `NAME.in` and `NAME.out` under the first free name, and returns the former.
pub(super) fn pair(folder: &Path, problem: &Problem, failure: &Failure) -> Result<PathBuf> {
    let write = || -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let stem = format!("{}-{}", problem.name, failure.fault.code().to_lowercase());
        let [input, output] = (1_u64..)
            .map(|number| {
                ["in", "out"].map(|ending| folder.join(format!("{stem}-{number}.{ending}")))
            })
            .find(|pair| pair.iter().all(|path| path.symlink_metadata().is_err()))
            .expect("the numbers do not run out");
        File::create_new(&input)?.write_all(failure.attempt.input.as_bytes())?;
        File::create_new(output)?.write_all(failure.attempt.expected.as_bytes())?;
        Ok(input)
    };
    write().with_context(|| format!("cannot save the counterexample in {}", folder.display()))
}
