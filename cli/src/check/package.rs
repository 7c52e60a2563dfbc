//! What `check` does with a problem of programs.

use std::time::Duration;

use anyhow::Result;
use gridjudge_judge::{self as judge, Package, Verified};
use serde::Serialize;

use crate::arguments::CaseOptions;
use crate::progress::Progress;
use crate::style::{BAD, GOOD, NOTICE, printable};
use crate::{Status, options, output};

#[derive(Serialize)]
struct Json<'a> {
    folder: &'a str,
    seed: u64,
    results: &'a [Verified],
}

pub(super) fn verify(
    package: &Package,
    folder: &str,
    cases: &CaseOptions,
    seconds: Option<Duration>,
) -> Result<Status> {
    let mut options = options::for_cases(cases, None)?;
    options.seconds = seconds;
    let progress = Progress::new();
    let results = judge::verify(package, &options, &|activity| progress.count(activity))?;
    drop(progress);

    if cases.json {
        output::print_json(&Json { folder, seed: cases.seed, results: &results })?;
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
