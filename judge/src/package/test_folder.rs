//! Loading a package from a folder that has only tests.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use gridjudge_differential::{Profile, TestFolder};

use super::{Folder, Package, USUAL};
use crate::language::Language;
use crate::options::Options;

const JUDGES: [(&str, &str); 2] = [("check", "--checker"), ("interact", "--interactor")];

pub(super) fn load(path: &Path, folder: Folder, options: &Options) -> Result<Package> {
    let mut found = TestFolder::find(path)?;
    // An interactor needs no answer, unless a checker follows it.
    if options.interactor.is_none() || options.checker.is_some() {
        let unanswered = found.tests.extract_if(.., |test| test.answer.is_none());
        found.unused.splice(0..0, unanswered.map(|test| test.input));
    }
    ensure!(
        !found.tests.is_empty(),
        "{} has no input with an answer, such as NAME.in with NAME.out; it holds {}",
        path.display(),
        gridjudge_differential::file_list(path, &found.unused)
    );
    Ok(Package {
        profile: Profile { has_official_tests: true, takes_newest_cpp: true, ..USUAL },
        unused: found.warning(path),
        fixed: found.tests,
        folder: Some(Folder { unused_judge: likely_judge(path), ..folder }),
        ..Package::empty(options)
    })
}

/// It is never run unasked, since its convention is unknown.
fn likely_judge(path: &Path) -> Option<(String, &'static str)> {
    let sources = fs::read_dir(path)
        .ok()?
        .flatten()
        .filter(|file| Language::of_source(&file.path()).is_some());
    let names = sources.map(|file| file.file_name().display().to_string());
    names
        .filter_map(|name| {
            let (_, flag) =
                JUDGES.into_iter().find(|(start, _)| name.to_lowercase().starts_with(start))?;
            Some((name, flag))
        })
        .min()
}
