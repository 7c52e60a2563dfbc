//! `gridjudge check FOLDER`

use std::path::Path;

use anyhow::Result;
use gridjudge_judge::{Standing, Verified, defer_interrupts};
use serde::Serialize;

use crate::arguments::Check;
use crate::progress::Progress;
use crate::style::{BAD, GOOD, NOTICE, printable};
use crate::{Status, judge, output};

#[derive(Serialize)]
struct Json<'a> {
    folder: String,
    seed: u64,
    results: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    subject: &'a str,
    status: &'static str,
    text: &'a str,
}

pub(crate) fn check(folder: &Path, Check { cases, seconds, .. }: &Check) -> Result<Status> {
    let mut options = judge::case_options(cases)?;
    options.seconds = *seconds;
    let verified = defer_interrupts(|| {
        let progress = Progress::new();
        super::open(folder, &options)?.verify(&options, &|activity| progress.count(activity))
    })?;

    let (mut results, mut shown) = (Vec::new(), String::new());
    for Verified { subject, standing, text, .. } in &verified {
        let (status, style) = match standing {
            Standing::Fine => ("ok", GOOD),
            Standing::Skipped => ("skipped", NOTICE),
            Standing::Wrong => ("failed", BAD),
        };
        shown +=
            &format!("{style}{status:7}{style:#}  {}\n", printable(&format!("{subject}: {text}")));
        results.push(Line { subject, status, text });
    }
    if cases.json {
        output::print_json(&Json {
            folder: folder.display().to_string(),
            seed: cases.seed,
            results,
        })?;
    } else {
        output::print_styled(&shown)?;
    }
    let is_wrong = verified.iter().any(|line| line.standing == Standing::Wrong);
    Ok(if is_wrong { Status::Finding } else { Status::Fine })
}
