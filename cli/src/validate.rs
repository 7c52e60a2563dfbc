//! `gridjudge validate`

use std::path::Path;

use anyhow::{Result, ensure};
use gridjudge_engine::Legality;

use crate::arguments::Validate;
use crate::status::Status;
use crate::style::{BAD, GOOD, printable};
use crate::{input, output};

pub(crate) fn run(Validate { problem, files, strict }: &Validate) -> Result<Status> {
    let target = problem.find()?;
    // Standard input is read first, where Ctrl-C can end the wait for it.
    let mut piped = files.iter().find(|file| *file == "-").map(|file| input::read(file));
    let mut status = Status::Fine;
    let mut unread = 0;
    target.with(|opened| {
        for file in files {
            match piped.take_if(|_| file == "-").unwrap_or_else(|| input::read(file)) {
                Ok(bytes) => {
                    status = status.max(report(file, opened.problem.legality(&bytes)?, *strict)?)
                }
                Err(error) => {
                    output::error(&error);
                    unread += 1;
                }
            }
        }
        Ok(())
    })?;
    ensure!(unread == 0, "{unread} of {} inputs could not be checked", files.len());
    Ok(status)
}

fn report(file: &Path, legality: Legality, is_strict: bool) -> Result<Status> {
    let name = input::name(file);
    let fault = match legality {
        Legality::Legal => None,
        Legality::Untidy(departure) if !is_strict => {
            output::warning(&format!(
                "{name} is legal only after tidying, and a contest program may misread it: {departure}"
            ));
            None
        }
        Legality::Untidy(reason) | Legality::Illegal(reason) => Some(reason),
    };
    let verdict = match &fault {
        Some(fault) => format!("{BAD}illegal{BAD:#}: {}", printable(fault)),
        None => format!("{GOOD}legal{GOOD:#}"),
    };
    output::print_styled(&format!("{}: {verdict}\n", printable(&name)))?;
    Ok(Status::finding_if(fault.is_some()))
}
