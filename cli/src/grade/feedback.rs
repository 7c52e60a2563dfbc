//! One page of plain text for each program's author.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use unicode_normalization::UnicodeNormalization;

use super::row::Row;
use super::{files, sheet};
use crate::replace;

const SIGNATURE: &str = "Feedback on ";
const KIND: &str = "page of feedback";
/// File systems allow 255 bytes.
const LONGEST_NAME: usize = 200;

/// Makes the folder, and returns a page's path for each source. None would replace anything but an
/// earlier page.
pub(super) fn prepare(folder: &Path, sources: &[PathBuf]) -> Result<Vec<PathBuf>> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    let mut taken = HashSet::new();
    let page = |source: &PathBuf| {
        let stem = stem(source);
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        // Some file systems ignore case.
        let free = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| taken.insert(name.to_lowercase()));
        let path = folder.join(free.expect("the numbers do not run out") + ".txt");
        replace::check(&path, SIGNATURE, KIND).map(|()| path)
    };
    sources.iter().map(page).collect()
}

/// The path's parts, joined by underscores, in letters that every system allows.
fn stem(source: &Path) -> String {
    let parts = source.components().filter(|part| matches!(part, Component::Normal(_)));
    let joined = parts.map(|part| files::name(part.as_ref())).collect::<Vec<_>>().join("_");
    let is_barred = |letter: char| letter.is_control() || r#"\:*?"<>|"#.contains(letter);
    let stem = joined.nfc().collect::<String>().replace(is_barred, "_");
    let start = stem.ceil_char_boundary(stem.len().saturating_sub(LONGEST_NAME));
    stem[start..].trim_start_matches(['.', '-']).to_owned()
}

/// `verdict` is what `judge` would print.
pub(super) fn write(path: &Path, row: &Row, verdict: &str, is_official: bool) -> Result<()> {
    let small = if is_official { "tests" } else { "small cases" };
    let counts = [(row.small, small), (row.full_size, "full-size cases")].map(|(count, size)| {
        match count.planned - count.run.min(count.planned) {
            _ if count.planned == 0 => String::new(),
            0 => format!("It passed {} of {} {size}.\n", count.passed, count.planned),
            left => format!(
                "It passed {} of {} {size}; {left} were not run.\n",
                count.passed, count.planned
            ),
        }
    });
    let verdict = anstream::adapter::strip_str(verdict);
    let page = format!("{SIGNATURE}{}\n{}\n{verdict}", sheet::one_line(&row.file), counts.concat());
    replace::write(path, &page, SIGNATURE, KIND)
}
