//! `gridjudge grade`

mod row;
mod sheet;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_judge::{Grader, Language, Submission, defer_interrupts};
use serde::Serialize;
use walkdir::WalkDir;

use crate::arguments::Grade;
use crate::progress::Progress;
use crate::style::printable;
use crate::{Status, judge, output, replace};
use row::Row;

#[derive(Serialize)]
struct Json<'a> {
    problem: &'a str,
    seed: u64,
    results: &'a [Row],
    skipped: &'a [String],
}

pub(crate) fn run(Grade { problem, paths, csv, cases, run }: &Grade) -> Result<Status> {
    let options = judge::options(cases, run)?;
    if let Some(path) = csv {
        replace::check(path, sheet::CSV_SIGNATURE, "table of grades")?;
    }
    // A file that is named but missing gets a row with its error.
    let is_source = |path: &PathBuf| {
        Language::of_source(path).is_some()
            || paths.contains(path) && (options.language.is_some() || !path.exists())
    };
    let (sources, skipped): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.iter().flat_map(|path| files(path)).partition(is_source);
    let skipped: Vec<String> = skipped.iter().map(|path| path.display().to_string()).collect();
    ensure!(
        !sources.is_empty(),
        "there is no source file to grade; found: {}",
        if skipped.is_empty() { "nothing".into() } else { skipped.join(", ") }
    );

    let rows = defer_interrupts(|| {
        let (progress, language) = (Progress::new(), options.language);
        let grader = Grader::new(problem, options)?;
        let grade = |(index, file): (usize, &PathBuf)| {
            let place = format!(
                "{} of {}, {}",
                index + 1,
                sources.len(),
                printable(&file.to_string_lossy())
            );
            let report = grader.grade(&Submission::Source(file.clone()), &|activity| {
                progress.count(format_args!("{place}: {activity}"))
            });
            Row::new(file, language.or(Language::of_source(file)), report)
        };
        Ok(sources.iter().enumerate().map(grade).collect::<Vec<Row>>())
    })?;

    if cases.json {
        output::print_json(&Json {
            problem: problem.name,
            seed: cases.seed,
            results: &rows,
            skipped: &skipped,
        })?;
    } else {
        output::print_styled(&sheet::text(&rows, &skipped))?;
    }
    if let Some(path) = csv {
        replace::write(
            path,
            &sheet::csv(&rows, &skipped)?,
            sheet::CSV_SIGNATURE,
            "table of grades",
        )?;
    }
    let unjudged = rows.iter().filter(|row| row.verdict == row::ERROR).count();
    ensure!(unjudged == 0, "{unjudged} of {} files could not be judged", rows.len());
    Ok(if rows.iter().all(|row| row.verdict == "AC") { Status::Fine } else { Status::Finding })
}

/// A file itself, or the files in a folder and below it, but for hidden ones. What cannot be read
/// is listed too, so that it is never passed over in silence.
fn files(path: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    visible.filter_map(|entry| match entry {
        Ok(entry) if entry.depth() == 0 && entry.path().is_dir() || entry.file_type().is_dir() => {
            None
        }
        Ok(entry) => Some(entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    })
}
