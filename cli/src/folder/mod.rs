//! `solve`, `gen`, `validate` and `check` for a problem folder.

mod check;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridjudge_judge::{Legality, Options, Programs, defer_interrupts};

use crate::arguments::{Gen, Solve, Validate};
use crate::style::printable;
use crate::validate::{Finding, each};
use crate::{Status, input, judge, output, replay, table};
pub(crate) use check::check;

pub(crate) fn open(folder: &Path, options: &Options) -> Result<Programs> {
    Programs::of_folder(folder, format!("{} gen {}", table::command(), word(folder)), options)
}

/// A folder as an argument that cannot pass for the name of a problem.
pub(crate) fn word(folder: &Path) -> String {
    let is_bare = !folder.as_os_str().as_encoded_bytes().contains(&b'/');
    replay::path(&Path::new(if is_bare { "." } else { "" }).join(folder))
}

/// The problem is dropped, with its temporary folder, before Ctrl-C takes effect.
fn with<T>(folder: &Path, work: impl FnOnce(&Programs) -> Result<T>) -> Result<T> {
    defer_interrupts(|| work(&open(folder, &judge::cached_options())?))
}

pub(crate) fn solve(folder: &Path, Solve { file, method, .. }: &Solve) -> Result<Status> {
    // Standard input is read outside `with`, where Ctrl-C can end the wait.
    let has_no_input = open(folder, &Options::default())?.is_output_only();
    let bytes = if has_no_input { Vec::new() } else { input::read(file)? };
    let answer = with(folder, |problem| problem.solve(&bytes, method.as_deref()));
    let answer = answer.with_context(|| format!("cannot solve {}", input::name(file)))?;
    let ending = if answer.is_empty() || answer.ends_with('\n') { "" } else { "\n" };
    output::print(&(answer + ending))?;
    Ok(Status::Fine)
}

pub(crate) fn generate(
    folder: &Path,
    Gen { shape, large, seed, side, list, .. }: &Gen,
) -> Result<Status> {
    ensure!(side.is_none(), "a problem folder's generators take no --side");
    let text = with(folder, |problem| {
        let generators = problem.generators();
        if *list {
            let width = generators.iter().map(|one| one.0.chars().count()).max().unwrap_or(0);
            let about =
                |is_single| if is_single { "one large input" } else { "an input for each --seed" };
            let lines = generators
                .iter()
                .map(|(name, is_single)| format!("{name:width$}  {}\n", about(*is_single)));
            return Ok(printable(&lines.collect::<String>()));
        }
        let usual = generators.iter().find(|one| one.1 == *large).map(|one| &one.0);
        let name = shape.as_ref().or(usual).with_context(|| {
            format!(
                "{} has no {}_* file",
                folder.display(),
                if *large { "singlegen" } else { "generator" }
            )
        })?;
        problem.generate(name, *seed)
    })?;
    output::print(&text)?;
    Ok(Status::Fine)
}

pub(crate) fn validate(folder: &Path, arguments: &Validate) -> Result<Status> {
    // Standard input is read outside `with` here too.
    let piped = arguments.files.iter().find(|file| *file == "-");
    let piped = piped.map(|file| input::read(file)).transpose()?.unwrap_or_default();
    let read = |file: &Path| if file == "-" { Ok(piped.clone()) } else { input::read(file) };
    with(folder, |problem| {
        each(arguments, read, |bytes| {
            Ok(match problem.validate(bytes)? {
                Legality::Legal => Finding::Legal,
                Legality::Untidy(reason) => Finding::Untidy(reason),
                Legality::Illegal(reason) => Finding::Illegal(reason),
            })
        })
    })
}
