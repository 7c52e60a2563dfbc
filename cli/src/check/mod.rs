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
        return compare_functions(table::problems(), arguments);
    };
    arguments.lookup.find(name)?.inspect(arguments)
}

impl Inspector<Status> for Check {
    fn jobs(&self) -> Option<u16> {
        self.jobs
    }

    fn functions(&self, problem: &Problem) -> Result<Status> {
        compare_functions(&[problem], self)
    }

    #[cfg(unix)]
    fn programs(
        &self,
        package: &gridjudge_engine::Package,
        options: &gridjudge_engine::Options,
        wording: &crate::wording::Wording,
    ) -> Result<Status> {
        package::verify(package, options, &wording.name, &self.cases)
    }

    #[cfg(unix)]
    fn configure(&self, options: &mut gridjudge_engine::Options) -> Result<()> {
        options.reuses_cases = false;
        options.seconds = self.seconds;
        options.time_limit = self.time_limit;
        crate::options::set_cases(options, &self.cases)
    }
}

fn compare_functions(problems: &[&Problem], arguments: &Check) -> Result<Status> {
    ensure!(
        arguments.time_limit.is_none() && arguments.jobs.is_none(),
        "--time-limit and --jobs are for a problem folder, whose programs are run"
    );
    functions::compare(problems, arguments)
}
