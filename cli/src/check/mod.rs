//! `gridjudge check`

mod functions;
mod json;
#[cfg(unix)]
mod package;
mod report;

use anyhow::{Result, ensure};
use gridjudge_differential::Problem;

use crate::arguments::Check;
use crate::problem::Inspector;
use crate::status::Status;
use crate::table;

pub(crate) fn run(arguments: &Check) -> Result<Status> {
    let Some(name) = &arguments.problem else {
        ensure!(arguments.cases.tests.is_none(), "--tests needs a <PROBLEM>");
        return functions::compare(table::problems(), arguments);
    };
    arguments.lookup.find(name)?.inspect(arguments)
}

impl Inspector<Status> for Check {
    fn functions(&self, problem: &Problem) -> Result<Status> {
        functions::compare(&[problem], self)
    }

    #[cfg(unix)]
    fn programs(
        &self,
        package: &gridjudge_engine::Package,
        options: &gridjudge_engine::Options,
        wording: &crate::wording::Wording,
    ) -> Result<Status> {
        package::verify(package, options, &wording.name, &self.cases, self.seconds)
    }
}
