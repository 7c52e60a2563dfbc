//! Notes on what a run covered, and how near it came to the limits.

use crate::NoteKind::{CutShort, Flaky, NearLimit};
use crate::counterexample::FLAKY_ADVICE;
use crate::trial::{PATIENCE, Record, TimeBound};
use crate::{Fault, Limits, Note, Options, Tally, megabytes};

const NEAR: f64 = 0.8;

/// For a program that passed every case that it got.
pub(crate) fn notes(
    tally: &Tally,
    record: &Record,
    limits: Limits,
    options: &Options,
    (usual_cases, usual_bound): (u64, TimeBound),
) -> Vec<Note> {
    let mut notes = Vec::new();
    let (run, planned) =
        (tally.small.run + tally.large.run, tally.small.planned + tally.large.planned);
    if [tally.small, tally.large].iter().any(|count| count.run < count.planned) {
        let patience = if let TimeBound::Total(total) = usual_bound { total } else { PATIENCE };
        let (cause, remedy) = match options.seconds {
            Some(_) => ("--seconds ran out".to_owned(), "Leave out --seconds and add"),
            None => (format!("the random cases took over {} s", patience.as_secs()), "Add"),
        };
        let left = match tally.large.planned.saturating_sub(tally.large.run) {
            0 => String::new(),
            large => format!("; {large} of those left out were full-size"),
        };
        notes.push(CutShort.note(format!(
            "Only {run} of {planned} cases were run, because {cause}{left}. {remedy} --cases {} to \
             run them all.",
            options.cases.unwrap_or(usual_cases),
        )));
    }
    if let Some((origin, fault)) = &record.forgiven {
        notes.push(Flaky.note(match fault {
            Fault::Time => format!("It got TLE once and passed when run again alone, on {origin}."),
            _ => format!(
                "It got {} once in a warm run, on {origin}, and then passed that case both warm \
                 and afresh. {FLAKY_ADVICE}",
                fault.code()
            ),
        }));
    }
    if let Some((time, origin)) = &tally.slowest
        && time.div_duration_f64(limits.time) > NEAR
    {
        let (time, limit) = (time.as_secs_f64(), limits.time.as_secs_f64());
        notes.push(NearLimit.note(format!(
            "It took {time:.2} s of its {limit} s on {origin}, so a slower judge may say TLE."
        )));
    }
    let (memory, limit) = (megabytes(tally.peak_memory), megabytes(limits.memory));
    if memory > NEAR * limit {
        notes.push(NearLimit.note(format!("It used {memory:.0} MB of its {limit} MB.")));
    }
    notes
}
