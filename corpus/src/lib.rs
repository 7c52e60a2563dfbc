//! Small cases, each named for what it shows, with answers from the naive references.
//!
//! A case is `<problem>/NAME.in` and `<problem>/NAME.out`. Adding the two files is enough.

#![forbid(unsafe_code)]

use include_dir::{Dir, include_dir};

static PROBLEMS: &[(&str, Dir<'_>)] = include!(concat!(env!("OUT_DIR"), "/folders.rs"));

/// One input and its answer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The file's name, less its extension.
    pub name: &'static str,
    /// The `.in` file.
    pub input: &'static str,
    /// The `.out` file.
    pub output: &'static str,
}

/// The cases of the problem with this name, shortest input first.
///
/// # Panics
///
/// If an embedded `.in` file has no `.out` file, or either is not UTF-8.
pub fn cases(problem: &str) -> Vec<Case> {
    let folders = PROBLEMS.iter().filter(|(name, _)| *name == problem);
    let mut cases: Vec<Case> = folders
        .flat_map(|(_, folder)| folder.files().map(move |file| (folder, file.path())))
        .filter_map(|(folder, path)| {
            let name = path.to_str()?.strip_suffix(".in")?;
            let text = |extension| {
                let file = folder.get_file(path.with_extension(extension));
                let text = file.and_then(|file| file.contents_utf8());
                text.unwrap_or_else(|| {
                    panic!("{problem}/{name}.{extension} is missing or not UTF-8")
                })
            };
            Some(Case { name, input: text("in"), output: text("out") })
        })
        .collect();
    cases.sort_by_key(|case| (case.input.len(), case.name));
    cases
}
