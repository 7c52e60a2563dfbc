//! A test set as a tree of groups.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::programs::Programs;
use super::xml::{self, PointsPolicy, Testset};
use crate::scoring::{Aggregation, Best, OnReject, Policy, Worth};
use crate::test::{Flags, Group, Member, Test, Unmade, Visibility};

/// Polygon itself allows far fewer.
const MOST_TESTS: usize = 100_000;

/// Who says what the tests are worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Points {
    Nobody,
    /// `problem.xml` does.
    Stated,
    /// It has points turned on but gives none, which leaves them to a checker that calls `quitp`.
    Checker,
}

impl Points {
    pub(super) fn of(testset: &Testset, programs: &Programs<'_>) -> Self {
        let mut of_tests = testset.tests.items.iter().filter_map(|test| test.points);
        let mut all = of_tests.clone().chain(testset.groups.items.iter().map(|group| group.points));
        if all.any(|points| points != 0.0) {
            Self::Stated
        } else if of_tests.next().is_some() && programs.may_give_points() {
            Self::Checker
        } else {
            Self::Nobody
        }
    }
}

/// So many validators are each told a test's set and group.
pub(super) fn read(
    package: &Path,
    testset: &Testset,
    programs: &Programs<'_>,
    points: Points,
    validators: usize,
) -> Result<Group> {
    let mut listed = testset.tests.items.clone();
    let count = testset.test_count.unwrap_or(listed.len());
    ensure!(
        (1..=MOST_TESTS).contains(&count),
        "test-count: expected a number from 1 to {MOST_TESTS}"
    );
    ensure!(
        listed.is_empty() || listed.len() == count,
        "test-count is {count}, but {} tests are listed",
        listed.len()
    );
    listed.resize(count, xml::Test::default());

    let mut root = Group::default();
    for (number, entry) in (1..).zip(&listed) {
        let worth = entry.points.unwrap_or(0.0);
        ensure!((0.0..f64::INFINITY).contains(&worth), "test {number} has {worth} points");
        let mut test = test(package, testset, number, entry, programs)
            .with_context(|| format!("test {number}"))?;
        let mut arguments = vec!["--testset".to_owned(), testset.name.clone()];
        if !entry.group.is_empty() {
            arguments.extend(["--group".to_owned(), entry.group.clone()]);
        }
        test.flags =
            Arc::new(Flags { validators: vec![arguments; validators], ..Flags::default() });
        members_of(&mut root, &entry.group).push(Member::Test(test));
    }
    if points != Points::Nobody {
        let best = if points == Points::Checker { Best::Unknown } else { Best::Implied };
        root.policy = Policy { best, ..each_test() };
        for member in &mut root.members {
            if let Member::Group(group) = member {
                set_policy(group, testset)?;
                group.policy.best = best;
            }
        }
        root.members = in_order_of_dependence(root.members)?;
    }
    Ok(root)
}

fn test(
    package: &Path,
    testset: &Testset,
    number: usize,
    entry: &xml::Test,
    programs: &Programs<'_>,
) -> Result<Test> {
    let input = numbered(package, &testset.input_path_pattern, number)?;
    let usual = format!("{}.a", testset.input_path_pattern);
    let answer = numbered(package, testset.answer_path_pattern.as_ref().unwrap_or(&usual), number)?;
    let lacks = |path: &Path| format!("{} is missing, and cannot be made", path.display());
    let unmade = if !input.exists() {
        let Some(line) = &entry.command else {
            bail!("{} is missing, and no command makes it", input.display())
        };
        let command =
            programs.command(line, entry.from_file.as_deref()).with_context(|| lacks(&input))?;
        Some(Unmade {
            input: Some(command),
            solution: programs.main_solution().with_context(|| lacks(&answer))?,
        })
    } else if !answer.exists() {
        Some(Unmade {
            input: None,
            solution: programs.main_solution().with_context(|| lacks(&answer))?,
        })
    } else {
        None
    };
    Ok(Test {
        visibility: if entry.is_sample { Visibility::Public } else { Visibility::Secret },
        worth: Worth::of(entry.points.unwrap_or(0.0)),
        unmade: unmade.map(Arc::new),
        ..Test::new(input.strip_prefix(package)?, input.clone(), Some(answer))
    })
}

/// The width in `%02d` is the least.
fn numbered(package: &Path, pattern: &str, number: usize) -> Result<PathBuf> {
    let parts = pattern.split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { width.parse::<u8>().ok()? };
        Some((before, usize::from(width), after))
    });
    let (before, width, after) =
        parts.with_context(|| format!("the pattern '{pattern}' has no number, such as %02d"))?;
    xml::file(package, &format!("{before}{number:0width$}{after}"))
}

/// A group is placed where its first test is.
fn members_of<'a>(root: &'a mut Group, name: &str) -> &'a mut Vec<Member> {
    if name.is_empty() {
        return &mut root.members;
    }
    if root.groups().all(|group| group.name != name) {
        root.members.push(Member::Group(Group { name: name.into(), ..Group::default() }));
    }
    let found = root.members.iter_mut().find_map(|member| match member {
        Member::Group(group) if group.name == name => Some(&mut group.members),
        _ => None,
    });
    found.expect("it is there by now")
}

fn each_test() -> Policy {
    Policy { on_reject: OnReject::Continue, ..Policy::default() }
}

fn set_policy(group: &mut Group, testset: &Testset) -> Result<()> {
    group.policy = each_test();
    let Some(declared) = testset.groups.items.iter().find(|other| other.name == group.name) else {
        return Ok(());
    };
    ensure!(
        (0.0..f64::INFINITY).contains(&declared.points),
        "the group {} has {} points",
        group.name,
        declared.points
    );
    if declared.points_policy == PointsPolicy::CompleteGroup {
        // The points may be spread over its tests in any way. A checker's partial score lowers the whole.
        let of_tests: f64 = group.tests().iter().filter_map(|test| test.worth.accepted).sum();
        let points = if of_tests > 0.0 { of_tests } else { declared.points };
        for test in group.tests_mut() {
            test.worth = Worth::of(points);
        }
        group.policy = Policy { aggregation: Aggregation::Min, ..Policy::default() };
    }
    for dependency in &declared.dependencies.items {
        let name = &dependency.group;
        // A group with no tests cannot be failed.
        if testset.tests.items.iter().any(|test| test.group == *name) {
            group.policy.requires.push(name.clone());
        } else {
            let is_declared = testset.groups.items.iter().any(|other| other.name == *name);
            ensure!(
                is_declared,
                "the group {} depends on {name}, which does not exist",
                group.name
            );
        }
    }
    Ok(())
}

/// Moves each group after those that it depends on.
fn in_order_of_dependence(mut waiting: Vec<Member>) -> Result<Vec<Member>> {
    let mut ordered = Group::default();
    while !waiting.is_empty() {
        let is_ready = |member: &Member| match member {
            Member::Test(_) => true,
            Member::Group(group) => group
                .policy
                .requires
                .iter()
                .all(|name| ordered.groups().any(|done| done.name == *name)),
        };
        let next = waiting
            .iter()
            .position(is_ready)
            .context("its groups depend on each other in a circle")?;
        ordered.members.push(waiting.remove(next));
    }
    Ok(ordered.members)
}
