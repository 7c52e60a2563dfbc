//! `gridjudge validate`

use std::path::Path;

use anyhow::{Result, ensure};
use gridjudge_harness::{Problem, decode};

use crate::arguments::Validate;
use crate::style::{BAD, GOOD, printable};
use crate::{Status, input, output};

pub(crate) enum Finding {
    Legal,
    /// It is legal only after tidying.
    Untidy(String),
    Illegal(String),
}

pub(crate) fn run(problem: &Problem, arguments: &Validate) -> Result<Status> {
    each(arguments, input::read, |bytes| {
        Ok(match problem.validate(&decode(bytes)).and_then(|()| problem.first_departure(bytes)) {
            Ok(None) => Finding::Legal,
            Ok(Some(departure)) => Finding::Untidy(departure.to_string()),
            Err(reason) => Finding::Illegal(reason.to_string()),
        })
    })
}

pub(crate) fn each(
    Validate { files, strict, .. }: &Validate,
    read: impl Fn(&Path) -> Result<Vec<u8>>,
    validate: impl Fn(&[u8]) -> Result<Finding>,
) -> Result<Status> {
    let (mut status, mut unread) = (Status::Fine, 0);
    for file in files {
        let Ok(bytes) = read(file).inspect_err(output::error) else {
            unread += 1;
            continue;
        };
        let name = input::name(file);
        let fault = match validate(&bytes)? {
            Finding::Legal => None,
            Finding::Untidy(departure) if !strict => {
                output::warning(&format!(
                    "{name} is legal only after tidying, and a contest program may misread it: {departure}"
                ));
                None
            }
            Finding::Untidy(reason) | Finding::Illegal(reason) => Some(reason),
        };
        let verdict = fault.as_ref().map_or(format!("{GOOD}legal{GOOD:#}"), |fault| {
            format!("{BAD}illegal{BAD:#}: {}", printable(fault))
        });
        output::print_styled(&format!("{}: {verdict}\n", printable(&name)))?;
        status = if fault.is_some() { Status::Finding } else { status };
    }
    ensure!(unread == 0, "{unread} of {} inputs could not be checked", files.len());
    Ok(status)
}
