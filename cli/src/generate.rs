//! `gridjudge gen`

use anyhow::{Result, ensure};
use gridjudge_differential::{Family, Recipe, Sides};
use gridjudge_engine::{Data, Judged, Purpose};

use crate::arguments::Gen;
use crate::output;
use crate::status::Status;
use crate::style::printable;

pub(crate) fn run(arguments: &Gen) -> Result<Status> {
    let text = arguments.problem.find()?.with(|opened| {
        if arguments.list { list(opened.problem)? } else { input(opened.problem, arguments)? }
            .bytes()
    })?;
    output::print(&*text)?;
    Ok(Status::Fine)
}

fn list(problem: &dyn Judged) -> Result<Data> {
    let generators = problem.named_generators()?;
    let width = generators.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let lines = generators.iter().map(|(name, about)| format!("{name:width$}  {about}\n"));
    Ok(printable(&lines.collect::<String>()).into())
}

fn input(problem: &dyn Judged, arguments: &Gen) -> Result<Data> {
    if let Some(side) = arguments.side
        && let Some(Sides { least, most, .. }) = problem.profile().sides
    {
        ensure!((least..=most).contains(&side), "--side must be from {least} to {most}");
    }
    let family = match &arguments.shape {
        Some(name) => Family::Named(name.clone()),
        None if arguments.large => Family::Large,
        None => Family::Random,
    };
    let recipe = Recipe { family, seed: arguments.seed, side: arguments.side };
    Ok(problem.generate(&recipe, Purpose::Report)?.input)
}
