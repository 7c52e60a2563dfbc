//! Holding the authors' own submissions to what is claimed of them.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::first_found;
use gridjudge_formats::{Claim, Demand, Fault, Objective};
use gridjudge_runner::interrupt;
use serde::Serialize;

use super::{Status, Verified, failed, rated};
use crate::note::counted;
use crate::options::Options;
use crate::package::Package;
use crate::problem::Judged;
use crate::programs::parts::Solution;
use crate::programs::tool::first_lines;
use crate::programs::toolbox::AMPLE_TIME;
use crate::report::{Outcome, Report};
use crate::score::{GroupResult, Mark, TestResult, rounded};
use crate::scorecard::Scorecard;
use crate::session::{Mode, Session};
use crate::suite::Suite;
use crate::testing::{Extent, TimeOuts};

/// A claimed score may be rounded to two places.
const SCORE_TOLERANCE: f64 = 0.005;

/// How one of the authors' submissions did.
#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    /// Its verdict.
    pub verdict: &'static str,
    /// Its score, and its result on each group.
    #[serde(flatten)]
    pub scorecard: Scorecard,
    /// The time of its slowest test, or of the one on which it was stopped.
    pub slowest_seconds: Option<f64>,
    /// What it was given.
    pub time_limit_seconds: f64,
}

/// A line for the time limit, and one for each submission.
pub(super) fn verify(
    package: &Package,
    session: Session<'_>,
    suite: &Suite<'_>,
) -> Result<Vec<Verified>> {
    let solutions = &package.parts.solutions;
    let mut reports: Vec<Option<Result<Report>>> = solutions.iter().map(|_| None).collect();
    let mut judge_all = |chosen: &dyn Fn(&Solution) -> bool, time_limit| {
        let places: Vec<usize> = (0..solutions.len())
            .filter(|&place| reports[place].is_none() && chosen(&solutions[place]))
            .collect();
        let chosen: Vec<&Solution> = places.iter().map(|&place| &solutions[place]).collect();
        for (place, report) in
            places.into_iter().zip(side_by_side(session, &chosen, time_limit, suite))
        {
            if let Ok(report) = &report {
                package.timing.learn(&solutions[place], &report.result, package.parts.tests.len());
            }
            reports[place] = Some(report);
        }
    };
    // Those that set the time limit need not be run a second time to measure it.
    let given = session.options.time_limit;
    if given.is_none() {
        let sets_it = |solution: &Solution| {
            solution.is_accepted && package.timing.rests_on(&package.parts, solution)
        };
        judge_all(&sets_it, Some(AMPLE_TIME));
    }
    interrupt::check()?;
    let mut lines = Vec::new();
    let mut limit = given;
    if solutions.iter().any(|solution| solution.is_accepted) {
        let time = given.map_or_else(|| package.time_limit(), Ok)?;
        lines.push(
            Status::Ok.of("time limit", format!("the submissions get {} s", time.as_secs_f64())),
        );
        limit = Some(time).filter(|_| package.timing.is_measured()).or(given);
    }
    judge_all(&|_| true, given);

    for (solution, report) in solutions.iter().zip(reports.into_iter().flatten()) {
        let report = report.and_then(|report| with_second_look(session, solution, suite, report));
        lines.push(rated(&solution.name, report, |_, report| line(solution, report, limit))?);
    }
    Ok(lines)
}

/// Each gets one job, so that none runs tests that an earlier failure makes needless.
fn side_by_side(
    session: Session<'_>,
    solutions: &[&Solution],
    time_limit: Option<Duration>,
    suite: &Suite<'_>,
) -> Vec<Result<Report>> {
    let all_jobs = session.options.jobs.min(suite.most_jobs());
    let jobs = (all_jobs / solutions.len().max(1)).max(1);
    let options = Options { jobs, time_limit, ..session.options.clone() };
    let reports = Mutex::new(Vec::new());
    first_found(
        0..solutions.len() as u64,
        &mut vec![(); all_jobs],
        interrupt::is_pending,
        |(), place| {
            let solution = solutions[place as usize];
            let mode = Mode::Verify(extent(solution, suite.groups.objective), TimeOuts::Stand);
            let report = Session { options: &options, mode, ..session }
                .run(&solution.tool.submission, Some(suite));
            reports.lock().expect("no job panics").push((place, report));
            None::<()>
        },
    );
    let mut reports = reports.into_inner().expect("no job panics");
    reports.sort_by_key(|(place, _)| *place);
    reports.into_iter().map(|(_, report)| report).collect()
}

/// A claim about every test needs them all, unless most may take the whole time limit.
fn extent(solution: &Solution, objective: Objective) -> Extent {
    let mut extent = Extent::FirstFailure;
    for claim in &solution.claims {
        match &claim.demand {
            Demand::FailsOnlyWith(allowed) if !allowed.contains(&Fault::Time) => {
                return Extent::OfficialTests;
            }
            Demand::FailsOnlyWith(_) if objective == Objective::Pass => extent = Extent::Overruns,
            _ => {}
        }
    }
    extent
}

/// Judges a submission again, alone, if the first report may be too short or too harsh for a claim to hold.
fn with_second_look(
    session: Session<'_>,
    solution: &Solution,
    suite: &Suite<'_>,
    report: Report,
) -> Result<Report> {
    let Some(broken) = solution.claims.iter().find(|claim| breach(claim, &report).is_some()) else {
        return Ok(report);
    };
    let has = |fault| report.usage.faults.contains(&fault);
    let lacks_fault = matches!(broken.demand, Demand::FailsWith(_)) && unrun(&report) > 0;
    let extent = if lacks_fault && (report.objective != Objective::Pass || !broken.about.is_empty())
    {
        Extent::OfficialTests
    } else if lacks_fault && has(Fault::WrongAnswer) {
        // One that is too slow, or that crashes, may be wrong on an earlier test too.
        Extent::Overruns
    } else if has(Fault::Time) {
        extent(solution, report.objective)
    } else {
        return Ok(report);
    };
    Session { mode: Mode::Verify(extent, TimeOuts::Repeated), ..session }
        .run(&solution.tool.submission, Some(suite))
}

fn unrun(Report { tally, .. }: &Report) -> u64 {
    (tally.small.planned + tally.large.planned).saturating_sub(tally.run())
}

fn line(solution: &Solution, report: &Report, limit: Option<Duration>) -> Verified {
    let Scorecard { score, max_score, .. } = report.scorecard();
    let mut text = match &report.outcome {
        Outcome::CompileError(words) => {
            return Status::Failed
                .of(&solution.name, format!("it does not compile:\n{}", first_lines(words)));
        }
        Outcome::Failed(found) => failed(found),
        Outcome::Accepted | Outcome::Partial
            if report.tally.passed() < report.tally.run() && score.is_some() =>
        {
            format!(
                "it passes {} of {}",
                report.tally.passed(),
                counted(report.tally.run(), "case")
            )
        }
        Outcome::Accepted | Outcome::Partial => {
            format!("it passes all {}", counted(report.tally.passed(), "case"))
        }
    };
    if let Some(score) = score {
        let best = max_score.map(|best| format!(" of {best}")).unwrap_or_default();
        text = format!("it scores {score}{best}; {text}");
    }
    let breach = solution.claims.iter().find_map(|claim| breach(claim, report));
    if let Some(wanted) = &breach {
        text += &format!(", and should {wanted}");
    } else if let Some(later) = later_fault(solution, report) {
        text += &format!(", and {later} on a later test");
    }

    let is_about_all = |claim: &Claim| matches!(claim.demand, Demand::FailsOnlyWith(_));
    if unrun(report) > 0 && solution.claims.iter().any(is_about_all) {
        text += &format!("; it was not run on {}", counted(unrun(report), "other test"));
    }

    let slowest =
        report.usage.slowest.as_ref().map(|slowest| slowest.0).max(report.usage.over_time);
    let judgement = Judgement {
        verdict: report.outcome.code(),
        scorecard: Scorecard::new(&report.result, report.objective),
        slowest_seconds: slowest.map(|time| time.as_secs_f64()),
        time_limit_seconds: limit.unwrap_or(report.limits.time).as_secs_f64(),
    };
    let status = if breach.is_some() { Status::Failed } else { Status::Ok };
    Verified { judgement: Some(judgement), ..status.of(&solution.name, text) }
}

/// The fault that it should have, if that is not its first.
fn later_fault(solution: &Solution, report: &Report) -> Option<Fault> {
    let first = report.usage.faults.first()?;
    solution.claims.iter().find_map(|claim| match &claim.demand {
        Demand::FailsWith(faults) if claim.about.is_empty() && !faults.contains(first) => {
            faults.iter().copied().find(|fault| report.usage.faults.contains(fault))
        }
        _ => None,
    })
}

/// What the submission should do, if it does not.
fn breach(Claim { about, demand }: &Claim, report: &Report) -> Option<String> {
    let root = &report.result;
    let groups: Vec<&GroupResult> = if about.is_empty() {
        vec![root]
    } else {
        about.iter().filter_map(|name| root.find(name)).collect()
    };
    let single = root.tests.iter().filter(|test| about.contains(&test.name));
    let tests = groups.iter().flat_map(|group| &group.tests).chain(single);
    let fault =
        |test: &TestResult| if let Mark::Failed(fault) = test.mark { Some(fault) } else { None };
    let mut faults: Vec<Fault> = tests.filter_map(fault).collect();
    if about.is_empty() {
        // These include the generated cases.
        faults.extend(&report.usage.faults);
    }

    let (holds, wanted) = match demand {
        // Nothing may be known of the best score of a problem that asks for a heuristic.
        Demand::Accepted if about.is_empty() => {
            let is_forgiven = root.is_accepted && root.mark == Mark::Partial;
            (is_forgiven || !matches!(report.outcome, Outcome::Failed(_)), "be accepted".into())
        }
        Demand::Accepted => (faults.is_empty(), "be accepted".into()),
        Demand::Partial => {
            let is_full = root.mark == Mark::Accepted && root.best.is_some();
            let has_some =
                root.is_accepted || report.objective == Objective::Maximize && root.score > 0.0;
            (has_some && !is_full, "get a part of the score".into())
        }
        Demand::FailsWith(wanted) => {
            let words = if wanted == Fault::ALL {
                "fail one".into()
            } else {
                format!("get {}", either(&wanted[..wanted.len().min(1)]))
            };
            (faults.iter().any(|fault| wanted.contains(fault)), words)
        }
        Demand::FailsOnlyWith(allowed) => {
            let words = if allowed.is_empty() {
                "be accepted".into()
            } else {
                format!("fail only with {}", either(allowed))
            };
            (faults.iter().all(|fault| allowed.contains(fault)), words)
        }
        Demand::Score(range) => {
            let (least, greatest) = (*range.start(), *range.end());
            let is_within = |score| {
                (least - SCORE_TOLERANCE..=greatest + SCORE_TOLERANCE).contains(&rounded(score))
            };
            let words = if least == greatest {
                format!("score {least}")
            } else {
                format!("score {least} to {greatest}")
            };
            (groups.iter().all(|group| is_within(group.score)), words)
        }
    };
    match &about[..] {
        _ if holds => None,
        [] => Some(wanted),
        [only] => Some(format!("{wanted} on {only}")),
        [first, others @ ..] => Some(format!("{wanted} on {first} and {} more", others.len())),
    }
}

fn either(faults: &[Fault]) -> String {
    Vec::from_iter(faults.iter().map(Fault::to_string)).join(" or ")
}
