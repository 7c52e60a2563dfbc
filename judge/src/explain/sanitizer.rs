//! A second build of a C or C++ program, which stops at the line of its first bad access.

use std::time::Duration;

use anyhow::Result;

use super::hint;
use super::probe::{Prober, legal_case};
use crate::build::{Builder, Variant};
use crate::counterexample::Counterexample;
use crate::fault::Fault;
use crate::runner::{Job, Run};
use gridjudge_differential::{Case, Limits, Note, NoteKind, Recipe, Schedule, StageKind};

/// Leaks are no fault in a program that is about to end. A failed assertion gets a stack trace.
const ASAN_OPTIONS: &str = "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:alloc_dealloc_mismatch=0:color=never";
const UBSAN_OPTIONS: &str = "print_stacktrace=1:color=never";
/// It is many times slower than the real build, and most bad accesses come early.
const TIME: Duration = Duration::from_millis(1200);
const SMALL_SAMPLE: u64 = 40;

pub(crate) enum Sanitized {
    Built { job: Job, source: String },
    Unavailable,
}

/// Where the sanitizers stopped the program.
enum Stop {
    StackOverflow,
    At(String),
}

impl Sanitized {
    /// `None` for a language that has no sanitizers.
    pub(crate) fn build(builder: &Builder) -> Result<Option<Self>> {
        let Some(mut job) = builder.variant(Variant::Sanitized)? else {
            return Ok(builder.has_variants().then_some(Self::Unavailable));
        };
        job.limits = Limits { time: TIME, memory: 3 * builder.limits.memory + (256 << 20) };
        // A stack that is slow to fill would outlast the time.
        job.stack = job.stack.min(256 << 20);
        job.stderr_kept = 1 << 20;
        let job = with_sanitizer_options(job);
        Ok(Some(Self::Built { job, source: builder.source.display().to_string() }))
    }

    pub(super) fn on_failure(
        &self,
        prober: &mut Prober<'_, '_>,
        found: &Counterexample,
    ) -> Result<Option<Note>> {
        let Self::Built { job, source } = self else { return Ok(Some(unavailable())) };
        let run = prober.run_job(
            job.for_answer(found.finding.smallest.expected.len()),
            &found.finding.smallest.input,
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

    pub(crate) fn on_sample(&self, prober: &mut Prober<'_, '_>, seed: u64) -> Result<Option<Note>> {
        let Self::Built { job, source } = self else { return Ok(Some(unavailable())) };
        let stored = Schedule::new(prober.problem, seed).cases(|kind| kind == StageKind::Stored)?;
        let mut small: Vec<Case> = stored.flatten().take(SMALL_SAMPLE as usize).collect();
        let indices = (0..SMALL_SAMPLE).take_while(|&index| index == 0 || prober.has_time());
        small.extend(indices.map_while(|index| prober.random_case(seed, index)));
        let large = large_sample(prober, seed)?;
        let (first, rest) = small.split_at(small.len().min(1));
        // A report takes long to write, so a program that fails everywhere gets only the first case.
        for cases in [first, rest, &large] {
            let mut job = job.clone();
            job.limits.time = TIME.min(prober.time_left()).max(TIME / 4);
            let jobs: Vec<_> =
                cases.iter().map(|case| (job.clone(), case.input.as_str())).collect();
            for (case, run) in cases.iter().zip(prober.run_jobs(&jobs)?) {
                if let Some(Stop::At(text)) = run.and_then(|run| stop(&run, source)) {
                    let text = format!(
                        "{text} That happens on {}, and may fail on another judge.",
                        case.origin
                    );
                    return Ok(Some(NoteKind::Sanitizer.note(text)));
                }
            }
        }
        Ok(None)
    }
}

pub(crate) fn with_sanitizer_options(job: Job) -> Job {
    job.with("ASAN_OPTIONS", ASAN_OPTIONS).with("UBSAN_OPTIONS", UBSAN_OPTIONS)
}

/// Two shapes and a large random case, as far as the problem has them.
fn large_sample(prober: &Prober<'_, '_>, seed: u64) -> Result<Vec<Case>> {
    let problem = prober.problem;
    let mut recipes: Vec<Recipe> =
        problem.shapes()?.iter().take(2).map(|name| Recipe::named(name, seed)).collect();
    if problem.profile().sides.is_some() {
        recipes.push(Recipe::large(seed));
    }
    Ok(recipes.iter().filter_map(|recipe| legal_case(problem, recipe)).collect())
}

fn unavailable() -> Note {
    NoteKind::Sanitizer.note("The program could not be built with the sanitizers, so bad accesses were not looked for. Their libraries may be missing.")
}

fn stop(run: &Run, source: &str) -> Option<Stop> {
    run.exit.failure()?;
    let report = &run.stderr.start;
    let after = |mark: &str| report.lines().find_map(|line| Some(line.split_once(mark)?.1));
    let cause = if let Some(cause) = after("runtime error: ") {
        // Addresses change from run to run.
        cause.split(' ').filter(|word| !word.starts_with("0x")).collect::<Vec<_>>().join(" ")
    } else {
        let access = if report.contains("WRITE ") { "a write" } else { "a read" };
        match after("SUMMARY: AddressSanitizer: ")?.split([' ', ':']).next()? {
            "stack-overflow" => return Some(Stop::StackOverflow),
            // The program's own assertions and exceptions are on its standard error already.
            "ABRT" => format!(
                "a check in the standard library failed: {}",
                (after(": Assertion '").map(|check| check.trim_end_matches("' failed.")))
                    // libc++ words it so.
                    .or_else(|| Some(after(" assertion ")?.split_once(" failed: ")?.1))?
            ),
            "SEGV" => format!("{access} at an address that the program does not own"),
            "FPE" => "a division by zero".to_owned(),
            kind if kind.contains("buffer-") => format!("{access} outside an array ({kind})"),
            "out-of-memory" | "allocation-size-too-big" => {
                "an allocation that is far too large".to_owned()
            }
            kind => kind.replace('-', " "),
        }
    };
    // The first mention of the person's file is the innermost frame in it.
    let file = format!("{}:", source.rsplit('/').next()?);
    let lines = report
        .lines()
        .filter(|line| line.contains("runtime error: ") || line.trim_start().starts_with('#'));
    let mut mentions =
        lines.flat_map(|line| line.match_indices(&file).map(move |(at, _)| line.split_at(at)));
    let place = mentions.find(|(before, _)| before.is_empty() || before.ends_with(['/', ' ']));
    let line: Option<u32> =
        place.and_then(|(_, rest)| rest[file.len()..].split([':', ' ', ')']).next()?.parse().ok());
    Some(Stop::At(
        line.map_or(format!("{source}: {cause}."), |line| {
            format!("{source}, line {line}: {cause}.")
        }),
    ))
}
