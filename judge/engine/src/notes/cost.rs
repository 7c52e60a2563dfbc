//! Saying what a broken limit's cost grows with.

use crate::note::{Note, NoteKind};
use anyhow::Result;
use gridjudge_differential::fits_screen;

use super::experiments::{Experiments, with_feature};
use crate::failure::FailedRun;
use gridjudge_formats::Fault;
use gridjudge_runner::{Run, megabytes};

/// A feature is tried at these fractions of its value.
const DIVISORS: [i64; 3] = [8, 512, 1 << 20];
/// It matters if the cost then falls to under a third.
const FALL: f64 = 3.0;

pub(super) fn describe(
    experiments: &mut Experiments<'_, '_>,
    failure: &FailedRun,
) -> Result<Option<Note>> {
    let problem = experiments.problem;
    let (input, answer) = (failure.input_text(), failure.answer_text());
    let mut job = experiments.program().job.for_answer(failure.answer().map_or(0, <[u8]>::len));
    let (what, limit, unit, cost): (_, _, _, fn(&Run) -> f64) = match failure.fault {
        Fault::Time => ("time", job.limits.time.as_secs_f64(), "s", |run| run.time.as_secs_f64()),
        Fault::Memory => {
            ("memory", megabytes(job.limits.memory), "MB", |run| megabytes(run.memory))
        }
        _ => return Ok(None),
    };
    job.limits.time = job.limits.time.div_f64(FALL).min(experiments.time_left() / 2);

    // The later features are the more particular, and nearly any cost grows with the size.
    let mut lowered = Vec::new();
    for divisor in DIVISORS {
        for feature in problem.pitfalls().features.iter().rev() {
            let (Some(value), Some(range)) = (feature.of(&input, &answer), feature.range()) else {
                continue;
            };
            // Keeping the remainder keeps the program on the same path.
            let lower = (value / divisor / 4 * 4 + value % 4).max(*range.start());
            let input =
                with_feature(problem, feature, &input, lower).filter(|_| 2 * lower <= value);
            let probe = input.map(|input| (feature.name, value, lower, input));
            lowered.extend(probe.filter(|probe| !lowered.contains(probe)));
        }
    }
    let jobs: Vec<_> =
        lowered.iter().map(|lowered| (job.clone(), lowered.3.as_str().into())).collect();
    let mut growth: Vec<(&str, String)> = Vec::new();
    for ((name, value, lower, _), run) in lowered.iter().zip(experiments.run_jobs(&jobs)?) {
        let is_cheap = |run: &Run| {
            run.exit.failure().is_none() && run.time <= job.limits.time && cost(run) * FALL < limit
        };
        if let Some(run) = run.filter(is_cheap)
            && growth.iter().all(|known| known.0 != *name)
        {
            let amount = match failure.fault {
                Fault::Memory if run.memory == 0 => "under 8".to_owned(),
                Fault::Memory => format!("{:.0}", cost(&run)),
                _ => format!("{:.3}", cost(&run)),
            };
            growth.push((name, format!("Its {what} grows with {name}: over {limit} {unit} at {value}, and {amount} {unit} at {lower}.")));
        }
    }

    let bytes = failure.input().len();
    let small = fits_screen(failure.input())
        .then(|| format!("A small input used this much {what}: it has only {bytes} bytes."));
    let sentences: Vec<String> =
        small.into_iter().chain(growth.into_iter().take(2).map(|growth| growth.1)).collect();
    Ok((!sentences.is_empty()).then(|| NoteKind::Condition.note(sentences.join(" "))))
}
