//! Testing functions in one call: a search through a schedule, on every core.

use anyhow::Result;

use crate::case::{Case, Origin};
use crate::declared::Problem;
use crate::finding::Finding;
use crate::functions::Functions;
use crate::guard::watch_for_hangs;
use crate::observer::Observer;
use crate::oracle::Oracle;
use crate::parallel::{cores, on_deep_stack};
use crate::schedule::Schedule;
use crate::search::search;
use crate::seed::{self, SEED};
use crate::solver::{Author, OwnSolver, Solver};

/// The cells that a literal simulation may look at for one case: a few milliseconds.
const BUDGET: u64 = 2_000_000;
/// The same beside a caller's solver, where the references are not what is being tested.
const OWN_BUDGET: u64 = 20_000;

/// What a run covered, and what it found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Checked {
    /// The cases on which a reference or a stored answer agreed.
    pub agreed: u64,
    /// The cases that no reference could afford.
    pub skipped: u64,
    /// How many of the cases that passed were the user's tests.
    pub tests: u64,
    /// How many of the default cases were left out for lack of time.
    pub left_out: u64,
    /// The first case that failed, which ended the run.
    pub finding: Option<Finding>,
}

/// Compares a problem's solvers with its references on a schedule, up to the first case that fails.
///
/// A method that spends 30 s on one case, or as many as `GRIDJUDGE_HANG_SECONDS` says, is named on
/// standard error. The process then ends with status 1, since a thread cannot be stopped.
///
/// # Errors
///
/// A stored case is not an input.
pub fn check(
    problem: &Problem,
    schedule: &Schedule<'_>,
    observer: &dyn Observer,
) -> Result<Checked> {
    run(schedule, problem.solvers, BUDGET, observer)
}

/// Runs every method of a problem on one input, and names the most literal reference that agreed.
/// Each reference but the last looks at up to `budget` cells.
///
/// # Errors
///
/// Two answers differ, or a method panicked. The input is shrunk.
pub fn cross_check(
    problem: &Problem,
    input: &str,
    budget: u64,
) -> Result<Option<Author>, Box<Finding>> {
    let subject = Functions { oracle: Oracle::new(problem, budget), solvers: problem.solvers };
    let case = Case::new(Origin::Given, input.into());
    subject.compare(&case).map_err(|fault| Box::new(subject.shrink(case, *fault, &())))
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
    problem: &Problem,
    solver: impl Fn(&str) -> String + Sync,
) -> Result<Checked, Box<Finding>> {
    check_solver_on(&Schedule::new(problem, seed::from_environment()), solver)
}

/// [`check_solver`] on a schedule of your choice, such as a longer one or one with another seed.
///
/// # Errors
///
/// The first wrong answer or panic, shrunk.
///
/// # Panics
///
/// If a stored case is illegal.
pub fn check_solver_on(
    schedule: &Schedule<'_>,
    solver: impl Fn(&str) -> String + Sync,
) -> Result<Checked, Box<Finding>> {
    let checked = run(schedule, &[OwnSolver(solver)], OWN_BUDGET, &());
    let mut checked = checked.unwrap_or_else(|error| panic!("{error:#}"));
    match checked.finding.take() {
        Some(finding) => Err(Box::new(finding)),
        None => Ok(checked),
    }
}

/// [`check_solver`] for a `#[test]`.
///
/// # Panics
///
/// With the shrunk input, both answers and how to replay it.
#[track_caller]
pub fn assert_solver(problem: &Problem, solver: impl Fn(&str) -> String + Sync) {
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
pub fn assert_problem(problem: &Problem) {
    let checked =
        check(problem, &Schedule::new(problem, seed::from_environment()).past_contest(), &());
    let checked = checked.unwrap_or_else(|error| panic!("{error:#}"));
    if let Some(finding) = checked.finding {
        fail(&finding);
    }
    assert_eq!(checked.skipped, 0, "no reference could afford some cases of {}", problem.name);
}

#[track_caller]
fn fail(finding: &Finding) -> ! {
    let mut message = format!("{finding}{}", finding.replay());
    if let Some(command) = seed::test_command() {
        message +=
            &format!("\nTo run this test again: {SEED}={} {command}", seed::from_environment());
    }
    panic!("{message}");
}

fn run(
    schedule: &Schedule<'_>,
    solvers: &[impl Solver + Sync],
    budget: u64,
    observer: &dyn Observer,
) -> Result<Checked> {
    let oracle = Oracle::new(schedule.problem, budget);
    let mut subjects: Vec<_> = (0..cores()).map(|_| Functions { oracle, solvers }).collect();
    // Each case is made on the thread that will run it.
    let watched = |case| {
        watch_for_hangs();
        Ok(case)
    };
    let stages: Vec<_> = schedule.stages().into_iter().map(|stage| stage.map(watched)).collect();
    let (tally, failed) = search(&stages, &mut subjects, observer)?;
    // On a stack as deep as the one on which it failed.
    let finding = failed.map(|failed| {
        on_deep_stack(|| {
            watch_for_hangs();
            subjects[0].shrink(failed.case, failed.fault, observer)
        })
    });
    let has_failed_test = finding.as_ref().is_some_and(|finding| finding.first.0.is_test());
    Ok(Checked {
        agreed: tally.passed(),
        skipped: tally.skipped,
        tests: tally.tests - u64::from(has_failed_test),
        left_out: tally.left_out,
        finding,
    })
}
