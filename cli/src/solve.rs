//! `gridjudge solve`

use anyhow::{Context, Result, anyhow, bail};
use gridjudge_differential::{Failure, Purpose, Reader, Solver, decode};

use crate::arguments::Solve;
use crate::problem::Opened;
use crate::{Status, input, output};

/// The cells that a reference may look at: enough for 10⁹ seconds of a four-cell board.
const BUDGET: u64 = 4_000_000_000;

pub(crate) fn run(Solve { problem, file, method }: &Solve) -> Result<Status> {
    let target = problem.find()?;
    // The input is read between the two steps, where Ctrl-C can end the wait for it.
    let has_input = target.with(|opened| {
        if method.is_some() {
            chosen(opened, method.as_deref())?;
        }
        Ok(opened.problem.profile().has_input)
    })?;
    let bytes = if has_input { input::read(file)? } else { Vec::new() };
    let answer = target.with(|opened| solve(opened, method.as_deref(), &decode(&bytes)));
    let mut answer = answer.with_context(|| input::name(file).into_owned())?;
    if !answer.is_empty() && !answer.ends_with('\n') {
        answer.push('\n');
    }
    output::print(&answer)?;
    Ok(Status::Fine)
}

fn solve(opened: &Opened<'_>, method: Option<&str>, text: &str) -> Result<String> {
    let (solver, reader) = chosen(opened, method)?;
    let input = opened.problem.normalized(text, reader)?;
    match (solver.solve(&input, BUDGET, Purpose::Report), opened.wording.unbounded_cause) {
        (Ok(answer), _) => Ok(answer),
        (Err(failure @ Failure::OverBudget), _) => {
            bail!(
                "{failure} with {}; try one of: {}",
                solver.name(),
                others(opened, solver.name())?
            )
        }
        (Err(failure @ Failure::Unbounded), Some(cause)) => bail!("{failure}: {cause}"),
        (Err(failure), _) => bail!(failure),
    }
}

/// The method with this name, or else the first solver. A file's extension may be left out.
fn chosen<'a>(opened: &Opened<'a>, method: Option<&str>) -> Result<(&'a dyn Solver, Reader)> {
    let solvers = opened.problem.solvers()?;
    let Some(name) = method else { return Ok((solvers[0], Reader::Solver)) };
    let is_it = |solver: &&dyn Solver| {
        solver.name() == name
            || solver.name().rsplit_once('.').is_some_and(|(stem, _)| stem == name)
    };
    if let Some(solver) = solvers.into_iter().find(is_it) {
        return Ok((solver, Reader::Solver));
    }
    match opened.problem.references().into_iter().find(is_it) {
        Some(reference) => Ok((reference, Reader::Reference)),
        None => Err(anyhow!(
            "{} has no method '{name}'; try one of: {}",
            opened.wording.name,
            others(opened, name)?
        )),
    }
}

fn others(opened: &Opened<'_>, own: &str) -> Result<String> {
    let methods = opened.problem.solvers()?.into_iter().chain(opened.problem.references());
    let names: Vec<&str> = methods.map(Solver::name).filter(|&name| name != own).collect();
    Ok(names.join(", "))
}
