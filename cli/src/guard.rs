//! `guard`: a Cargo project's Criterion benches against a revision.

use anyhow::{Result, ensure};
use gridjudge_guard::{Observer, Request, compare};

use crate::arguments::Guard;
use crate::output;
use crate::progress::Progress;
use crate::status::Status;
use crate::style::printable;

pub(crate) fn run(arguments: &Guard) -> Result<Status> {
    let request = Request {
        folder: &std::env::current_dir()?,
        revision: &arguments.revision,
        filter: arguments.filter.as_deref().unwrap_or_default(),
        packages: &arguments.packages,
        targets: &arguments.targets,
        percent: arguments.percent,
        environment: &[],
    };
    let report = compare(&request, &Progress::new())?;
    if arguments.json {
        output::print_json(&report)?;
    } else {
        output::print(printable(&report.to_string()))?;
    }
    ensure!(!report.is_undecided(), "no bench could be decided");
    Ok(Status::finding_if(report.is_slower()))
}

impl Observer for Progress {
    fn progress(&self, activity: &str) {
        self.draw(&printable(activity));
    }

    fn warn(&self, message: &str) {
        self.draw("");
        output::warning(message);
    }
}
