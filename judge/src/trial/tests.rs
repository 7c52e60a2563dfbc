//! A trial's scheduling, with closures for programs and a counter for a clock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridjudge_differential::{Case, Failure, Method, Problem};

use super::*;
use crate::warm::WarmRun;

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
    fn run(&mut self, input: &str, _: Option<&str>, _: u32) -> Result<Run> {
        self.fresh_runs.fetch_add(1, Relaxed);
        Ok((self.fresh)(input.parse()?))
    }

    fn run_warm(&mut self, input: &str, _: u32) -> Result<WarmRun> {
        Ok(self.warm.map_or(WarmRun::Unusable, |warm| warm(input.parse().unwrap())))
    }
}

fn prints(number: u64) -> Run {
    Run { stdout: number.to_string(), ..Run::default() }
}

fn too_slow() -> Run {
    Run { time: 2 * LIMITS.time, ..Run::default() }
}

struct Setup {
    warm: Option<fn(u64) -> WarmRun>,
    bound: TimeBound,
    counts_all: bool,
    jobs: usize,
}

const PLAIN: Setup = Setup { warm: None, bound: TimeBound::None, counts_all: false, jobs: 3 };

/// Cases 0 to 2999 are small and 3000 to 3009 full-size. Each fresh run takes a second.
fn hunt(
    Setup { warm, bound, counts_all, jobs }: Setup,
    fresh: impl Fn(u64) -> Run + Sync,
) -> (Tried, u64) {
    let stage = |kind, first: u64, len| {
        Stage::new(kind, len, move |place| {
            let input = (first + place).to_string();
            Ok(Case {
                answer: Some(input.clone()),
                ..Case::new(Origin::Fixed(input.clone().into()), input)
            })
        })
    };
    let fresh_runs = AtomicU64::new(0);
    let elapsed = || Duration::from_secs(fresh_runs.load(Relaxed));
    let trial = Trial {
        oracle: Oracle::new(&ECHO, 0),
        shrinking: Duration::ZERO,
        record: Mutex::new(Record::new(0)),
        limits: LIMITS,
        bound,
        counts_all,
        never_gives_up: false,
        elapsed: &elapsed,
        may_collide: &|| false,
        progress: &|_| {},
    };
    let stages = [stage(StageKind::Random, 0, 3000), stage(StageKind::Shapes, 3000, 10)];
    let workers = &mut vec![Fake { fresh: &fresh, warm, fresh_runs: &fresh_runs }; jobs];
    let (tally, finding) = trial.hunt(&stages, workers).unwrap();
    let failure = finding.map(|found| found.first.1.input);
    let record = trial.record.into_inner();
    (Tried { tally, failure, record: record.unwrap() }, fresh_runs.load(Relaxed))
}

fn echo(number: u64) -> WarmRun {
    WarmRun::Printed(number.to_string())
}

#[test]
fn the_first_failure_and_the_count_do_not_depend_on_jobs_or_warm_runs() {
    let wrong_from_1500: fn(u64) -> WarmRun = |number| echo(number.min(1499));
    for (jobs, warm) in [(1, None), (5, None), (5, Some(wrong_from_1500))] {
        let (hunted, _) = hunt(Setup { jobs, warm, ..PLAIN }, |number| prints(number.min(1499)));
        assert_eq!((hunted.tally.cases, hunted.failure.unwrap().as_str()), (1501, "1500"));
    }
}

#[test]
fn warm_runs_spare_most_processes_but_no_full_size_one() {
    let (hunted, fresh_runs) = hunt(Setup { warm: Some(echo), jobs: 1, ..PLAIN }, prints);
    assert_eq!((hunted.tally.cases, fresh_runs), (3010, 3 + 10));
}

#[test]
fn a_failure_that_only_a_warm_run_shows_is_no_verdict_and_ends_warm_runs() {
    let (hunted, fresh_runs) = hunt(Setup { warm: Some(|_| WarmRun::Crashed), ..PLAIN }, prints);
    assert!(hunted.failure.is_none() && !hunted.record.trusts_warm);
    assert_eq!((hunted.tally.cases, fresh_runs), (3010, 3010));
    assert!(hunted.record.forgiven.is_none());
}

#[test]
fn a_warm_failure_that_repeats_in_neither_way_is_flaky() {
    static TRIES: AtomicU64 = AtomicU64::new(0);
    let once = |number| echo(number + u64::from(number == 7 && TRIES.fetch_add(1, Relaxed) == 0));
    let (hunted, _) = hunt(Setup { warm: Some(once), jobs: 1, ..PLAIN }, prints);
    let (origin, fault) = hunted.record.forgiven.unwrap();
    assert_eq!((hunted.failure, origin.to_string(), fault), (None, "7".into(), Fault::WrongAnswer));
}

#[test]
fn marks_are_the_same_warm_or_fresh() {
    type Warm = fn(u64) -> WarmRun;
    let warm_runs: [Option<Warm>; 3] =
        [None, Some(|number| echo(number.max(10))), Some(|_| WarmRun::Crashed)];
    for warm in warm_runs {
        let (hunted, _) =
            hunt(Setup { warm, counts_all: true, ..PLAIN }, |number| prints(number.max(10)));
        assert_eq!(hunted.tally.small.passed, 2990);
    }
}

#[test]
fn a_time_out_counts_only_if_it_repeats() {
    let tries = AtomicU64::new(0);
    let slow_once = |number| {
        if number == 7 && tries.fetch_add(1, Relaxed) == 0 { too_slow() } else { prints(number) }
    };
    let (hunted, _) = hunt(PLAIN, slow_once);
    assert!(hunted.failure.is_none());
    assert_eq!((hunted.tally.cases, hunted.record.forgiven.is_some()), (3010, true));
}

#[test]
fn a_bound_on_time_ends_the_random_cases_and_not_the_shapes() {
    for (bound, run) in [
        (TimeBound::EachSize(Duration::from_secs(25)), 25),
        (TimeBound::Total(Duration::from_secs(7)), 7),
    ] {
        let tally = hunt(Setup { bound, jobs: 1, ..PLAIN }, prints).0.tally;
        assert_eq!((tally.small.run, tally.small.planned, tally.large.run), (run, 3000, 10));
    }
}

#[test]
fn counting_tells_a_slow_program_from_a_wrong_one() {
    let counting = || Setup { counts_all: true, jobs: 1, ..PLAIN };
    let slow =
        hunt(counting(), |number| if number < 3000 { prints(number) } else { too_slow() }).0.tally;
    assert_eq!((slow.small.passed, slow.large.passed, slow.large.run), (3000, 0, 2));
    let wrong = hunt(counting(), |number| prints(number & !1)).0.tally;
    assert_eq!((wrong.cases, wrong.small.passed, wrong.large.passed), (2, 1500, 5));
}
