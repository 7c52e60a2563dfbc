//! A package's programs. Each is one file, or a folder of them.

use std::fs;
use std::path::{Path, PathBuf};

use super::config::Config;
use crate::language::Language;

/// What is in a folder and is not hidden, in order. A folder that is missing is empty.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = all.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Headers, notes and files that were put aside under a longer name are not.
pub(super) fn may_be_program(path: &Path) -> bool {
    let has_extension = |path: &Path, list: &str| {
        path.extension().is_some_and(|own| list.split(' ').any(|known| own == known))
    };
    let stem = path.with_extension("");
    let is_put_aside = Language::of_source(&stem).is_some() || has_extension(&stem, "ctd viva");
    path.is_dir() && !path.ends_with("__pycache__")
        || path.is_file() && !is_put_aside && !has_extension(path, "h hpp md txt")
}

/// The source file that a program is built from, or why it cannot be.
pub(super) fn main_file(program: &Path, config: &Config) -> Result<PathBuf, &'static str> {
    let files = if program.is_dir() { entries(program) } else { vec![program.to_owned()] };
    if program.is_dir() && ["build", "run"].iter().any(|script| program.join(script).is_file()) {
        return Err("a build or run script is not supported");
    }
    let text =
        |file: &Path| String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned();
    if files.iter().any(|file| config.has_constant_in(&text(file))) {
        return Err("constants in a program are not supported");
    }

    let mut sources: Vec<PathBuf> =
        files.into_iter().filter(|file| Language::of_source(file).is_some()).collect();
    if sources.len() > 1 {
        // Other languages find their own other files, but C and C++ would have to be linked.
        let is_linked = |file: &PathBuf| {
            matches!(Language::of_source(file), Some(Language::C11 | Language::Cpp17))
        };
        if sources.iter().filter(|file| is_linked(file)).count() > 1 {
            return Err("a program of several C or C++ sources is not supported");
        }
        let has_main_name = |file: &PathBuf| {
            let stem = file.file_stem().unwrap_or_default();
            stem == "__main__" || stem.eq_ignore_ascii_case("main")
        };
        if sources.iter().any(has_main_name) {
            sources.retain(has_main_name);
        } else {
            sources.retain(|file| {
                [" main(", " main (", "__main__"].iter().any(|entry| text(file).contains(entry))
            });
        }
        if sources.len() != 1 {
            return Err("it is not clear which of its files starts it");
        }
    }
    let source = sources.pop().ok_or("its language is not supported")?;
    let first_line = text(&source).lines().next().map(String::from).unwrap_or_default();
    if first_line.starts_with("#!") && first_line.contains("python2") {
        return Err("Python 2 is not supported");
    }
    Ok(source)
}

/// Contests run Python with PyPy, and set their limits by that.
pub(super) fn language(submission: &Path) -> Option<Language> {
    match Language::of_source(submission)? {
        Language::Python if which::which("pypy3").is_ok() => Some(Language::PyPy),
        language => Some(language),
    }
}
