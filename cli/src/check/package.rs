//! What `check` does with a problem of programs.

use anyhow::Result;
use gridjudge_engine::{self as judge, GroupScore, Judgement, Mark, Options, Package, Verified};
use serde::Serialize;

use crate::arguments::CaseOptions;
use crate::progress::Progress;
use crate::status::Status;
use crate::style::{BAD, GOOD, NOTICE, printable};
use crate::{columns, output};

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
) -> Result<Status> {
    let progress = Progress::new();
    let results = judge::verify(package, options, &|activity| progress.count(activity))?;
    drop(progress);

    if cases.json {
        output::print_json(&Json {
            folder,
            seed: cases.seed,
            sandboxed: options.is_sandboxed(),
            results: &results,
        })?;
    } else {
        output::print_styled(
            &(results.iter().map(line).collect::<String>() + &submissions(&results)),
        )?;
    }
    Ok(Status::finding_if(results.iter().any(|result| result.status == judge::Status::Failed)))
}

fn line(Verified { subject, status, text, .. }: &Verified) -> String {
    let style = match status {
        judge::Status::Ok => GOOD,
        judge::Status::Skipped => NOTICE,
        judge::Status::Failed => BAD,
    };
    format!("{style}{status:7}{style:#}  {}\n", printable(&format!("{subject}: {text}")))
}

/// The authors' submissions against the groups. It is empty if none was judged.
fn submissions(results: &[Verified]) -> String {
    let judged: Vec<(&str, &Judgement)> = results
        .iter()
        .filter_map(|result| Some((&*result.subject, result.judgement.as_ref()?)))
        .collect();
    let Some((_, first)) = judged.first() else { return String::new() };
    let has_score = judged.iter().any(|(_, judgement)| judgement.scorecard.score.is_some());
    let mut header = vec!["submission".to_owned(), "verdict".into()];
    header.extend(has_score.then(|| "score".into()));
    header.extend(first.scorecard.groups.iter().map(|group| columns::heading(&group.name)));
    header.extend(["slowest".into(), "limit".into()]);

    let cell = |group: &GroupScore| match (group.verdict, group.score) {
        (Mark::Skipped, _) => "-".into(),
        (verdict, Some(score)) if score != 0.0 => format!("{} {score}", columns::mark(verdict)),
        (verdict, _) => columns::mark(verdict),
    };
    let row = |&(name, judgement): &(&str, &Judgement)| {
        let name = name.strip_prefix("submissions/").unwrap_or(name);
        let mut cells = vec![printable(name), judgement.verdict.into()];
        cells.extend(has_score.then(|| columns::score(judgement.scorecard.score, None)));
        cells.extend(judgement.scorecard.groups.iter().map(cell));
        cells.extend([
            columns::seconds(judgement.slowest_seconds),
            format!("{} s", judgement.time_limit_seconds),
        ]);
        cells
    };
    format!("\n{}", columns::aligned(&header, judged.iter().map(row)))
}
