//! `gridjudge validate`

use anyhow::{Result, ensure};
use gridjudge_harness::decode;

use crate::arguments::Validate;
use crate::terminal::{self, BAD, GOOD, printable};
use crate::{Status, input};

pub(crate) fn run(Validate { problem, files }: &Validate) -> Result<Status> {
    let (mut status, mut unread) = (Status::Fine, 0);
    for file in files {
        let name = printable(&input::name(file));
        match input::read(file).map(|bytes| problem.validate(&decode(&bytes))) {
            Ok(Ok(())) => terminal::print_styled(&format!("{name}: {GOOD}legal{GOOD:#}\n"))?,
            Ok(Err(reason)) => {
                terminal::print_styled(&format!("{name}: {BAD}illegal{BAD:#}: {reason}\n"))?;
                status = Status::Finding;
            }
            Err(error) => {
                terminal::complain(&error);
                unread += 1;
            }
        }
    }
    ensure!(unread == 0, "{unread} of {} inputs could not be checked", files.len());
    Ok(status)
}
