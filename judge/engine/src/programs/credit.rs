//! Reading the score that a checker or an interactor gives.

use anyhow::Result;
use gridjudge_formats::Scores;
use gridjudge_runner::{Run, Runner};

use super::checker::FEEDBACK;
use crate::rule::Credit;

/// The status of testlib's `quitp`.
pub(super) const TESTLIB_POINTS: i32 = 7;

/// The credit, or what was wrong with the way in which it was given.
pub(super) type Reading = Result<Credit, String>;

/// From the files of a Kattis validator that has accepted.
pub(super) fn of_kattis(runner: &Runner, scores: Scores) -> Result<Reading> {
    if scores == Scores::None {
        return Ok(Ok(Credit::Full));
    }
    let read = |name: &str| {
        let bytes = runner.read(&format!("{FEEDBACK}{name}"), 1000)?;
        anyhow::Ok(bytes.map(|bytes| number(&String::from_utf8_lossy(&bytes))))
    };
    Ok(match (read("score.txt")?, read("score_multiplier.txt")?) {
        (None, None) => Ok(Credit::Full),
        (Some(Some(points)), None) => Ok(Credit::Points(points)),
        (None, Some(Some(share @ 0.0..=1.0))) => Ok(Credit::Share(share)),
        (Some(None), None) => Err("wrote no number in score.txt".into()),
        (None, Some(_)) => Err("wrote no number from 0 to 1 in score_multiplier.txt".into()),
        (Some(_), Some(_)) => Err("wrote both score.txt and score_multiplier.txt".into()),
    })
}

/// `None` unless a testlib program gave partial credit that counts. To give no points is to reject.
pub(super) fn of_testlib(run: &Run, scores: Scores) -> Option<Reading> {
    if scores == Scores::None {
        return None;
    }
    if run.exit.code() != Some(TESTLIB_POINTS) {
        let is_partial = last_words(run, "partially correct").is_some();
        return is_partial
            .then(|| Err("ended with _pc, which has no agreed worth; it should use quitp".into()));
    }
    let points =
        last_words(run, "points ").and_then(|rest| number(rest.split_whitespace().next()?));
    Some(match (points, scores) {
        (Some(0.0), _) => return None,
        (Some(percent @ 0.0..=100.0), Scores::Percent) => Ok(Credit::Share(percent / 100.0)),
        (Some(points @ 0.0..), Scores::Points) => Ok(Credit::Points(points)),
        _ => Err("ended as quitp does, but gave no points that a test could have".into()),
    })
}

/// The rest of the last line of its standard error that starts so.
pub(super) fn last_words<'a>(run: &'a Run, start: &str) -> Option<&'a str> {
    let lines = run.stderr.start.lines().chain(run.stderr.end.lines());
    lines.rev().find_map(|line| line.strip_prefix(start))
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
