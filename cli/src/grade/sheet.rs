//! The table of grades, for a terminal and for a spreadsheet.

use anyhow::Result;
use gridjudge_engine::{Scorecard, Unit};
use gridjudge_formats::class::{Skipped, spelled};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::row::{Count, Row};
use crate::columns;
use crate::style::{BAD, GOOD, printable};

/// How the table of every release starts. Without the byte-order mark, Excel reads the file in the
/// system's own code page.
pub(super) const CSV_SIGNATURE: &str = "\u{feff}file,language,verdict,small passed,small run,small total,\
    full-size passed,full-size run,full-size total,seconds,memory MB,note";
/// The columns of that start, and `student`.
const FIXED_COLUMNS: usize = 13;

/// Zero means that it was too little to measure.
fn memory(row: &Row) -> Option<f64> {
    row.peak_memory_mb.filter(|&memory| memory > 0.0)
}

/// Official tests are not divided by size, and a score takes the place of their count. `blank` has the groups
/// of a problem that gives one.
pub(super) fn text(
    rows: &[Row],
    skipped: &[Skipped],
    unit: Unit,
    blank: Option<&Scorecard>,
) -> String {
    let is_official = unit == Unit::Tests;
    let passed = |Count { passed, run, total }| match total {
        0 => "-".to_owned(),
        _ => format!("{passed}/{total}{}", if run < total { "*" } else { "" }),
    };
    let counts: Vec<String> = match blank {
        Some(blank) => ["score".into()]
            .into_iter()
            .chain(blank.groups.iter().map(|group| columns::heading(&group.name)))
            .collect(),
        None if is_official => vec!["tests".into()],
        None => vec!["small".into(), "full-size".into()],
    };
    let counts: Vec<&str> = counts.iter().map(String::as_str).collect();
    let header =
        [&["student", "file", "language", "verdict"], &counts[..], &["time", "memory", "note"]]
            .concat();
    let cells = |row: &Row| {
        let style = if row.verdict == "AC" { GOOD } else { BAD };
        let mut cells = vec![
            one_line(&row.student),
            one_line(&row.file),
            row.language.into(),
            format!("{style}{}{style:#}", row.verdict),
        ];
        match blank {
            Some(blank) => cells
                .extend(row.scores(blank.groups.len()).map(|score| columns::score(score, None))),
            None => {
                cells.extend([row.small, row.full_size].map(passed).into_iter().take(counts.len()))
            }
        }
        cells.extend([
            columns::seconds(row.slowest_seconds),
            memory(row).map_or("-".into(), |memory| format!("{memory:.0} MB")),
            one_line(row.first_note()),
        ]);
        cells
    };

    let mut text = columns::aligned(&header, rows.iter().map(cells));
    let is_cut =
        rows.iter().flat_map(|row| [row.small, row.full_size]).any(|count| count.run < count.total);
    if is_cut && blank.is_none() {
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
        text += &(one_line(&format!("skipped {}: {reason}", spelled(path))) + "\n");
    }
    text
}

/// A name or a note with its control characters spelled out. macOS stores each Korean syllable as its
/// separate letters, so they are composed.
pub(super) fn one_line(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\n' => r"\n".into(),
        '\t' => " ".into(),
        _ if is_combining_mark(letter) => letter.into(),
        _ => printable(&letter.to_string()),
    };
    text.nfc().map(shown).collect()
}

/// Counts get columns of their own, since a spreadsheet takes 3/12 for a date.
pub(super) fn csv(rows: &[Row], skipped: &[Skipped], blank: Option<&Scorecard>) -> Result<String> {
    let groups = blank.map_or(&[][..], |blank| &blank.groups);
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    let further = ["student", "score"].map(String::from).into_iter();
    let further =
        further.chain(groups.iter().map(|group| as_text(&format!("score on {}", group.name))));
    writer.write_record(CSV_SIGNATURE.split(',').map(String::from).chain(further))?;
    for row in rows {
        let counts = [row.small, row.full_size].map(|count| [count.passed, count.run, count.total]);
        let cost = [
            row.slowest_seconds.map_or(String::new(), |time| format!("{time:.3}")),
            memory(row).map_or(String::new(), |memory| format!("{memory:.1}")),
        ];
        let mut record = vec![as_text(&row.file), row.language.into(), row.verdict.into()];
        record.extend(counts.as_flattened().iter().map(u64::to_string).chain(cost));
        record.extend([row.first_note(), &row.student].map(as_text));
        record.extend(
            row.scores(groups.len())
                .map(|score| score.map(|score| score.to_string()).unwrap_or_default()),
        );
        writer.write_record(record)?;
    }
    for Skipped { path, reason } in skipped {
        let file = as_text(&spelled(path));
        let reason = as_text(reason);
        let mut record = [&[&*file, "", "skipped"][..], &[""; 8], &[&reason]].concat();
        record.resize(FIXED_COLUMNS + 1 + groups.len(), "");
        writer.write_record(record)?;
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
    let line = one_line(cell);
    let guarded = line
        .split_inclusive(';')
        .map(|part| format!("{}{part}", if starts_formula(part) { "'" } else { "" }));
    guarded.collect()
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn no_part_of_a_cell_starts_a_formula_and_korean_is_composed() {
        for (cell, text) in [
            ("a;=1+1;.py", "a;'=1+1;.py"),
            ("＝1＋1; ＠a;\"-2", "'＝1＋1;' ＠a;'\"-2"),
            ("\t+1\r\n=2\x1b\u{202e}", r"' +1\r\n=2\u{1b}\u{202e}"),
            ("ศักดิ์", "ศักดิ์"),
            ("a-b; c=1", "a-b; c=1"),
            ("\u{1100}\u{1175}\u{11b7}.py", "김.py"),
        ] {
            assert_eq!(as_text(cell), text);
        }
    }
}
