//! `gridjudge grade`

mod feedback;
mod row;
mod sheet;
mod student;

use std::path::Path;

use anyhow::{Result, ensure};
use gridjudge_engine::Grader;
use gridjudge_formats::class::{Class, spelled};
use gridjudge_languages::Language;
use gridjudge_runner::TemporaryFolder;
use serde::Serialize;

use crate::arguments::Grade;
use crate::progress::Progress;
use crate::sandbox::Authors;
use crate::status::Status;
use crate::{options, output, replace};
use row::Row;

const TABLE: &str = "table of grades";

#[derive(Serialize)]
struct Json<'a> {
    problem: &'a str,
    seed: u64,
    sandboxed: bool,
    results: &'a [Row],
    skipped: Vec<String>,
    skipped_reasons: Vec<&'a str>,
}

pub(crate) fn run(arguments: &Grade) -> Result<Status> {
    let Grade { problem, paths, csv, feedback, cases, run, .. } = arguments;
    let target = problem.find()?;
    let private = paths.iter().chain(csv).chain(feedback).cloned().collect();
    let options = options::for_judging(&target, cases, run, Authors::Others, private)?;
    if let Some(path) = csv {
        replace::check(path, sheet::CSV_SIGNATURE, TABLE)?;
    }

    // Each result is written even if another cannot be.
    let mut written = Vec::new();
    let mut rows = Vec::new();
    let (name, unit, blank, skipped) =
        target.with_options(&options, &options::named(run), |opened| {
            let unpacked = TemporaryFolder::new()?;
            let Class { students, skipped } = find_class(arguments, unpacked.path())?;
            let page_paths =
                feedback.as_ref().map(|folder| feedback::prepare(folder, &students)).transpose()?;

            let progress = Progress::new();
            let grader =
                Grader::new(opened.problem, &options, &|activity| progress.count(activity))?;
            let mut pages = Vec::new();
            for (number, student) in (1..).zip(&students) {
                let place =
                    format!("{number} of {}, {}", students.len(), sheet::one_line(&student.name));
                let on_run = |activity: &str| progress.count(format_args!("{place}: {activity}"));
                let (row, page) = student::grade(student, &grader, opened, arguments, &on_run)?;
                rows.push(row);
                pages.push(page);
            }
            drop(progress);
            warn_of_few_cases(grader.random_cases(), options.cases);

            for ((path, row), page) in page_paths.iter().flatten().zip(&rows).zip(&pages) {
                written.push(feedback::write(path, row, page, grader.unit()));
            }
            Ok((opened.wording.name.clone(), grader.unit(), grader.blank_scorecard()?, skipped))
        })?;

    if let Some(path) = csv {
        written.push(replace::write(
            path,
            &sheet::csv(&rows, &skipped, blank.as_ref())?,
            sheet::CSV_SIGNATURE,
            TABLE,
        ));
    }
    written.push(if cases.json {
        output::print_json(&Json {
            problem: &name,
            seed: cases.seed,
            sandboxed: options.is_sandboxed(),
            results: &rows,
            skipped: skipped.iter().map(|one| spelled(&one.path)).collect(),
            skipped_reasons: skipped.iter().map(|one| one.reason).collect(),
        })
    } else {
        output::print_styled(&sheet::text(&rows, &skipped, unit, blank.as_ref()))
    });
    written.into_iter().collect::<Result<()>>()?;

    let unjudged = rows.iter().filter(|row| row.verdict == row::ERROR).count();
    ensure!(unjudged == 0, "{unjudged} of {} submissions could not be judged", rows.len());
    Ok(Status::finding_if(rows.iter().any(|row| row.verdict != "AC")))
}

fn find_class(Grade { paths, feedback, cases, .. }: &Grade, unpacked: &Path) -> Result<Class> {
    let mut class = Class::find(paths, unpacked, Language::is_source)?;
    // The teacher may keep these in the class's folder.
    for (folder, reason) in
        [(feedback, "the folder for feedback"), (&cases.tests, "the folder of tests")]
    {
        class.skip(folder.as_deref(), reason);
    }
    let found = class.skipped.iter().map(|one| format!("{} ({})", spelled(&one.path), one.reason));
    let found = Vec::from_iter(found).join(", ");
    ensure!(
        !class.students.is_empty(),
        "there is no source file to grade; found: {}",
        if found.is_empty() { "nothing" } else { &found }
    );
    Ok(class)
}

fn warn_of_few_cases(made: u64, asked: Option<u64>) {
    let wanted = asked.unwrap_or(Grader::DEFAULT_CASES);
    if (1..wanted).contains(&made) {
        output::warning(&format!(
            "there was time or memory to make only {made} random cases; add --cases {wanted} to make them all"
        ));
    }
}
