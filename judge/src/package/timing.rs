//! The time limit of a contest package. Many state none, and leave it to their accepted solutions.

use std::path::absolute;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};
use gridjudge_differential::{AnyProblem, Note, NoteKind, Purpose, Reader, first_found};
use serde::{Deserialize, Serialize};

use super::Package;
use super::tool::{self, Tool};
use crate::fault::Fault;
use crate::interrupt;

pub(super) enum Timing {
    Stated(Duration),
    /// So many times the slowest run, rounded up to a multiple of the resolution in seconds.
    Measured {
        multiplier: f64,
        resolution: f64,
        slowest: OnceLock<Slowest>,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Slowest {
    name: String,
    seconds: f64,
}

impl Timing {
    pub(super) fn limit(&self, package: &Package) -> Result<Duration> {
        match self {
            Self::Stated(limit) => Ok(*limit),
            Self::Measured { multiplier, resolution, slowest } => {
                if slowest.get().is_none() {
                    let measured = kept_slowest(package)?;
                    slowest.get_or_init(|| measured);
                }
                let seconds = slowest.wait().seconds * multiplier;
                Ok(Duration::try_from_secs_f64(
                    (seconds / resolution).ceil().max(1.0) * resolution,
                )?)
            }
        }
    }

    /// Where the limit came from, if it was measured.
    pub(super) fn note(&self) -> Option<Note> {
        let Self::Measured { multiplier, slowest, .. } = self else { return None };
        let Slowest { name, seconds } = slowest.get()?;
        Some(NoteKind::Coverage.note(format!(
            "The package states no time limit. It was set to {multiplier} times the {seconds:.2} s that the slowest \
             accepted solution, {name}, takes here, and rounded up."
        )))
    }
}

/// It is kept with the builds, so that every verdict on one machine has the same limit.
fn kept_slowest(package: &Package) -> Result<Slowest> {
    const NO_LIMIT: &str = "the package states no time limit, and has no accepted solution that runs here; add --time-limit";
    let first = package.references.first().context(NO_LIMIT)?;
    let languages: Vec<_> = package.references.iter().map(Tool::language).collect();
    let sources = package.references.iter().map(Tool::path);
    let files = sources.chain(package.fixed.iter().map(|test| &*test.input)).map(absolute);
    let text = first.builder.kept_text(
        ("slowest", languages),
        files.collect::<Result<_, _>>()?,
        || {
            let slowest = slowest(package);
            package.show("");
            interrupt::check()?;
            Ok((serde_json::to_string(&slowest?.context(NO_LIMIT)?)?, true))
        },
    )?;
    Ok(serde_json::from_str(&text)?)
}

fn slowest(package: &Package) -> Result<Option<Slowest>> {
    package.show("building the accepted solutions, to set the time limit");
    tool::build(&Vec::from_iter(package.references.iter().chain(package.deciding_tools())));
    let mut all = Vec::new();
    for reference in package.references.iter().filter(|tool| tool.unbuilt().is_none()) {
        let name = reference.file_name().to_owned();
        package.show(&format!("timing {name}, to set the time limit"));
        all.extend(
            longest_run(package, reference)?
                .map(|time| Slowest { name, seconds: time.as_secs_f64() }),
        );
    }
    Ok(all.into_iter().max_by(|one, other| one.seconds.total_cmp(&other.seconds)))
}

/// `None` if it crashes here, as a program for an older Python does.
fn longest_run(package: &Package, reference: &Tool) -> Result<Option<Duration>> {
    let job = reference.job(Purpose::Case)?;
    let tests = package.examples();
    let time = |place| {
        let case = tests.case(place)?;
        let input = package.normalized(&case.input, Reader::Contestant)?;
        let run = match package.interactor() {
            Some(interactor) => interactor.converse(
                reference.program()?,
                &job,
                &input,
                case.answer.as_deref().unwrap_or_default(),
            )?,
            None => reference.run_fresh(&job, &input)?,
        };
        anyhow::Ok(Fault::of(&run, job.limits).is_none().then_some(run.time))
    };
    let mut longest = vec![Duration::ZERO; package.jobs];
    let failure = first_found(
        0..tests.len,
        &mut longest,
        || false,
        |longest, place| match time(place) {
            Ok(Some(time)) => {
                *longest = time.max(*longest);
                None
            }
            Ok(None) => Some(Ok(())),
            Err(error) => Some(Err(error)),
        },
    );
    Ok(failure.transpose()?.is_none().then(|| longest.into_iter().max().unwrap_or_default()))
}
