//! The tables of a verdict: a row for each group, and a row for each test.

use gridjudge_engine::{GroupScore, Scorecard, TestResult};
use gridjudge_runner::megabytes;

use crate::columns;
use crate::style::printable;

/// The name of a secret test may say what is in it, so a student's page has none.
pub(super) fn groups(Scorecard { groups, .. }: &Scorecard, names_tests: bool) -> String {
    let header = ["group", "verdict", "score", "slowest", "first failure"];
    let width = header.len() - usize::from(!names_tests);
    let row = |group: &GroupScore| {
        let cells = [
            printable(&group.name),
            columns::mark(group.verdict),
            columns::score(group.score, group.max_score),
            columns::seconds(group.slowest_seconds),
            printable(group.failed_test.as_deref().unwrap_or_default()),
        ];
        cells[..width].to_vec()
    };
    columns::aligned(&header[..width], groups.iter().map(row))
}

pub(super) fn tests(tests: &[TestResult]) -> String {
    let row = |test: &TestResult| {
        let (time, memory) = test.cost.unzip();
        vec![
            printable(&test.name),
            columns::mark(test.mark),
            time.map_or("-".into(), |time| format!("{:.3} s", time.as_secs_f64())),
            memory
                .filter(|&bytes| bytes > 0)
                .map_or("-".into(), |bytes| format!("{:.1} MB", megabytes(bytes))),
        ]
    };
    columns::aligned(&["test", "verdict", "time", "memory"], tests.iter().map(row))
}
