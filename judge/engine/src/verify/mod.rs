//! Verifying a package for its author.

mod solutions;

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use gridjudge_differential::{Family, Stage, first_found, fits_screen};
use gridjudge_formats::{Fault, Flags, Growing, Style};
use gridjudge_runner::interrupt;
use serde::Serialize;
use strum::Display;
use xxhash_rust::xxh3::xxh3_128;

use crate::case::{Case, Expected};
use crate::counterexample::Counterexample;
use crate::error::{ProblemError, keeping_input};
use crate::growing::Cause;
use crate::note::counted;
use crate::options::{Options, Progress};
use crate::package::{NO_CASE, Package};
use crate::problem::{Judged, Purpose};
use crate::programs::audit::{Audit, audit};
use crate::programs::generator::Dependence;
use crate::programs::parts::Parts;
use crate::programs::tool::{self, Unbuilt};
use crate::report::{Outcome, Report};
use crate::session::{Mode, Session};
use crate::suite::{Suite, Unit};
use crate::testing::{Extent, TimeOuts};
pub use solutions::Judgement;

/// One line of a package's verification.
#[derive(Clone, Debug, Serialize)]
pub struct Verified {
    /// A file's name, or `cases`.
    pub subject: String,
    /// How it did.
    pub status: Status,
    /// What was seen.
    pub text: String,
    /// For one of the authors' submissions, how it did.
    #[serde(flatten)]
    pub judgement: Option<Judgement>,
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
        Verified { subject: subject.into(), status: self, text: text.into(), judgement: None }
    }
}

/// Verifies that the inputs are legal, that the references agree with each other and with the answer
/// files, and that every solution gets the verdict that it should.
/// It is an error if the package has no reference, or this machine cannot build what it needs.
pub fn verify(
    package: &Package,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Vec<Verified>> {
    progress("compiling");
    let parts = &package.parts;
    let mut lines = unbuilt_parts(parts);
    let time = options.seconds.or(options.cases.is_none().then_some(package.terms().random_time));
    let mut planned = 0;
    let suite = Suite::new(package, options).and_then(|mut suite| {
        planned =
            suite.stages.iter().filter(|stage| !stage.is_endless()).map(|stage| stage.len).sum();
        suite.stages = suite.stages.into_iter().map(|stage| stage.map(without_defect)).collect();
        suite.held(options.jobs, time, progress)
    });
    let suite = match suite {
        Err(error) if matches!(error.downcast_ref(), Some(Unbuilt::Refused(_))) => {
            return Ok(lines);
        }
        Err(error) if error.is::<ProblemError>() => {
            lines.push(Status::Failed.of("cases", format!("{:#}", keeping_input(error))));
            return Ok(lines);
        }
        suite => suite?,
    };
    lines.push(match suite.unit() {
        Unit::Tests => official_tests(parts, &suite)?,
        Unit::Cases => summary(parts, &suite.stages, planned)?,
    });
    lines.extend(package.leniency.get().map(|note| Status::Skipped.of("checker", &note.text)));
    lines.extend(audit_of_reference(parts, &suite.stages, progress)?);
    for dropped in package.growth.get().iter().flat_map(|growth| &growth.dropped) {
        let status = if dropped.cause == Cause::Audit { Status::Failed } else { Status::Skipped };
        lines.push(
            status.of(&dropped.name, format!("this grown input is legal, but {}", dropped.reason)),
        );
    }
    for generator in parts.built_generators() {
        let seed = options.seed;
        let dependence = generator
            .generate(seed, Purpose::Report)
            .and_then(|input| generator.dependence(seed, &input));
        if ProblemError::tolerated(dependence)? == Some(Dependence::Chance) {
            lines.push(
                Status::Failed.of(&generator.name, format!("it gave two inputs for seed {seed}")),
            );
        }
    }

    // The cases are made, so none is left out now.
    let options = Options { cases: Some(0), seconds: None, ..options.clone() };
    let session = Session {
        problem: package,
        options: &options,
        mode: Mode::Verify(Extent::FirstFailure, TimeOuts::Repeated),
        progress,
    };
    let unjudged = parts
        .references
        .iter()
        .filter(|tool| parts.solutions.iter().all(|one| one.tool.path() != tool.path()));
    for other in unjudged.filter(|tool| tool.unbuilt().is_none()).skip(1) {
        let limits = other.builder.limits();
        let generous = Options {
            time_limit: Some(limits.time),
            memory_limit: Some(limits.memory >> 20),
            ..options.clone()
        };
        let report = Session { options: &generous, ..session }.run(&other.submission, Some(&suite));
        lines.push(rated(other.file_name(), report, of_reference)?);
    }
    lines.extend(solutions::verify(package, session, &suite)?);
    Ok(lines)
}

/// The package's author can mend what a judge only skips.
fn without_defect(case: Case) -> Result<Case> {
    match case.expected {
        Expected::Defective(defect) => bail!(defect),
        _ => Ok(case),
    }
}

/// Builds every program, and lists those that are missing or do not build. The authors' submissions are
/// built when they are judged.
fn unbuilt_parts(parts: &Parts) -> Vec<Verified> {
    let tools = || {
        parts
            .tools()
            .filter(|tool| parts.solutions.iter().all(|one| one.tool.path() != tool.path()))
    };
    tool::build(tools());
    let mut lines = Vec::new();
    for tool in tools() {
        lines.extend(tool.unbuilt().map(|unbuilt| match unbuilt {
            Unbuilt::Refused(words) => Status::Failed.of(tool.file_name(), words),
            Unbuilt::Missing(words) => Status::Skipped.of(tool.file_name(), words),
        }));
    }
    lines.extend(
        parts.unusable.iter().map(|program| Status::Skipped.of(&program.name, &program.reason)),
    );
    lines.extend(parts.unused.as_ref().map(|warning| Status::Skipped.of("files", warning)));
    if parts.validators.all.is_empty() && parts.growing != Growing::Never {
        lines.push(Status::Skipped.of("validator.cpp", "it is missing, so no input was validated"));
    }
    lines
}

/// Each is validated with its own flags. Kattis's validators get the bytes that are stored, but testlib's take only
/// the line ends of the system that they are built on.
fn official_tests(parts: &Parts, suite: &Suite<'_>) -> Result<Verified> {
    let mut seen = HashSet::new();
    let mut tests: Vec<(&Case, Option<&Flags>)> = Vec::new();
    for slot in parts.groups.iter().flat_map(|root| root.tests()) {
        let (case, flags) = &parts.tests[slot.place];
        tests.extend(seen.insert((slot.run, &flags.validators)).then_some((case, Some(&**flags))));
    }
    tests.extend(suite.stored.iter().filter(|case| case.origin.is_test()).map(|case| (case, None)));
    let takes_stored =
        parts.validators.all.iter().any(|validator| validator.style == Style::Kattis);
    let validate = |(case, flags): (&Case, Option<&Flags>)| {
        let converted = if takes_stored { None } else { case.input.with_unix_line_ends()? };
        parts.validators.ensure_legal(converted.as_ref().unwrap_or(&case.input), flags)
    };
    let places = 0..tests.len() as u64;
    let refusal =
        first_found(places, &mut vec![(); parts.jobs], interrupt::is_pending, |(), place| {
            let test = tests[place as usize];
            validate(test).err().map(|error| format!("{}: {error:#}", test.0.origin))
        });
    interrupt::check()?;
    let legality = if parts.validators.all.is_empty() {
        "no input was validated"
    } else {
        "each validator that was run accepts every input"
    };
    Ok(match refusal {
        Some(refusal) => Status::Failed.of("cases", refusal),
        None => Status::Ok.of(
            "cases",
            format!("it has {}; {legality}", counted(suite.stored.len() as u64, "test")),
        ),
    })
}

fn summary(parts: &Parts, stages: &[Stage<'_, Case>], planned: u64) -> Result<Verified> {
    let cases = all_cases(stages)?;
    ensure!(!cases.is_empty(), NO_CASE);
    let answered = cases.iter().filter(|case| case.expected.answer().is_some()).count() as u64;
    let skipped = cases.len() as u64 - answered;
    let tests = cases.iter().filter(|case| case.origin.is_test()).count();

    let mut text =
        format!("{} answered {}", parts.reference()?.file_name(), counted(answered, "case"));
    if tests > 0 {
        text += &format!(" ({tests} from --tests)");
    }
    text += if parts.validators.all.is_empty() {
        "; no answer file differs"
    } else {
        "; every input is legal, and no answer file differs"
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

fn all_cases(stages: &[Stage<'_, Case>]) -> Result<Vec<Case>> {
    stages.iter().flat_map(|stage| (0..stage.len).map(|place| stage.case(place))).collect()
}

/// The first input on which a second build of the reference shows a fault in it. Growing has tried its own.
fn audit_of_reference(
    parts: &Parts,
    stages: &[Stage<'_, Case>],
    progress: Progress<'_>,
) -> Result<Option<Verified>> {
    let mut seen = HashSet::new();
    let mut cases = all_cases(stages)?;
    cases.retain(|case| {
        let is_grown = case.origin.recipe().is_some_and(|recipe| matches!(&recipe.family, Family::Named(name) if parts.generator(name).is_none()));
        !case.is_official() && !is_grown && seen.insert(case.input.bytes().map(|bytes| xxh3_128(&bytes)).ok())
    });
    let doubt = |case: &Case, purpose| {
        let Some(answer) = case.expected.answer() else { return Ok(None) };
        let reference = parts.reference()?;
        let Audit::Doubt(reason) = audit(reference, &case.input, answer, &case.rule, purpose)?
        else {
            return Ok(None);
        };
        anyhow::Ok(Some(
            Status::Failed.of(reference.file_name(), format!("on {}, {reason}", case.origin)),
        ))
    };
    let found = first_found(
        0..cases.len() as u64,
        &mut vec![(); parts.jobs],
        || false,
        |(), place| {
            progress("trying the reference with the sanitizers");
            let case = &cases[place as usize];
            doubt(case, Purpose::Case).transpose().map(|line| line.map(|line| (case, line)))
        },
    );
    let Some((case, line)) = found.transpose()? else { return Ok(None) };
    Ok(doubt(case, Purpose::Report)?.or(Some(line)))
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

fn of_reference(name: &str, report: &Report) -> Verified {
    let Outcome::Failed(found) = &report.outcome else {
        return Status::Ok.of(name, format!("it agrees on {} cases", report.tally.passed()));
    };
    let smallest = &found.finding.smallest;
    if smallest.fault == Fault::Time {
        Status::Skipped.of(name, format!("{}, and was compared on no later case", failed(found)))
    } else if fits_screen(smallest.input()) {
        Status::Failed.of(
            name,
            format!("{}, which shrinks to:\n{}", failed(found), smallest.input_text().trim_end()),
        )
    } else {
        Status::Failed.of(name, failed(found))
    }
}

fn failed(found: &Counterexample) -> String {
    format!("it gets {} on {}", found.finding.original.fault, found.finding.origin)
}
