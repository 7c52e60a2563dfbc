//! Notes on what a run left out, and how near it came to the limits.

use gridjudge_differential::Tally;
use gridjudge_formats::{Fault, Objective};
use gridjudge_runner::megabytes;

use crate::counterexample::FLAKY_ADVICE;
use crate::note::{Note, NoteKind};
use crate::options::Options;
use crate::problem::Judged;
use crate::report::Report;
use crate::testing::Record;

const NEAR: f64 = 0.8;

/// For a program that passed every case that it got.
pub(crate) fn on_acceptance(
    report: &Report,
    record: &Record,
    options: &Options,
    problem: &dyn Judged,
) -> Vec<Note> {
    let limits = report.limits;
    let mut notes = Vec::from_iter(
        cut_short(&report.tally, options, problem).filter(|_| report.objective == Objective::Pass),
    );
    if let Some((case, fault)) = &record.forgiven {
        let origin = &case.origin;
        notes.push(NoteKind::Flaky.note(match fault {
            Fault::Time => format!("It got TLE once and passed when run again alone, on {origin}."),
            _ => format!(
                "It got {fault} once in a warm run, on {origin}, and then passed that case both warm \
                 and in a fresh process. {FLAKY_ADVICE}"
            ),
        }).about(case.visibility));
    }
    if let Some((time, origin, visibility)) = &record.usage.slowest
        && time.div_duration_f64(limits.time) > NEAR
    {
        let time = time.as_secs_f64();
        let limit = limits.time.as_secs_f64();
        notes.push(NoteKind::NearLimit.note(format!(
            "It took {time:.2} s of its {limit} s on {origin}, so a slower judge may say TLE."
        )).about(*visibility));
    }
    let memory = megabytes(record.usage.peak_memory);
    let limit = megabytes(limits.memory);
    if memory > NEAR * limit {
        notes.push(NoteKind::NearLimit.note(format!("It used {memory:.0} MB of its {limit} MB.")));
    }
    notes
}

fn cut_short(tally: &Tally, options: &Options, problem: &dyn Judged) -> Option<Note> {
    if [tally.small, tally.large].iter().all(|count| count.run >= count.planned) {
        return None;
    }
    let (cause, remedy) = match options.seconds {
        Some(_) => ("--seconds ran out".to_owned(), "Leave out --seconds and add"),
        None => (
            format!("the random cases took over {} s", problem.terms().random_time.as_secs()),
            "Add",
        ),
    };
    let left = match tally.large.planned.saturating_sub(tally.large.run) {
        0 => String::new(),
        large => format!("; {large} of those left out were full-size"),
    };
    let run = tally.run();
    let planned = tally.small.planned + tally.large.planned;
    let cases = options.cases.unwrap_or(problem.profile().random_cases);
    Some(NoteKind::CutShort.note(format!(
        "Only {run} of {planned} cases were run, because {cause}{left}. {remedy} --cases {cases} to \
         run them all."
    )))
}
