//! `gridjudge grade`

mod feedback;
mod files;
mod modules;
mod row;
mod sheet;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_judge::{Grader, Language, Options, Report, Submission};
use serde::Serialize;

use crate::arguments::Grade;
use crate::judge::Verdict;
use crate::problem::Opened;
use crate::progress::Progress;
use crate::style::printable;
use crate::{Status, options, output, replace, replay};
use files::Skipped;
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

struct Graded {
    file: PathBuf,
    report: Result<Report>,
}

/// A row of the table, and what `judge` would print for its program.
struct Page {
    /// Its program's place among the sources.
    index: usize,
    row: Row,
    verdict: String,
}

pub(crate) fn run(arguments: &Grade) -> Result<Status> {
    let Grade { problem, paths, csv, feedback, cases, run } = arguments;
    let target = problem.find()?;
    let options = options::for_judging(&target, cases, run, true, &[csv, feedback])?;
    if let Some(path) = csv {
        replace::check(path, sheet::CSV_SIGNATURE, TABLE)?;
    }
    let (sources, mut skipped) = files::find(paths, options.language.is_some());
    let found = skipped.iter().map(|one| format!("{} ({})", files::name(&one.path), one.reason));
    ensure!(
        !sources.is_empty(),
        "there is no source file to grade; found: {}",
        Vec::from_iter(found).join(", ")
    );
    let page_paths =
        feedback.as_ref().map(|folder| feedback::prepare(folder, &sources)).transpose()?;

    let (name, is_official, pages) = target.with_options(&options, |opened| {
        let pages = grade(opened, arguments, &options, &sources, &mut skipped)?;
        Ok((opened.wording.name.clone(), opened.problem.profile().has_official_tests, pages))
    })?;

    // Each result is written even if another cannot be.
    let mut written = Vec::new();
    let mut rows = Vec::new();
    for Page { index, row, verdict } in pages {
        if let Some(paths) = &page_paths {
            written.push(feedback::write(&paths[index], &row, &verdict, is_official));
        }
        rows.push(row);
    }
    if let Some(path) = csv {
        written.push(replace::write(
            path,
            &sheet::csv(&rows, &skipped)?,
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
            skipped: skipped.iter().map(|one| files::name(&one.path)).collect(),
            skipped_reasons: skipped.iter().map(|one| one.reason.as_str()).collect(),
        })
    } else {
        output::print_styled(&sheet::text(&rows, &skipped, is_official))
    });
    written.into_iter().collect::<Result<()>>()?;

    let unjudged = rows.iter().filter(|row| row.verdict == row::ERROR).count();
    ensure!(unjudged == 0, "{unjudged} of {} files could not be judged", rows.len());
    Ok(Status::finding_if(rows.iter().any(|row| row.verdict != "AC")))
}

/// Judges every source. One that turns out to be a helper module is added to `skipped`.
fn grade(
    opened: &Opened<'_>,
    arguments: &Grade,
    options: &Options,
    sources: &[PathBuf],
    skipped: &mut Vec<Skipped>,
) -> Result<Vec<Page>> {
    let progress = Progress::new();
    let grader = Grader::new(opened.judged(), options, &|activity| progress.count(activity))?;
    let mut graded = Vec::new();
    for (index, file) in sources.iter().enumerate() {
        let place =
            format!("{} of {}, {}", index + 1, sources.len(), sheet::one_line(&files::name(file)));
        let on_run = |activity: &str| progress.count(format_args!("{place}: {activity}"));
        let report = grader.grade(&Submission::Source(file.clone()), &on_run);
        graded.push(Graded { file: file.clone(), report });
    }
    drop(progress);

    let random_cases = grader.random_cases();
    let wanted = options.cases.unwrap_or(Grader::DEFAULT_CASES);
    if (1..wanted).contains(&random_cases) {
        output::warning(&format!(
            "there was time or memory to make only {random_cases} random cases; add --cases {wanted} to make them all"
        ));
    }

    let owners = modules::owners(&graded);
    let mut pages = Vec::new();
    for (index, Graded { file, report }) in graded.into_iter().enumerate() {
        if let Some(owner) = owners[index] {
            let reason = format!("a module that {} imports", files::name(&sources[owner]));
            skipped.push(Skipped { path: file, reason });
            continue;
        }
        let row = Row::new(&file, options.language.or(Language::of_source(&file)), &report);
        let verdict = match report {
            Ok(report) => {
                let mut verdict = Verdict::new(opened, &arguments.cases, report);
                verdict.replay = Some(replay_command(opened, arguments, &file, random_cases));
                verdict.to_string()
            }
            Err(error) => printable(&format!("It could not be judged: {error:#}\n")),
        };
        pages.push(Page { index, row, verdict });
    }
    Ok(pages)
}

/// The command that judges one program on the same cases.
fn replay_command(
    opened: &Opened<'_>,
    arguments: &Grade,
    file: &Path,
    random_cases: u64,
) -> String {
    let command = &opened.wording.judge_command;
    let mut cases = format!(" --seed {} --cases {random_cases}", arguments.cases.seed);
    if opened.problem.profile().has_official_tests {
        cases.clear();
    }
    let tests = replay::flag("--tests", arguments.cases.tests.as_deref());
    let flags = options::verdict_flags(&arguments.run);
    format!("{command} {}{cases}{tests}{flags}", replay::path(file))
}
