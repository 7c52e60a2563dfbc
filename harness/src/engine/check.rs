//! Running a schedule through the differential check, on every core.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use super::case::Origin;
use super::differential::{Budget, Oracle, Subject};
use super::finding::Finding;
use super::hang;
use super::panics::naming;
use super::parallel::{STACK_BYTES, first_found};
use super::problem::Problem;
use super::schedule::{Schedule, StageKind};

/// The cells that a literal simulation may look at for one case: a few milliseconds.
const BUDGET: u64 = 2_000_000;
/// The same beside a caller's solver, where the references are not what is being tested.
const OWN_BUDGET: u64 = 20_000;

/// Follows a run, and may end its random cases. `()` does neither.
pub trait Observer: Sync {
    /// Called for each case, with what the run is doing.
    fn progress(&self, _activity: &str) {}

    /// Whether to leave out the remaining random cases.
    fn is_out_of_time(&self) -> bool {
        false
    }
}

impl Observer for () {}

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
pub fn check(schedule: &Schedule, observer: &dyn Observer) -> Checked {
    run(schedule, None, observer)
}

/// Compares a function of your own with a problem's references, on every case of the default
/// [`Schedule`]. It gets only legal inputs, from several threads.
///
/// # Errors
///
/// The first wrong answer or panic, shrunk.
pub fn check_solver(
    problem: &'static Problem,
    solver: impl Fn(&str) -> String + Sync,
) -> Result<Checked, Box<Finding>> {
    let mut checked = run(&Schedule::new(problem, 0), Some(&solver), &());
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
        panic!("{}", finding.report());
    }
}

/// Tests a problem's own solvers on the whole schedule, past the contest's sides too.
///
/// # Panics
///
/// If two methods disagree, or no reference can afford a case.
#[track_caller]
pub fn assert_problem(problem: &'static Problem) {
    let checked = check(&Schedule::new(problem, 0).past_contest(), &());
    if let Some(finding) = checked.finding {
        panic!("{}", finding.report());
    }
    assert_eq!(checked.skipped, 0, "no reference could afford some cases of {}", problem.name);
}

fn run(
    schedule: &Schedule,
    own: Option<&(dyn Fn(&str) -> String + Sync)>,
    observer: &dyn Observer,
) -> Checked {
    hang::watch();
    let oracle = || Oracle {
        problem: schedule.problem(),
        subject: own.map_or(Subject::Solvers, |solver| Subject::Own(solver)),
        budget: Budget::AllButLast(if own.is_some() { OWN_BUDGET } else { BUDGET }),
    };
    let mut workers = vec![(); thread::available_parallelism().map_or(1, usize::from)];
    let (mut checked, skipped, tests) = (Checked::default(), AtomicU64::new(0), AtomicU64::new(0));
    for stage in schedule.stages() {
        let (kind, planned) = (stage.kind, stage.remaining());
        let stop = || kind.is_random() && observer.is_out_of_time();
        let (tried, failure) = first_found(0..planned, &mut workers, stop, |(), offset| {
            let case = stage.get(offset);
            observer.progress(kind.name());
            let examine = || oracle().examine(&case.input, case.stored_output.as_deref());
            match naming(&case.origin, &case.input, examine) {
                Err(found) => return Some((case, *found)),
                Ok(witness) => skipped.fetch_add(witness.is_none().into(), Relaxed),
            };
            tests.fetch_add(matches!(case.origin, Origin::File(_)).into(), Relaxed);
            None
        });
        checked.agreed += tried - u64::from(failure.is_some());
        if let Some((case, first)) = failure {
            let shrink =
                || Finding::shrink(&oracle(), case, first, &|| observer.progress("shrinking"));
            // On a stack as deep as the one on which it failed.
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            let joined =
                thread::scope(|scope| thread.spawn_scoped(scope, shrink).ok()?.join().ok());
            checked.finding = Some(joined.expect("shrinking catches panics"));
            break;
        }
        checked.left_out += if kind == StageKind::Extra { 0 } else { planned - tried };
    }
    (checked.skipped, checked.tests) = (skipped.into_inner(), tests.into_inner());
    checked.agreed = checked.agreed.saturating_sub(checked.skipped);
    checked
}
