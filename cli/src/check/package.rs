//! What `check` does with a problem of programs.

use std::time::Duration;

use anyhow::Result;
use gridjudge_engine::{self as judge, Options, Package, Verified};
use serde::Serialize;

use crate::arguments::CaseOptions;
use crate::progress::Progress;
use crate::status::Status;
use crate::style::{BAD, GOOD, NOTICE, printable};
use crate::{options, output};

#[derive(Serialize)]
struct Json<'a> {
    folder: &'a str,
    seed: u64,
    sandboxed: bool,
    results: &'a [Verified],
}

pub(super) fn verify(
    package: &Package,
    options: &Options,
    folder: &str,
    cases: &CaseOptions,
    seconds: Option<Duration>,
) -> Result<Status> {
    let mut options = options.clone();
    options::set_cases(&mut options, cases)?;
    options.seconds = seconds;
    let progress = Progress::new();
    let results = judge::verify(package, &options, &|activity| progress.count(activity))?;
    drop(progress);

    if cases.json {
        output::print_json(&Json {
            folder,
            seed: cases.seed,
            sandboxed: options.is_sandboxed(),
            results: &results,
        })?;
    } else {
        output::print_styled(&results.iter().map(line).collect::<String>())?;
    }
    Ok(Status::finding_if(results.iter().any(|result| result.status == judge::Status::Failed)))
}

fn line(Verified { subject, status, text }: &Verified) -> String {
    let style = match status {
        judge::Status::Ok => GOOD,
        judge::Status::Skipped => NOTICE,
        judge::Status::Failed => BAD,
    };
    format!("{style}{status:7}{style:#}  {}\n", printable(&format!("{subject}: {text}")))
}
