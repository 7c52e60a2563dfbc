//! The order of a search, with closures for programs and a counter for a clock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::{Failure, Method, Origin, Problem, Stage, StageKind, Tally};
use gridjudge_formats::{Comparison, Fault};
use gridjudge_languages::{WarmOutput, WarmRun};
use gridjudge_runner::{Limits, Run};

use super::*;
use crate::built_in::BuiltIn;
use crate::case::{Case, Expected};
use crate::rule::Rule;
use crate::worker::{Executor, Finished};

const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: 1 << 20 };

fn same(input: &str) -> Result<String, Failure> {
    Ok(input.into())
}

static ECHO: Problem =
    Problem::new("echo", &[Method::new("fast", same)], &[Method::new("naive", same)], |_, _| {
        "0".into()
    });

struct Tried {
    tally: Tally,
    /// The input that failed first.
    failure: Option<String>,
    record: Record,
}

/// Its inputs are numbers, and the right answer is the same number.
#[derive(Clone, Copy)]
struct Fake<'a> {
    fresh: &'a (dyn Fn(u64) -> Run + Sync),
    warm: Option<fn(u64) -> WarmRun>,
    fresh_runs: &'a AtomicU64,
}

impl Executor for Fake<'_> {
    fn run(&mut self, case: &Case, _: u32) -> Result<Finished> {
        self.fresh_runs.fetch_add(1, Relaxed);
        Ok(Finished { run: (self.fresh)(case.input.text()?.parse()?), ruling: None })
    }

    fn run_warm(&mut self, case: &Case, _: u32) -> Result<WarmRun> {
        let number = case.input.text()?.parse()?;
        Ok(self.warm.map_or(WarmRun::Unusable, |warm| warm(number)))
    }
}

fn prints(number: u64) -> Run {
    Run { stdout: number.to_string().into(), ..Run::default() }
}

fn too_slow() -> Run {
    Run { time: 2 * LIMITS.time, ..Run::default() }
}

struct Setup {
    warm: Option<fn(u64) -> WarmRun>,
    bound: TimeBound,
    extent: Extent,
    jobs: usize,
}

const PLAIN: Setup =
    Setup { warm: None, bound: TimeBound::None, extent: Extent::FirstFailure, jobs: 3 };

/// Cases 0 to 2999 are small and 3000 to 3009 full-size. Each fresh run takes a second.
fn run(
    Setup { warm, bound, extent, jobs }: Setup,
    fresh: impl Fn(u64) -> Run + Sync,
) -> (Tried, u64) {
    let stage = |kind, first: u64, len| {
        Stage::new(kind, len, move |place| {
            let input = (first + place).to_string();
            let rule = Arc::new(Rule::Chosen(Comparison::default()));
            let case = Case::new(Origin::Fixed(input.clone().into()), input.as_str().into(), &rule);
            Ok(Case { expected: Expected::Claimed(input.into()), ..case })
        })
    };
    let fresh_runs = AtomicU64::new(0);
    let elapsed = || Duration::from_secs(fresh_runs.load(Relaxed));
    let tester = Tester {
        problem: &BuiltIn::new(&ECHO, Comparison::default()).unwrap(),
        record: Mutex::new(Record::new(0)),
        limits: LIMITS,
        bound,
        extent,
        time_outs: TimeOuts::Repeated,
        elapsed: Box::new(elapsed),
        may_collide: Box::new(|| false),
        progress: &|_| {},
    };
    let stages = [stage(StageKind::Random, 0, 3000), stage(StageKind::Shapes, 3000, 10)];
    let workers = &mut vec![Fake { fresh: &fresh, warm, fresh_runs: &fresh_runs }; jobs];
    let (tally, failure) = search(&tester, &stages, workers).unwrap();
    let failure = failure.map(|failure| failure.input_text().into_owned());
    let record = tester.record.into_inner();
    (Tried { tally, failure, record: record.unwrap() }, fresh_runs.load(Relaxed))
}

fn echo(number: u64) -> WarmRun {
    WarmRun::Printed(WarmOutput { stdout: number.to_string().into(), ..WarmOutput::default() })
}

#[test]
fn the_first_failure_and_the_count_do_not_depend_on_jobs_or_warm_runs() {
    let wrong_from_1500: fn(u64) -> WarmRun = |number| echo(number.min(1499));
    for (jobs, warm) in [(1, None), (5, None), (5, Some(wrong_from_1500))] {
        let (tried, _) = run(Setup { jobs, warm, ..PLAIN }, |number| prints(number.min(1499)));
        assert_eq!((tried.tally.cases, tried.failure.unwrap().as_str()), (1501, "1500"));
    }
}

#[test]
fn warm_runs_spare_most_processes_but_no_full_size_one() {
    let (tried, fresh_runs) = run(Setup { warm: Some(echo), jobs: 1, ..PLAIN }, prints);
    assert_eq!((tried.tally.cases, fresh_runs), (3010, 3 + 10));
}

#[test]
fn a_failure_that_only_a_warm_run_shows_is_no_verdict_and_ends_warm_runs() {
    let (tried, fresh_runs) = run(Setup { warm: Some(|_| WarmRun::Crashed), ..PLAIN }, prints);
    assert!(tried.failure.is_none() && !tried.record.trusts_warm);
    assert_eq!((tried.tally.cases, fresh_runs), (3010, 3010));
    assert!(tried.record.forgiven.is_none());
}

#[test]
fn a_warm_failure_that_repeats_in_neither_way_is_flaky() {
    static TRIES: AtomicU64 = AtomicU64::new(0);
    let once = |number| echo(number + u64::from(number == 7 && TRIES.fetch_add(1, Relaxed) == 0));
    let (tried, _) = run(Setup { warm: Some(once), jobs: 1, ..PLAIN }, prints);
    let (case, fault) = tried.record.forgiven.unwrap();
    assert_eq!(
        (tried.failure, case.origin.to_string(), fault),
        (None, "7".into(), Fault::WrongAnswer)
    );
}

#[test]
fn marks_are_the_same_warm_or_fresh() {
    type Warm = fn(u64) -> WarmRun;
    let warm_runs: [Option<Warm>; 3] =
        [None, Some(|number| echo(number.max(10))), Some(|_| WarmRun::Crashed)];
    for warm in warm_runs {
        let (tried, _) =
            run(Setup { warm, extent: Extent::Overruns, ..PLAIN }, |number| prints(number.max(10)));
        assert_eq!(tried.tally.small.passed, 2990);
    }
}

#[test]
fn a_time_out_counts_only_if_it_repeats() {
    let tries = AtomicU64::new(0);
    let slow_once = |number| {
        if number == 7 && tries.fetch_add(1, Relaxed) == 0 { too_slow() } else { prints(number) }
    };
    let (tried, _) = run(PLAIN, slow_once);
    assert!(tried.failure.is_none());
    assert_eq!((tried.tally.cases, tried.record.forgiven.is_some()), (3010, true));
}

#[test]
fn a_bound_on_time_ends_the_random_cases_and_not_the_shapes() {
    for (bound, ran) in [
        (TimeBound::EachSize(Duration::from_secs(25)), 25),
        (TimeBound::Total(Duration::from_secs(7)), 7),
    ] {
        let tally = run(Setup { bound, jobs: 1, ..PLAIN }, prints).0.tally;
        assert_eq!((tally.small.run, tally.small.planned, tally.large.run), (ran, 3000, 10));
    }
}

#[test]
fn counting_tells_a_slow_program_from_a_wrong_one() {
    let counting = || Setup { extent: Extent::Overruns, jobs: 1, ..PLAIN };
    let slow =
        run(counting(), |number| if number < 3000 { prints(number) } else { too_slow() }).0.tally;
    assert_eq!((slow.small.passed, slow.large.passed, slow.large.run), (3000, 0, 2));
    let wrong = run(counting(), |number| prints(number & !1)).0.tally;
    assert_eq!((wrong.cases, wrong.small.passed, wrong.large.passed), (2, 1500, 5));
}

#[test]
fn the_slowest_and_the_largest_case_are_measured_even_if_they_pass_warm() {
    fn costs(number: u64) -> (Duration, u64) {
        (LIMITS.time / 5 * u32::from(number == 70), (9 << 20) * u64::from(number == 90))
    }
    let warm = |number: u64| {
        let (time, memory) = costs(number);
        WarmRun::Printed(WarmOutput { stdout: number.to_string().into(), time, memory })
    };
    let fresh =
        |number| Run { time: costs(number).0, memory: costs(number).1 / 10, ..prints(number) };
    let (tried, fresh_runs) = run(Setup { warm: Some(warm), jobs: 1, ..PLAIN }, fresh);
    let Usage { slowest, peak_memory, .. } = tried.record.usage;
    assert_eq!((slowest.unwrap().1.to_string(), peak_memory), ("70".into(), (9 << 20) / 10));
    assert_eq!(fresh_runs, 3 + 10 + 2);
}
