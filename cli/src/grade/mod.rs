//! `gridjudge grade`

mod feedback;
mod files;
mod modules;
mod row;
mod sheet;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_judge::{Grader, Language, Report, Submission, defer_interrupts};
use serde::Serialize;

use crate::arguments::Grade;
use crate::judge::{self, Verdict};
use crate::lookup::Named;
use crate::progress::Progress;
use crate::style::printable;
use crate::{Status, folder, output, replace, replay, table};
use files::Skipped;
use row::Row;

#[derive(Serialize)]
struct Json<'a> {
    problem: &'a str,
    seed: u64,
    results: &'a [Row],
    skipped: Vec<String>,
    skipped_reasons: Vec<&'a str>,
}

struct Graded {
    file: PathBuf,
    report: Result<Report>,
}

pub(crate) fn run(arguments: &Grade) -> Result<Status> {
    let Grade { problem, lookup, paths, csv, feedback, cases, run } = arguments;
    let (named, options) = (lookup.find(problem)?, judge::options(cases, run)?);
    if let Some(path) = csv {
        replace::check(path, sheet::CSV_SIGNATURE, "table of grades")?;
    }
    let language = options.language;
    let (sources, mut skipped) = files::find(paths, language.is_some());
    let found = skipped.iter().map(|one| format!("{} ({})", files::name(&one.path), one.reason));
    ensure!(
        !sources.is_empty(),
        "there is no source file to grade; found: {}",
        Vec::from_iter(found).join(", ")
    );
    let pages = feedback.as_ref().map(|folder| feedback::prepare(folder, &sources)).transpose()?;

    let (graded, random_cases) = defer_interrupts(|| {
        let progress = Progress::new();
        let grader = match &named {
            Named::BuiltIn(problem) => Grader::new(problem, options)?,
            Named::Folder(path) => {
                let problem = folder::open(path, &options)?;
                Grader::of_programs(problem, options, &|activity| progress.count(activity))?
            }
        };
        let grade = |(index, file): (usize, &PathBuf)| {
            let place = format!(
                "{} of {}, {}",
                index + 1,
                sources.len(),
                sheet::one_line(&files::name(file))
            );
            let report = grader.grade(&Submission::Source(file.clone()), &|activity| {
                progress.count(format_args!("{place}: {activity}"))
            });
            Graded { file: file.clone(), report }
        };
        Ok((Vec::from_iter(sources.iter().enumerate().map(grade)), grader.random_cases()))
    })?;
    let wanted = cases.cases.unwrap_or(Grader::DEFAULT_CASES);
    if (1..wanted).contains(&random_cases) {
        output::warning(&format!(
            "there was time or memory to make only {random_cases} random cases; add --cases {wanted} to make them all"
        ));
    }
    let (name, word) = match &named {
        Named::BuiltIn(problem) => (problem.name.into(), problem.name.into()),
        Named::Folder(path) => (path.display().to_string(), folder::word(path)),
    };
    // What `judge` would print, with the command that makes it do so.
    let page = |file: &Path, report| {
        let mut verdict = Verdict::new(Some(&named), cases, report);
        let (tests, limits) = (replay::flag("--tests", cases.tests.as_deref()), run.limit_flags());
        let flags = format!("--seed {} --cases {random_cases}{tests}{limits}", cases.seed);
        verdict.replay =
            Some(format!("{} judge {word} {} {flags}", table::command(), replay::path(file)));
        verdict.to_string()
    };

    let (mut rows, mut written) = (Vec::new(), Ok(()));
    let owners = modules::owners(&graded);
    for (index, Graded { file, report }) in graded.into_iter().enumerate() {
        if let Some(owner) = owners[index] {
            let reason = format!("a module that {} imports", files::name(&sources[owner]));
            skipped.push(Skipped { path: file, reason });
            continue;
        }
        let row = Row::new(&file, language.or(Language::of_source(&file)), &report);
        if let Some(pages) = &pages {
            let unjudged = |error| printable(&format!("It could not be judged: {error:#}\n"));
            let verdict = report.map_or_else(unjudged, |report| page(&file, report));
            written = written.and(feedback::write(&pages[index], &row, &verdict));
        }
        rows.push(row);
    }

    if cases.json {
        output::print_json(&Json {
            problem: &name,
            seed: cases.seed,
            results: &rows,
            skipped: skipped.iter().map(|one| files::name(&one.path)).collect(),
            skipped_reasons: skipped.iter().map(|one| one.reason.as_str()).collect(),
        })?;
    } else {
        output::print_styled(&sheet::text(&rows, &skipped))?;
    }
    if let Some(path) = csv {
        let table = sheet::csv(&rows, &skipped)?;
        replace::write(path, &table, sheet::CSV_SIGNATURE, "table of grades")?;
    }
    written?;
    let unjudged = rows.iter().filter(|row| row.verdict == row::ERROR).count();
    ensure!(unjudged == 0, "{unjudged} of {} files could not be judged", rows.len());
    Ok(if rows.iter().all(|row| row.verdict == "AC") { Status::Fine } else { Status::Finding })
}
