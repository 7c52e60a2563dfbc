//! The one place that tells formats apart.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::description::{Description, Named};
use crate::{kattis, polygon, test_folder, testcase_ac};

/// The formats that are not supported, each with the paths that together mark it.
const UNSUPPORTED: [(&str, &[&str]); 5] = [
    ("CMS", &["task.yaml"]),
    ("CMS", &["gen/GEN"]),
    ("sinol", &["config.yml", "prog"]),
    ("DMOJ", &["init.yml"]),
    ("UOJ", &["problem.conf"]),
];

/// The problem in a folder. `gen_command` should be the command that prints this folder's inputs, and
/// `is_source` should say whether a file's extension is that of a language that can be built.
///
/// It is an error if the folder cannot be read, is broken, or needs something that is not supported.
pub fn load(
    path: &Path,
    named: &Named,
    gen_command: String,
    is_source: fn(&Path) -> bool,
) -> Result<Description> {
    let place = path.display();
    if is_package(path) {
        ensure!(
            named.is_empty(),
            "{place} is a contest package, so it takes no other checker or interactor"
        );
        let load = if kattis::is_package(path) { kattis::load } else { polygon::load };
        return load(path, is_source);
    }
    for (format, marks) in UNSUPPORTED {
        if marks.iter().all(|mark| path.join(mark).exists()) {
            bail!(
                "{place} has {}, so it is in {format}'s format, which is not supported; to judge on its tests \
                 alone, copy them to a folder of their own",
                marks[0]
            );
        }
    }
    let mut description = if testcase_ac::is_problem(path, is_source)? {
        testcase_ac::load(path, gen_command, is_source)?
    } else {
        test_folder::load(path, named, is_source)?
    };
    description.decider = named.or(description.decider);
    Ok(description)
}

pub(crate) fn is_package(path: &Path) -> bool {
    kattis::is_package(path) || polygon::is_package(path)
}
