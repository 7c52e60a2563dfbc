//! `gridjudge export`

mod cases;
mod kattis;
mod staging;
mod tex;

use anyhow::{Context, Result, ensure};
use gridjudge_differential::AnyProblem;

use crate::arguments::{Export, Format};
use crate::progress::Progress;
use crate::style::printable;
use crate::{Status, output};

/// Paths within the package, and their contents.
type Files = Vec<(String, String)>;

pub(crate) fn run(Export { problem, folder, format }: &Export) -> Result<Status> {
    let problem = problem.find()?.declared("export")?;
    let context = || format!("cannot export to {}", folder.display());
    ensure!(
        staging::is_free(folder),
        "{}: it exists and is not an empty folder; choose another name",
        context()
    );

    let cases = cases::choose(problem, &Progress::new())?;
    if problem.checker().is_some() {
        output::warning(
            "the package has no output validator, so it accepts only one of the right answers",
        );
    }
    let count = cases.len();
    let files: Files = match format {
        Format::Flat => cases.into_iter().flat_map(|case| case.files("", "out")).collect(),
        &package => kattis::files(problem, package, folder, cases),
    };
    let write = || staging::write(folder, &files).with_context(context);
    #[cfg(unix)]
    let write = || gridjudge_judge::defer_interrupts(write);
    write()?;
    let megabytes = files.iter().map(|file| file.1.len()).sum::<usize>() as f64 / 1e6;
    output::print(&format!(
        "Wrote {count} cases ({megabytes:.1} MB) to {}.\n",
        printable(&folder.to_string_lossy())
    ))?;
    Ok(Status::Fine)
}
