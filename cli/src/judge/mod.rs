//! `gridjudge judge`: build a program, hunt for a case that it fails, and shrink that case.

mod counterexample;
mod excerpt;
mod hunt;
mod interrupt;
mod language;
mod plan;
mod program;
mod report;
mod runner;
mod save;
mod verdict;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::arguments::Judge;
use crate::{Status, terminal};
use counterexample::Counterexample;
use hunt::Hunt;
use plan::Plan;
use program::Program;
use report::{Outcome, Report};
use runner::Runner;

pub(crate) use runner::serve_if_helper;

pub(crate) fn run(arguments: &Judge) -> Result<Status> {
    let mut report = interrupt::deferred(|| judge(arguments))?;
    let saved = match (&arguments.save, &mut report.outcome) {
        (Some(folder), Outcome::Failed(found)) => {
            save::pair(folder, arguments.problem, &found.smallest)
                .map(|path| found.saved = Some(path))
        }
        _ => Ok(()),
    };
    // A counterexample that cannot be saved is still printed.
    if arguments.hunt.json {
        terminal::print(&format!("{}\n", report.json()))?;
    } else {
        terminal::print_styled(&report.to_string())?;
    }
    saved?;
    Ok(if matches!(report.outcome, Outcome::Accepted) { Status::Fine } else { Status::Finding })
}

fn judge(arguments: &Judge) -> Result<Report> {
    let (problem, seed) = (arguments.problem, arguments.hunt.seed);
    let stored = plan::stored_cases(problem, arguments.hunt.tests.as_deref())?;
    // Declared before the runners, so that it outlives every program that works in it.
    let folder = TempDir::with_prefix("gridjudge-").context("cannot make a temporary folder")?;
    // The spare job fills the moments in which the others are handing over.
    let processors = || std::thread::available_parallelism().map_or(1, usize::from);
    let jobs = arguments.jobs.map_or_else(|| processors() + 1, usize::from);
    let mut runners =
        (0..jobs).map(|_| Runner::start(folder.path())).collect::<Result<Vec<_>>>()?;

    let (program, complaint) = Program::prepare(arguments, folder.path(), &mut runners[0])?;
    let mut hunt = Hunt::new(problem, &program);
    let outcome = if let Some(complaint) = complaint {
        Outcome::CompileError(complaint)
    } else {
        let plan = Plan::new(problem, &arguments.hunt, stored, program.language.default_cases);
        match hunt.first_failure(&plan, &mut runners)? {
            None => Outcome::Accepted,
            Some((origin, failure)) => {
                let found =
                    Counterexample::shrink(problem, &program, &mut runners[0], origin, failure);
                Outcome::Failed(Box::new(found?))
            }
        }
    };
    Ok(Report { problem, seed, limits: program.job.limits, tally: hunt.into_tally(), outcome })
}
