//! Tables for a terminal.

use comfy_table::{Table, presets};
use gridjudge_engine::Mark;

use crate::style::{BAD, GOOD, HEADING, NOTICE};

/// The cells may have styles.
pub(crate) fn aligned(
    header: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    table.set_header(header.iter().map(|name| format!("{HEADING}{}{HEADING:#}", name.as_ref())));
    table.add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.trim_fmt() + "\n"
}

pub(crate) fn mark(mark: Mark) -> String {
    let style = match mark {
        Mark::Accepted => GOOD,
        Mark::Partial | Mark::Skipped => NOTICE,
        Mark::Failed(_) => BAD,
    };
    format!("{style}{mark}{style:#}")
}

/// Such as `35 of 100`.
pub(crate) fn score(score: Option<f64>, best: Option<f64>) -> String {
    match (score, best) {
        (None, _) => "-".into(),
        (Some(score), None) => score.to_string(),
        (Some(score), Some(best)) => format!("{score} of {best}"),
    }
}

pub(crate) fn seconds(seconds: Option<f64>) -> String {
    seconds.map_or("-".into(), |seconds| format!("{seconds:.2} s"))
}

/// A group's name as the heading of a column.
pub(crate) fn heading(group: &str) -> String {
    crate::style::printable(group.strip_prefix("secret/").unwrap_or(group))
}
