//! The table of grades, for a terminal and for a spreadsheet.

use anyhow::Result;
use comfy_table::{Table, presets};

use super::row::{Count, Row};
use crate::style::{BAD, GOOD, HEADING, printable};

/// Without the byte-order mark, Excel reads the file in the system's own code page.
pub(super) const CSV_SIGNATURE: &str = "\u{feff}file,language,verdict,small passed,small run,small total,\
    full-size passed,full-size run,full-size total,seconds,memory MB,note\r\n";

pub(super) fn text(rows: &[Row], skipped: &[String]) -> String {
    let passed = |Count { passed, run, total }| match total {
        0 => "-".to_owned(),
        _ => format!("{passed}/{total}{}", if run < total { "*" } else { "" }),
    };
    let one_line = |text: &str| printable(text).replace('\n', r"\n").replace('\t', " ");
    let header = ["file", "language", "verdict", "small", "full-size", "time", "memory", "note"];
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(header.map(|name| format!("{HEADING}{name}{HEADING:#}")));
    for row in rows {
        let style = if row.verdict == "AC" { GOOD } else { BAD };
        table.add_row([
            one_line(&row.file),
            row.language.into(),
            format!("{style}{}{style:#}", row.verdict),
            passed(row.small),
            passed(row.full_size),
            row.slowest_seconds.map_or("-".into(), |time| format!("{time:.2} s")),
            row.peak_memory_mb.map_or("-".into(), |memory| format!("{memory:.0} MB")),
            one_line(row.first_note()),
        ]);
    }
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));

    let mut text = table.trim_fmt() + "\n";
    if rows.iter().flat_map(|row| [row.small, row.full_size]).any(|count| count.run < count.total) {
        text += "\n* The other cases of that size were not run, after two had broken a limit.\n";
    }
    if let Some(used) = rows.iter().map(|row| row.tests).max().filter(|&used| used > 0) {
        text += &format!("\nThe small cases include {used} from --tests.\n");
    }
    if !skipped.is_empty() {
        text += &format!("\nskipped, not sources: {}\n", one_line(&skipped.join(", ")));
    }
    text
}

/// Counts get columns of their own, since a spreadsheet takes 3/12 for a date.
pub(super) fn csv(rows: &[Row], skipped: &[String]) -> Result<String> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(CSV_SIGNATURE));
    for row in rows {
        let counts = [row.small, row.full_size].map(|count| [count.passed, count.run, count.total]);
        let cost = row.slowest_seconds.zip(row.peak_memory_mb);
        let cost = cost.map(|(time, memory)| [format!("{time:.3}"), format!("{memory:.1}")]);
        let mut record = vec![as_text(&row.file), row.language.into(), row.verdict.into()];
        record.extend(
            counts.as_flattened().iter().map(u64::to_string).chain(cost.unwrap_or_default()),
        );
        writer.write_record(record.into_iter().chain([as_text(row.first_note())]))?;
    }
    for file in skipped {
        writer.write_record([as_text(file).as_str(), "", "skipped"].into_iter().chain([""; 9]))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let is_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}
