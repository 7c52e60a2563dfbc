//! A second build of a C or C++ program, which stops at the line of its first bad access.

use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::Recipe;
use gridjudge_formats::Fault;
use gridjudge_languages::sanitizer::{Stop, stop};
use gridjudge_languages::{Builder, Variant};
use gridjudge_runner::{Job, Limits};

use super::experiments::{Experiments, legal_case};
use super::hint;
use crate::case::Case;
use crate::counterexample::Counterexample;
use crate::note::{Note, NoteKind};

/// It is many times slower than the real build, and most bad accesses come early.
const TIME: Duration = Duration::from_millis(1200);
const SMALL_SAMPLE: u64 = 40;

pub(crate) enum Sanitized {
    Built { job: Box<Job>, source: String },
    Unavailable,
}

impl Sanitized {
    /// `None` for a language that has no sanitizers.
    pub(crate) fn build(builder: &Builder) -> Result<Option<Self>> {
        let Some(mut job) = builder.variant(Variant::Sanitized)? else {
            return Ok(builder.has_variants().then_some(Self::Unavailable));
        };
        job.limits = Limits { time: TIME, memory: 3 * builder.limits().memory + (256 << 20) };
        // A stack that is slow to fill would outlast the time.
        job.stack = job.stack.min(256 << 20);
        job.stderr_kept = 1 << 20;
        Ok(Some(Self::Built { job: Box::new(job), source: builder.source().display().to_string() }))
    }

    pub(super) fn on_failure(
        &self,
        experiments: &mut Experiments<'_, '_>,
        found: &Counterexample,
    ) -> Result<Option<Note>> {
        let Self::Built { job, source } = self else { return Ok(Some(unavailable())) };
        let run = experiments.run_job(
            job.for_answer(found.finding.smallest.answer().map_or(0, <[u8]>::len)),
            &found.finding.smallest.case.input,
        )?;
        Ok(match run.and_then(|run| stop(&run, source)) {
            Some(Stop::At(text)) => Some(NoteKind::Sanitizer.note(text)),
            // Its frames are larger than the real build's, so only a real segfault is explained.
            Some(Stop::StackOverflow) => {
                let failure = &found.finding.smallest;
                (failure.fault == Fault::Crash && failure.run.exit.signal() == Some(libc::SIGSEGV))
                    .then(hint::stack_overflow)
            }
            None => None,
        })
    }

    pub(crate) fn on_sample(
        &self,
        experiments: &mut Experiments<'_, '_>,
        stored: &[Case],
        seed: u64,
    ) -> Result<Option<Note>> {
        let Self::Built { job, source } = self else { return Ok(Some(unavailable())) };
        let mut small: Vec<Case> = stored.iter().take(SMALL_SAMPLE as usize).cloned().collect();
        let indices = (0..SMALL_SAMPLE).take_while(|&index| index == 0 || experiments.has_time());
        small.extend(indices.map_while(|index| experiments.random_case(seed, index)));
        let large = large_sample(experiments, seed);
        let (first, rest) = small.split_at(small.len().min(1));
        // A report takes long to write, so a program that fails everywhere gets only the first case.
        for cases in [first, rest, &large] {
            let mut job = job.clone();
            job.limits.time = TIME.min(experiments.time_left()).max(TIME / 4);
            let stops = experiments.each(cases, 1, |worker, case| {
                let tidy = case.as_on_unix()?;
                Ok(Some(stop(
                    &worker.program.run(&job, &tidy.as_ref().unwrap_or(case).input)?,
                    source,
                )))
            })?;
            for (case, stop) in cases.iter().zip(stops) {
                if let Some(Some(Stop::At(text))) = stop {
                    let text = format!(
                        "{text} That happens on {}, and may fail on another judge.",
                        case.origin
                    );
                    return Ok(Some(NoteKind::Sanitizer.note(text).about(case.visibility)));
                }
            }
        }
        Ok(None)
    }
}

/// Two shapes and a large random case, as far as the problem has them.
fn large_sample(experiments: &Experiments<'_, '_>, seed: u64) -> Vec<Case> {
    let problem = experiments.problem;
    let mut recipes: Vec<Recipe> =
        problem.shapes().iter().take(2).map(|name| Recipe::named(name, seed)).collect();
    if problem.profile().sides.is_some() {
        recipes.push(Recipe::large(seed));
    }
    recipes.iter().filter_map(|recipe| legal_case(problem, recipe)).collect()
}

fn unavailable() -> Note {
    NoteKind::Sanitizer.note("The program could not be built with the sanitizers, so bad accesses were not looked for. Their libraries may be missing.")
}
