//! The table of grades, for a terminal and for a spreadsheet.

use anyhow::Result;
use comfy_table::{Table, presets};
use gridjudge_differential::Count;
use unicode_normalization::UnicodeNormalization;

use super::files::{self, Skipped};
use super::row::Row;
use crate::style::{BAD, GOOD, HEADING, printable};

/// Without the byte-order mark, Excel reads the file in the system's own code page.
pub(super) const CSV_SIGNATURE: &str = "\u{feff}file,language,verdict,small passed,small run,small total,\
    full-size passed,full-size run,full-size total,seconds,memory MB,note\r\n";

/// Zero means that it was too little to measure.
fn memory(row: &Row) -> Option<f64> {
    row.peak_memory_mb.filter(|&memory| memory > 0.0)
}

/// Official tests are not divided by size.
pub(super) fn text(rows: &[Row], skipped: &[Skipped], is_official: bool) -> String {
    let passed = |Count { passed, run, planned }| match planned {
        0 => "-".to_owned(),
        _ => format!("{passed}/{planned}{}", if run < planned { "*" } else { "" }),
    };
    let counts: &[&str] = if is_official { &["tests"] } else { &["small", "full-size"] };
    let header = [&["file", "language", "verdict"], counts, &["time", "memory", "note"]].concat();
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(header.iter().map(|name| format!("{HEADING}{name}{HEADING:#}")));
    for row in rows {
        let style = if row.verdict == "AC" { GOOD } else { BAD };
        let mut cells = vec![
            one_line(&row.file),
            row.language.into(),
            format!("{style}{}{style:#}", row.verdict),
        ];
        cells.extend([row.small, row.full_size].map(passed).into_iter().take(counts.len()));
        cells.extend([
            row.slowest_seconds.map_or("-".into(), |time| format!("{time:.2} s")),
            memory(row).map_or("-".into(), |memory| format!("{memory:.0} MB")),
            one_line(row.first_note()),
        ]);
        table.add_row(cells);
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }

    let mut text = table.trim_fmt() + "\n";
    if rows.iter().flat_map(|row| [row.small, row.full_size]).any(|count| count.run < count.planned)
    {
        text += "\n* The other cases of that size were not run, after two had broken a limit.\n";
    }
    if let Some(used) = rows.iter().map(|row| row.tests).max().filter(|&used| used > 0) {
        text += &format!(
            "\nThe {} include {used} from --tests.\n",
            if is_official { "tests" } else { "small cases" }
        );
    }
    if !skipped.is_empty() {
        text += "\n";
    }
    for Skipped { path, reason } in skipped {
        text += &(one_line(&format!("skipped {}: {reason}", files::name(path))) + "\n");
    }
    text
}

/// macOS stores each Korean syllable as its separate letters, so they are composed.
pub(super) fn one_line(text: &str) -> String {
    printable(&text.nfc().collect::<String>()).replace('\n', r"\n").replace('\t', " ")
}

/// Counts get columns of their own, since a spreadsheet takes 3/12 for a date.
pub(super) fn csv(rows: &[Row], skipped: &[Skipped]) -> Result<String> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(CSV_SIGNATURE));
    for row in rows {
        let counts =
            [row.small, row.full_size].map(|count| [count.passed, count.run, count.planned]);
        let cost = [
            row.slowest_seconds.map_or(String::new(), |time| format!("{time:.3}")),
            memory(row).map_or(String::new(), |memory| format!("{memory:.1}")),
        ];
        let mut record = vec![as_text(&row.file), row.language.into(), row.verdict.into()];
        record.extend(counts.as_flattened().iter().map(u64::to_string).chain(cost));
        writer.write_record(record.into_iter().chain([as_text(row.first_note())]))?;
    }
    for Skipped { path, reason } in skipped {
        let file = as_text(&files::name(path));
        let reason = as_text(reason);
        writer.write_record([&file, "", "skipped"].into_iter().chain([""; 8]).chain([&*reason]))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A spreadsheet would run a cell that starts like a formula. Where the list separator is not a
/// comma, a cell may also start inside ours.
fn as_text(cell: &str) -> String {
    let starts_formula = |part: &str| {
        let part = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        part.nfkc().next().is_some_and(|first| "=+-@".contains(first))
    };
    let composed: String = cell.nfc().collect();
    let parts = composed.split_inclusive([';', '\t', '\r', '\n']).enumerate();
    let guarded = parts.map(|(index, part)| {
        let is_formula = starts_formula(part) || index == 0 && part.starts_with(['\t', '\r']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    });
    guarded.collect()
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn no_part_of_a_cell_starts_a_formula_and_korean_is_composed() {
        for (cell, text) in [
            ("a;=1+1;.py", "a;'=1+1;.py"),
            ("＝1＋1; ＠a\n\"-2", "'＝1＋1;' ＠a\n'\"-2"),
            ("\t+1", "'\t'+1"),
            ("a-b; c=1", "a-b; c=1"),
            ("\u{1100}\u{1175}\u{11b7}.py", "김.py"),
        ] {
            assert_eq!(as_text(cell), text);
        }
    }
}
