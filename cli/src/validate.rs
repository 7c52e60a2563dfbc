//! `gridjudge validate`

use anyhow::{Result, ensure};
use gridjudge_harness::decode;

use crate::arguments::Validate;
use crate::style::{BAD, GOOD, printable};
use crate::{Status, input, output};

pub(crate) fn run(Validate { problem, files, strict }: &Validate) -> Result<Status> {
    let (mut status, mut unread) = (Status::Fine, 0);
    for file in files {
        let Ok(bytes) = input::read(file).inspect_err(output::error) else {
            unread += 1;
            continue;
        };
        let name = input::name(file);
        let fault = match problem
            .validate(&decode(&bytes))
            .and_then(|()| problem.first_departure(&bytes))
        {
            Err(reason) => Some(reason.to_string()),
            Ok(Some(departure)) if *strict => Some(departure.to_string()),
            Ok(Some(departure)) => {
                output::warning(&format!(
                    "{name} is legal only after tidying, and a contest program may misread it: {departure}"
                ));
                None
            }
            Ok(None) => None,
        };
        let verdict = fault.as_ref().map_or(format!("{GOOD}legal{GOOD:#}"), |fault| {
            format!("{BAD}illegal{BAD:#}: {fault}")
        });
        output::print_styled(&format!("{}: {verdict}\n", printable(&name)))?;
        status = if fault.is_some() { Status::Finding } else { status };
    }
    ensure!(unread == 0, "{unread} of {} inputs could not be checked", files.len());
    Ok(status)
}
