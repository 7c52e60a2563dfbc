//! One page of plain text for each student.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_engine::Unit;
use gridjudge_formats::class::{Student, spelled};
use unicode_normalization::UnicodeNormalization;

use super::row::Row;
use super::sheet;
use crate::replace;

const SIGNATURE: &str = "Feedback on ";
const KIND: &str = "page of feedback";
/// File systems allow 255 bytes.
const LONGEST_NAME: usize = 200;

/// Makes the folder, and returns a page's path for each student. None would replace anything but an
/// earlier page.
pub(super) fn prepare(folder: &Path, students: &[Student]) -> Result<Vec<PathBuf>> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    let mut taken = HashSet::new();
    let page = |student: &Student| {
        let stem = stem(&student.path);
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        // Some file systems ignore case.
        let free = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| taken.insert(name.to_lowercase()));
        let path = folder.join(free.expect("the numbers do not run out") + ".txt");
        replace::check(&path, SIGNATURE, KIND).map(|()| path)
    };
    students.iter().map(page).collect()
}

/// The path's parts, joined by underscores, in letters that every system allows.
fn stem(source: &Path) -> String {
    let parts = source.components().filter(|part| matches!(part, Component::Normal(_)));
    let joined = parts.map(|part| spelled(part.as_ref())).collect::<Vec<_>>().join("_");
    let is_barred = |letter: char| letter.is_control() || r#"\:*?"<>|"#.contains(letter);
    let stem = joined.nfc().collect::<String>().replace(is_barred, "_");
    let start = stem.ceil_char_boundary(stem.len().saturating_sub(LONGEST_NAME));
    stem[start..].trim_start_matches(['.', '-']).to_owned()
}

/// `verdict` is what `judge` would print.
pub(super) fn write(path: &Path, row: &Row, verdict: &str, unit: Unit) -> Result<()> {
    let small = if unit == Unit::Tests { "tests" } else { "small cases" };
    let counts = [(row.small, small), (row.full_size, "full-size cases")].map(|(count, size)| {
        match count.total - count.run.min(count.total) {
            _ if count.total == 0 => String::new(),
            0 => format!("It passed {} of {} {size}.\n", count.passed, count.total),
            left => format!(
                "It passed {} of {} {size}; {left} were not run.\n",
                count.passed, count.total
            ),
        }
    });
    let verdict = anstream::adapter::strip_str(verdict);
    let page = format!("{SIGNATURE}{}\n{}\n{verdict}", sheet::one_line(&row.file), counts.concat());
    replace::write(path, &page, SIGNATURE, KIND)
}
