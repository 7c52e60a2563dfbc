//! Putting a package's parts together.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::programs::Programs;
use super::tests::{self, Points};
use super::xml::{self, Judging, Problem, Testset};
use crate::description::{Allowances, Cases, Description, Limits, TimeLimit};
use crate::files::{self, IsSource, entries};
use crate::scoring::{Objective, Scores};

const SETTINGS: &str = "problem.xml";
/// The test set that decides a verdict. Pretests are a part of it.
const MAIN_TESTSET: &str = "tests";

pub(crate) fn is_package(path: &Path) -> bool {
    path.join(SETTINGS).symlink_metadata().is_ok()
}

pub(crate) fn load(path: &Path, is_source: IsSource) -> Result<Description> {
    let file = path.join(SETTINGS);
    let problem = Problem::read(&file)?;
    describe(path, &problem, is_source).with_context(|| file.display().to_string())
}

fn describe(path: &Path, problem: &Problem, is_source: IsSource) -> Result<Description> {
    let judging = &problem.judging;
    ensure!(judging.run_count.unwrap_or(1) == 1, "a problem with several passes is not supported");
    let testset = match &judging.testsets[..] {
        [only] => only,
        all => (all.iter().find(|testset| testset.name == MAIN_TESTSET))
            .with_context(|| format!("there is no test set called {MAIN_TESTSET}"))?,
    };
    let mut programs = Programs::new(path, problem, is_source)?;
    let points = Points::of(testset, &programs);
    let objective = if points == Points::Nobody { Objective::Pass } else { Objective::Maximize };
    let scores = match objective {
        Objective::Pass => Scores::None,
        _ if judging.points_are_percent => Scores::Percent,
        _ => Scores::Points,
    };
    let decider = programs.decider(scores)?;
    let validators = programs.validators()?;
    let root = tests::read(path, testset, &programs, points, validators.len())?;
    let solutions = programs.solutions(&root)?;

    // Apart from the tests, nothing matters that problem.xml does not name.
    let first = xml::file(path, &testset.input_path_pattern)?;
    let mut unused =
        entries(first.parent().filter(|folder| *folder != path).unwrap_or(Path::new("")))?;
    let used = root.tests().into_iter().flat_map(|test| [Some(&test.input), test.answer.as_ref()]);
    let used: std::collections::HashSet<_> = used.flatten().collect();
    unused.retain(|file| !used.contains(file) && !files::is_document(file));
    let others = judging
        .testsets
        .iter()
        .filter(|other| other.name != testset.name && other.name != "pretests");
    unused.extend(others.map(|other| path.join(&other.name)));

    let accepted = solutions.iter().filter(|solution| solution.is_accepted());
    Ok(Description {
        decider,
        objective,
        limits: limits(testset)?,
        allowances: Allowances::None,
        files: named_files(judging),
        validators,
        references: accepted.map(|solution| solution.program.clone()).collect(),
        solutions,
        unusable: programs.unusable,
        unused: files::unused_warning(path, &unused),
        ..Description::new(Cases::Official(root))
    })
}

fn limits(testset: &Testset) -> Result<Limits> {
    ensure!(testset.time_limit > 0, "time-limit: expected 1 millisecond or more");
    ensure!(
        (1 << 20..=1 << 40).contains(&testset.memory_limit),
        "memory-limit: expected a number of bytes from 1 MiB to 1 TiB"
    );
    Ok(Limits {
        time: TimeLimit::Stated(Duration::from_millis(testset.time_limit.into())),
        memory: testset.memory_limit,
        output: 64 << 20,
    })
}

/// A problem may name only one of the two.
fn named_files(Judging { input_file, output_file, .. }: &Judging) -> Option<[String; 2]> {
    let name = |name: &str, stream| (!name.is_empty() && name != stream).then(|| name.to_owned());
    match (name(input_file, "stdin"), name(output_file, "stdout")) {
        (None, None) => None,
        (input, output) => {
            Some([input.unwrap_or("input.txt".into()), output.unwrap_or("output.txt".into())])
        }
    }
}
