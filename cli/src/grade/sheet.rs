//! The table of grades, for a terminal and for a spreadsheet.

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str};
use gridjudge_judge::Count;

use super::row::Row;
use crate::style::{BAD, GOOD, HEADING, printable};

/// Without the byte-order mark, Excel reads the file in the system's own code page.
pub(super) const CSV_SIGNATURE: &str = "\u{feff}file,language,verdict,small passed,small run,small total,\
    full-size passed,full-size run,full-size total,seconds,memory MB,note\r\n";

pub(super) fn text(rows: &[Row], skipped: &[String]) -> String {
    let passed = |count: Count| match count.planned {
        0 => "-".to_owned(),
        total => format!("{}/{total}{}", count.passed, if count.run < total { "*" } else { "" }),
    };
    let one_line = |text: &str| printable(text).replace('\n', r"\n").replace('\t', " ");
    let header = ["file", "language", "verdict", "small", "full-size", "time", "memory", "note"];
    let mut lines = vec![header.map(|name| format!("{HEADING}{name}{HEADING:#}"))];
    lines.extend(rows.iter().map(|row| {
        let style = if row.verdict == "AC" { GOOD } else { BAD };
        let (time, memory) = row.cost().map_or(("-".into(), "-".into()), |(time, memory)| {
            (format!("{time:.2} s"), format!("{memory:.0} MB"))
        });
        let (verdict, small, large) = (
            format!("{style}{}{style:#}", row.verdict),
            passed(row.tally.small),
            passed(row.tally.large),
        );
        [
            one_line(&row.file),
            row.language.into(),
            verdict,
            small,
            large,
            time,
            memory,
            one_line(row.first_note()),
        ]
    }));

    let width = |column: usize| {
        lines.iter().map(|line| measure_text_width(&line[column])).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let mut text = String::new();
    for line in &lines {
        let cells = line
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| pad_str(cell, width, Alignment::Left, None));
        text += &format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end());
    }
    if lines.iter().any(|line| line[3..5].iter().any(|count| count.ends_with('*'))) {
        text += "\n* The other cases of that size were not run, after two had broken a limit.\n";
    }
    if let Some(used) = rows.iter().map(|row| row.tally.tests).max().filter(|&used| used > 0) {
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
        let counts = [row.tally.small, row.tally.large]
            .map(|count| [count.passed, count.run, count.planned]);
        let cost = row.cost().map(|(time, memory)| [format!("{time:.3}"), format!("{memory:.1}")]);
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
