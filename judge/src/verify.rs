//! Verifying a package for its author.

use anyhow::{Result, ensure};
use gridjudge_differential::{AnyProblem, Case, ProblemError, Stage, fits_screen};
use serde::Serialize;
use strum::Display;

use crate::build::Submission;
use crate::counterexample::Counterexample;
use crate::fault::Fault;
use crate::options::{Options, Progress};
use crate::package::{NO_CASE, Package, Solution, Unbuilt, counted, first_lines};
use crate::report::{Outcome, Report};
use crate::session::{Session, VERIFYING, VERIFYING_ALL_TESTS, VERIFYING_TESTS, keeping_input};
use crate::{cases, interrupt};

/// One line of a package's verification.
#[derive(Clone, Debug, Serialize)]
pub struct Verified {
    /// A file's name, or `cases`.
    pub subject: String,
    /// How it did.
    pub status: Status,
    /// What was seen.
    pub text: String,
}

/// How one part of a package did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// As it should.
    Ok,
    /// It could not be verified here, or not in full.
    Skipped,
    /// It needs mending.
    Failed,
}

impl Status {
    fn of(self, subject: &str, text: impl Into<String>) -> Verified {
        Verified { subject: subject.into(), status: self, text: text.into() }
    }
}

/// Verifies that the inputs are legal, that the references agree with each other and with the answer
/// files, and that every solution gets the verdict that it should.
///
/// # Errors
///
/// It has no reference, or this machine cannot build what it needs.
pub fn verify(
    package: &Package,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Vec<Verified>> {
    progress("compiling");
    let mut lines = unbuilt_parts(package)?;
    let oracle = cases::oracle(package, options)?;
    let usual_time = options.cases.is_none().then_some(package.profile().random_time);
    let mut planned = 0;
    let held = cases::stages(oracle, options).and_then(|stages| {
        planned = stages.iter().filter(|stage| !stage.is_endless()).map(|stage| stage.len).sum();
        let stages = stages.into_iter().map(|stage| stage.map(without_defect)).collect();
        cases::held(stages, options.jobs, options.seconds.or(usual_time), progress)
    });
    let stages = match held {
        Err(error) if matches!(error.downcast_ref(), Some(Unbuilt::Refused(_))) => {
            return Ok(lines);
        }
        Err(error) if error.is::<ProblemError>() => {
            lines.push(Status::Failed.of("cases", format!("{:#}", keeping_input(error))));
            return Ok(lines);
        }
        stages => stages?,
    };
    if package.profile().has_official_tests {
        lines.extend(official_tests(package, &stages)?);
    } else {
        lines.push(summary(package, &stages, planned)?);
    }
    for (name, reason) in package.dropped() {
        lines.push(Status::Skipped.of(name, format!("this grown input is legal, but {reason}")));
    }
    for name in package.unrepeatable_generators(options.seed)? {
        lines.push(
            Status::Failed.of(&name, format!("it gave two inputs for seed {}", options.seed)),
        );
    }

    // The cases are made, so none is left out now.
    let options = Options { cases: Some(0), seconds: None, ..options.clone() };
    let session =
        Session { judged: package.into(), oracle, options: &options, pace: VERIFYING, progress };
    if !package.profile().has_official_tests {
        let limits = package.reference()?.limits();
        let generous = Options {
            time_limit: Some(limits.time),
            memory_limit: Some(limits.memory >> 20),
            ..options.clone()
        };
        let session = Session { options: &generous, ..session };
        for other in package.other_references().filter(|other| other.program().is_ok()) {
            let report = session.run(&Submission::Source(other.path().into()), Some(&stages));
            lines.push(rated(other.file_name(), report, of_reference)?);
        }
    }
    if package.is_contest() && !package.solutions.is_empty() {
        let limit = package.time_limit(None)?.as_secs_f64();
        lines.push(Status::Ok.of("time limit", format!("the submissions get {limit} s")));
    }
    for solution in &package.solutions {
        let report = run_solution(&session, solution, &stages);
        lines.push(rated(&solution.name, report, |_, report| of_solution(solution, report))?);
    }
    Ok(lines)
}

/// The package's author can mend what a judge only skips.
fn without_defect(case: Case) -> Result<Case> {
    match case.defect {
        Some(defect) => Err(defect.into()),
        None => Ok(case),
    }
}

/// Builds every program, and lists those that are missing or do not build.
fn unbuilt_parts(package: &Package) -> Result<Vec<Verified>> {
    let mut lines = Vec::new();
    for (name, unbuilt) in package.build_all()? {
        lines.push(match unbuilt {
            Unbuilt::Refused(words) => Status::Failed.of(name, words),
            Unbuilt::Missing(words) => Status::Skipped.of(name, words),
        });
    }
    for (name, reason) in &package.unsupported {
        lines.push(Status::Skipped.of(name, reason));
    }
    let profile = package.profile();
    if !package.has_validator() && profile.has_input && !profile.has_official_tests {
        lines.push(Status::Skipped.of("validator.cpp", "it is missing, so no input was validated"));
    }
    Ok(lines)
}

fn official_tests(package: &Package, stages: &[Stage<'_>]) -> Result<Vec<Verified>> {
    let mut lines =
        Vec::from_iter(package.unused.as_ref().map(|warning| Status::Skipped.of("files", warning)));
    let mut count = 0;
    for stage in stages {
        for place in 0..stage.len {
            let case = stage.case(place)?;
            count += 1;
            if let Err(error) = package.ensure_legal(&case.input) {
                interrupt::check()?;
                lines.push(Status::Failed.of("cases", format!("{}: {error:#}", case.origin)));
                return Ok(lines);
            }
        }
    }
    let legality = if package.has_validator() {
        "each validator that was run accepts every input"
    } else {
        "no input was validated"
    };
    lines.push(Status::Ok.of("cases", format!("it has {}; {legality}", counted(count, "test"))));
    Ok(lines)
}

fn summary(package: &Package, stages: &[Stage<'_>], planned: u64) -> Result<Verified> {
    let mut answered = 0;
    let mut skipped = 0;
    let mut tests = 0;
    for stage in stages {
        for place in 0..stage.len {
            let case = stage.case(place)?;
            answered += u64::from(case.answer.is_some());
            skipped += u64::from(case.answer.is_none());
            tests += u64::from(case.origin.is_test());
        }
    }
    ensure!(answered + skipped > 0, NO_CASE);

    let mut text =
        format!("{} answered {}", package.reference()?.file_name(), counted(answered, "case"));
    if tests > 0 {
        text += &format!(" ({tests} from --tests)");
    }
    text += if package.has_validator() {
        "; every input is legal, and no answer file differs"
    } else {
        "; no answer file differs"
    };
    if skipped > 0 {
        text += &format!("; {skipped} more were skipped, since it ran out of time on them");
    }
    let left_out = planned.saturating_sub(answered + skipped);
    if left_out > 0 {
        text += &format!("; {left_out} seeds were left out for lack of time or memory");
    }
    let status = if skipped > 0 { Status::Skipped } else { Status::Ok };
    Ok(status.of("cases", text))
}

fn run_solution(
    session: &Session<'_>,
    solution: &Solution,
    stages: &[Stage<'_>],
) -> Result<Report> {
    let run = |pace| {
        Session { pace, ..*session }.run(&Submission::Source(solution.source.clone()), Some(stages))
    };
    if !session.judged.is_contest() {
        return run(VERIFYING);
    }
    let report = run(VERIFYING_TESTS)?;
    // One that is too slow, or that crashes, may be wrong on an earlier test too.
    let is_wrong = matches!(&report.outcome, Outcome::Failed(found) if found.finding.original.fault == Fault::WrongAnswer);
    let needs_other = !solution.faults.is_empty() && !solution.faults.contains(&Fault::WrongAnswer);
    if is_wrong && needs_other { run(VERIFYING_ALL_TESTS) } else { Ok(report) }
}

/// `rate` says whether one of the package's own solutions got the verdict that it should.
fn rated(
    name: &str,
    report: Result<Report>,
    rate: impl Fn(&str, &Report) -> Verified,
) -> Result<Verified> {
    interrupt::check()?;
    Ok(match report {
        Ok(report) => rate(name, &report),
        Err(error) if error.is::<ProblemError>() => Status::Failed.of(name, format!("{error:#}")),
        Err(error) => Status::Skipped.of(name, format!("{error:#}")),
    })
}

fn of_solution(Solution { name, faults, .. }: &Solution, report: &Report) -> Verified {
    let passed = counted(report.tally.passed(), "case");
    let wanted = match faults {
        [] => "be accepted".into(),
        _ if **faults == Fault::ALL => "fail one".into(),
        [first, ..] => format!("get {first}"),
    };
    match &report.outcome {
        Outcome::Accepted if faults.is_empty() => {
            Status::Ok.of(name, format!("it passes all {passed}"))
        }
        Outcome::Accepted => {
            Status::Failed.of(name, format!("it passes all {passed}, and should {wanted}"))
        }
        Outcome::CompileError(words) => {
            Status::Failed.of(name, format!("it does not compile:\n{}", first_lines(words)))
        }
        Outcome::Failed(found) if faults.contains(&found.finding.original.fault) => {
            Status::Ok.of(name, failed(found))
        }
        Outcome::Failed(found) => match faults.iter().find(|one| report.usage.faults.contains(one))
        {
            Some(later) => {
                Status::Ok.of(name, format!("{}, and {later} on a later test", failed(found)))
            }
            None => Status::Failed.of(name, format!("{}, and should {wanted}", failed(found))),
        },
    }
}

fn of_reference(name: &str, report: &Report) -> Verified {
    let Outcome::Failed(found) = &report.outcome else {
        return Status::Ok.of(name, format!("it agrees on {} cases", report.tally.passed()));
    };
    let smallest = &found.finding.smallest;
    if smallest.fault == Fault::Time {
        Status::Skipped.of(name, format!("{}, and was compared on no later case", failed(found)))
    } else if fits_screen(&smallest.input) {
        Status::Failed.of(
            name,
            format!("{}, which shrinks to:\n{}", failed(found), smallest.input.trim_end()),
        )
    } else {
        Status::Failed.of(name, failed(found))
    }
}

fn failed(found: &Counterexample) -> String {
    format!("it gets {} on {}", found.finding.original.fault, found.finding.origin)
}
