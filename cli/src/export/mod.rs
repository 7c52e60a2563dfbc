//! `gridjudge export`

mod cases;
mod files;
mod kattis;
mod staging;
mod tex;

use anyhow::{Context, Result, bail, ensure};

use crate::arguments::{Export, Format};
use crate::output;
use crate::progress::Progress;
use crate::status::Status;
use crate::style::printable;
use files::Files;

pub(crate) fn run(Export { problem, folder, format }: &Export) -> Result<Status> {
    let target = problem.find()?;
    let context = || format!("cannot export to {}", folder.display());
    ensure!(
        staging::is_free(folder),
        "{}: it exists and is not an empty folder; choose another name",
        context()
    );

    let (name, exported, chosen) = target.with(|opened| {
        let refusal = || format!("cannot export {}", opened.wording.name);
        let exported = opened.problem.exported(&opened.wording.stem).with_context(refusal)?;
        if *format == Format::Flat && exported.checker.is_some() {
            bail!(
                "{}: it has several right answers, and the flat format has no checker",
                refusal()
            );
        }
        let chosen = cases::choose(opened.problem, exported.sample, &Progress::new())?;
        Ok((opened.wording.stem.clone(), exported, chosen))
    })?;
    if !chosen.left_out.is_empty() {
        output::warning(&format!(
            "there was no room, or no answer, for these cases: {}",
            chosen.left_out.join(", ")
        ));
    }
    let cases = chosen.cases;
    let count = cases.len();
    let files: Files = match format {
        Format::Flat => cases.into_iter().flat_map(|case| case.files("", "out")).collect(),
        &package => kattis::files(&name, exported, package, folder, cases)?,
    };
    let write = || staging::write(folder, &files).with_context(context);
    #[cfg(unix)]
    let write = || gridjudge_runner::interrupt::defer_interrupts(write);
    write()?;
    let megabytes = files.iter().map(|file| file.1.size()).sum::<usize>() as f64 / 1e6;
    output::print(format!(
        "Wrote {count} cases ({megabytes:.1} MB) to {}.\n",
        printable(&folder.to_string_lossy())
    ))?;
    Ok(Status::Fine)
}
