//! Hunting through a schedule, on every core.

use std::{env, thread};

use gridjudge_differential::{Budget, Function, Functions, Hunt, Hunted, Method, Observer, Oracle};

use crate::{Answer, Finding, Problem, Schedule};

/// The cells that a literal simulation may look at for one case: a few milliseconds.
const BUDGET: u64 = 2_000_000;
/// The same beside a caller's solver, where the references are not what is being tested.
const OWN_BUDGET: u64 = 20_000;
/// Chooses the random cases of the calls that take no schedule.
const SEED: &str = "GRIDJUDGE_SEED";

/// What a run covered, and what it found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Checked {
    /// The cases on which a reference or a stored answer agreed.
    pub agreed: u64,
    /// The cases that no reference could afford.
    pub skipped: u64,
    /// How many of the cases that passed were files.
    pub tests: u64,
    /// How many of the default cases were left out for lack of time.
    pub left_out: u64,
    /// The first case that failed, which ended the run.
    pub finding: Option<Finding>,
}

/// Compares a problem's solvers with its references on every case, up to the first that fails.
///
/// A method that spends 30 s on one case, or as many as `GRIDJUDGE_HANG_SECONDS` says, is named on
/// standard error. The process then ends with status 1, since a thread cannot be stopped.
pub fn check(schedule: &Schedule, observer: &dyn Observer) -> Checked {
    run(schedule, schedule.problem().solvers, BUDGET, observer)
}

/// Compares a function of your own with a problem's references, on every case of the default
/// [`Schedule`]. It gets only legal inputs, from several threads. The seed is 0, unless the variable
/// `GRIDJUDGE_SEED` gives another. A hang ends the process, as in [`check`].
///
/// # Errors
///
/// The first wrong answer or panic, shrunk.
///
/// # Panics
///
/// If that variable is not a number.
pub fn check_solver(
    problem: &'static Problem,
    solver: impl Fn(&str) -> String + Sync,
) -> Result<Checked, Box<Finding>> {
    check_solver_on(&Schedule::new(problem, seed()), solver)
}

/// [`check_solver`] on a schedule of your choice, such as a longer one or one with another seed.
///
/// # Errors
///
/// The first wrong answer or panic, shrunk.
pub fn check_solver_on(
    schedule: &Schedule,
    solver: impl Fn(&str) -> String + Sync,
) -> Result<Checked, Box<Finding>> {
    let mut checked = run(schedule, &[Function::new(Answer::OWN, solver)], OWN_BUDGET, &());
    checked.finding.take().map_or(Ok(checked), |finding| Err(Box::new(finding)))
}

/// [`check_solver`] for a `#[test]`.
///
/// # Panics
///
/// With the shrunk input, both answers and how to replay it.
#[track_caller]
pub fn assert_solver(problem: &'static Problem, solver: impl Fn(&str) -> String + Sync) {
    if let Err(finding) = check_solver(problem, solver) {
        fail(&finding);
    }
}

/// Tests a problem's own solvers on the whole schedule, past the contest's sides too.
///
/// # Panics
///
/// If two methods disagree, or no reference can afford a case.
#[track_caller]
pub fn assert_problem(problem: &'static Problem) {
    let checked = check(&Schedule::new(problem, seed()).past_contest(), &());
    if let Some(finding) = checked.finding {
        fail(&finding);
    }
    assert_eq!(checked.skipped, 0, "no reference could afford some cases of {}", problem.name);
}

fn seed() -> u64 {
    let Some(seed) = env::var_os(SEED) else { return 0 };
    let number = seed.to_str().and_then(|seed| seed.parse().ok());
    number.unwrap_or_else(|| panic!("{SEED} must be a whole number, not {seed:?}"))
}

/// The test harness names each test's thread after it.
#[track_caller]
fn fail(finding: &Finding) -> ! {
    let thread = thread::current();
    let test = thread.name().filter(|&name| name != "main");
    let again =
        test.map(|test| format!("\nTo run this test again: {SEED}={} cargo test {test}", seed()));
    panic!(
        "{finding}{}{}",
        finding.with_report(|report| report.replay()),
        again.unwrap_or_default()
    );
}

fn run(
    schedule: &Schedule,
    methods: &[impl Method + Sync],
    budget: u64,
    observer: &dyn Observer,
) -> Checked {
    let (problem, cores) =
        (schedule.problem(), thread::available_parallelism().map_or(1, usize::from));
    let oracle = Oracle::new(problem, Budget::AllButLast(budget));
    let mut subjects: Vec<_> = (0..cores).map(|_| Functions::new(oracle, methods)).collect();
    let hunted = Hunt::new(problem, observer).ending_hangs().run(&schedule.plan(), &mut subjects);
    let Hunted { tally, finding } = hunted.expect("a schedule and a function can always be run");
    let failed_files = finding.iter().filter(|found| found.first.origin.is_file()).count();
    Checked {
        agreed: tally.small.passed + tally.large.passed,
        skipped: tally.skipped,
        tests: tally.files - failed_files as u64,
        left_out: tally.left_out,
        finding: finding.map(|found| Finding::of(problem, found)),
    }
}
