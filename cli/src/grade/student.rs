//! Grading one student.

use std::path::Path;

use anyhow::Result;
use gridjudge_engine::{Grader, Progress, Unit};
use gridjudge_formats::Visibility;
use gridjudge_formats::class::Student;
use gridjudge_languages::Language;
use gridjudge_runner::interrupt;

use super::row::Row;
use crate::arguments::Grade;
use crate::judge::Verdict;
use crate::problem::Opened;
use crate::style::printable;
use crate::work::Work;
use crate::{options, replay};

/// The student's row of the table, and the text of the student's page. Only Ctrl-C is an error.
pub(super) fn grade(
    student: &Student,
    grader: &Grader<'_>,
    opened: &Opened<'_>,
    arguments: &Grade,
    progress: Progress<'_>,
) -> Result<(Row, String)> {
    let unjudged =
        |error: &anyhow::Error| printable(&format!("It could not be judged: {error:#}\n"));
    let work = match Work::open(student, &arguments.run) {
        Ok(work) => work,
        Err(error) => {
            return Ok((
                Row::new(student, &student.path, Language::of_source(&student.path))
                    .unjudged(&error),
                unjudged(&error),
            ));
        }
    };
    let language = arguments.run.language.or(work.submission.language());
    let row = Row::new(student, &student.path_of(&work.entry), language);
    let report = grader.grade(&work.submission, progress);
    interrupt::check()?;

    let shown = if arguments.show_tests { Visibility::Secret } else { Visibility::Public };
    Ok(match report {
        // The error may quote a test.
        Err(error) if grader.visibility() > shown => {
            (row.unjudged(&error), "It could not be judged. The table of grades says why.\n".into())
        }
        Err(error) => (row.unjudged(&error), unjudged(&error)),
        Ok(report) => {
            let row = row.judged(&report);
            let mut verdict = Verdict::new(opened, &arguments.cases, report);
            let program = student.whole().unwrap_or(&work.entry);
            verdict.replay = Some(replay_command(opened, arguments, program, grader));
            verdict.shown = shown;
            (row, verdict.to_string())
        }
    })
}

/// The command that judges one program on the same cases.
fn replay_command(
    opened: &Opened<'_>,
    arguments: &Grade,
    program: &Path,
    grader: &Grader<'_>,
) -> String {
    let cases = match grader.unit() {
        Unit::Tests => String::new(),
        Unit::Cases => {
            format!(" --seed {} --cases {}", arguments.cases.seed, grader.random_cases())
        }
    };
    let tests = replay::flag("--tests", arguments.cases.tests.as_deref());
    let flags = options::verdict_flags(&arguments.run);
    format!("{} {}{cases}{tests}{flags}", opened.wording.judge_command, replay::path(program))
}
