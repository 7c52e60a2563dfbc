//! `gridjudge solve`

use anyhow::{Context, Result};

use crate::arguments::Solve;
use crate::problem::Opened;
use crate::status::Status;
use crate::{input, output};

pub(crate) fn run(Solve { problem, file, method }: &Solve) -> Result<Status> {
    let target = problem.find()?;
    // The input is read between the two steps, where Ctrl-C can end the wait for it.
    let has_input = target.with(|opened| {
        if method.is_some() {
            chosen(opened, method.as_deref())?;
        }
        Ok(opened.problem.terms().has_input)
    })?;
    let bytes = if has_input { input::read(file)? } else { Vec::new() };
    let answer =
        target.with(|opened| opened.problem.solve(chosen(opened, method.as_deref())?, bytes));
    let mut answer = answer.with_context(|| input::name(file).into_owned())?;
    if answer.last().is_some_and(|&last| last != b'\n') {
        answer.push(b'\n');
    }
    output::print(&answer)?;
    Ok(Status::Fine)
}

/// The method with this name, or else the first. A file's extension may be left out.
fn chosen<'a>(opened: &Opened<'a>, method: Option<&str>) -> Result<&'a str> {
    let methods = opened.problem.methods()?;
    let Some(name) = method else { return Ok(methods[0]) };
    let is_it =
        |own: &&str| *own == name || own.rsplit_once('.').is_some_and(|(stem, _)| stem == name);
    methods.iter().copied().find(is_it).with_context(|| {
        format!(
            "{} has no method '{name}'; try one of: {}",
            opened.wording.name,
            methods.join(", ")
        )
    })
}
