//! `gridjudge solve`

use anyhow::{Result, anyhow};
use gridjudge_harness::{Failure, Problem, decode};

use crate::arguments::Solve;
use crate::{Status, input, output};

/// The cells that a reference may look at: enough for 10⁹ seconds of a four-cell board.
const BUDGET: u64 = 4_000_000_000;

pub(crate) fn run(problem: &Problem, Solve { file, method, .. }: &Solve) -> Result<Status> {
    let method = method.as_deref().unwrap_or(problem.solvers[0].name);
    let methods = || problem.solvers.iter().chain(problem.references);
    let others = || {
        let others = methods().map(|other| other.name).filter(|&other| other != method);
        others.collect::<Vec<_>>().join(", ")
    };
    let chosen = methods().find(|known| known.name == method).ok_or_else(|| {
        anyhow!("{} has no method '{method}'; try one of: {}", problem.name, others())
    })?;

    let bytes = input::read(file)?;
    let text = decode(&bytes);
    let answer = if problem.references.iter().any(|reference| reference.name == method) {
        // References neither know the limits nor explain what they reject.
        problem.reprint(&text).and_then(|text| chosen.run(&text, BUDGET))
    } else {
        chosen.run(&problem.tidied(&text), BUDGET)
    };
    let answer = answer.map_err(|failure| match failure {
        Failure::OverBudget => anyhow!("{failure} with {method}; try one of: {}", others()),
        _ => anyhow!("{}: {}", input::name(file), problem.describe(&failure)),
    })?;
    output::print(&answer)?;
    Ok(Status::Fine)
}
