//! What the benches need of the guard.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridjudge_guard::{Checkout, Report};

use crate::whole::ROOT;

/// This workspace, where it stands.
///
/// # Errors
///
/// Cargo cannot read it.
pub fn working_tree() -> Result<Checkout> {
    Checkout::in_place(Path::new(ROOT))
}

/// Runs Cargo with these arguments, and copies the program that it builds to `copy`.
///
/// # Errors
///
/// The build fails.
pub fn build(checkout: &Checkout, arguments: &[&str], copy: PathBuf) -> Result<PathBuf> {
    let (command, rest) = arguments.split_first().context("Cargo needs a command")?;
    let built = checkout.build(command, rest)?.pop().context("Cargo built no program")?;
    fs::copy(built.path, &copy)?;
    Ok(copy)
}

/// Prints a report.
///
/// # Errors
///
/// A row is surely slower.
pub fn conclude(report: &Report) -> Result<()> {
    print!("{report}");
    ensure!(!report.is_slower(), "the working tree is slower than {}", report.revision);
    Ok(())
}
