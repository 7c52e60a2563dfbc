//! Choosing a package's cases from the default schedule.

use std::cell::LazyCell;
use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use gridjudge_differential::{Family, Mistake, Order, Origin, Recipe, Stage, StageKind};
use gridjudge_engine::{Case, Data, Judged, Purpose, answered, stages};

use crate::progress::Progress;

const MOST_CASES: usize = 200;
/// Of inputs and answers. The rest of a package is a few kilobytes.
const PACKAGE_BYTES: usize = 48_000_000;
/// So many small random cases are looked through.
const CANDIDATES: usize = 2000;
/// A generator that is a program is slower, and has no known mistakes to choose by.
const FOLDER_CANDIDATES: usize = 600;
/// Stored cases, shapes and large cases leave room for at least so many small ones.
const LEAST_RANDOM: usize = 60;

pub(super) struct Named {
    pub(super) name: String,
    pub(super) is_sample: bool,
    input: Data,
    pub(super) answer: Data,
}

impl Named {
    pub(super) fn files(self, folder: &str, ending: &str) -> [(String, Data); 2] {
        [
            (format!("{folder}{}.in", self.name), self.input),
            (format!("{folder}{}.{ending}", self.name), self.answer),
        ]
    }
}

pub(super) struct Chosen {
    /// The smallest first.
    pub(super) cases: Vec<Named>,
    /// The names of a folder's own cases that the package lacks.
    pub(super) left_out: Vec<String>,
}

struct Chooser<'a> {
    problem: &'a dyn Judged,
    sample: Option<&'static str>,
    cases: Vec<Named>,
    progress: &'a Progress,
}

/// Each answer is confirmed by the references, as far as there are any.
pub(super) fn choose(
    problem: &dyn Judged,
    sample: Option<&'static str>,
    progress: &Progress,
) -> Result<Chosen> {
    let cases = |kinds: &'static [StageKind]| {
        let stages = stages(problem, Order::usual(problem, 0), &[])?.into_iter();
        anyhow::Ok(stages.filter(|stage| kinds.contains(&stage.kind)).flat_map(Stage::into_cases))
    };
    let mut chosen = Chooser { problem, sample, cases: Vec::new(), progress };

    // A problem whose generators take a size has more shapes than a package needs, and its small
    // shapes repeat the large ones.
    let has_sides = problem.profile().sides.is_some();
    let mut named = vec![cases(&[StageKind::Stored, StageKind::Shapes])?];
    if !has_sides {
        named.push(cases(&[StageKind::SmallShapes])?);
    }
    let mut left_out = Vec::new();
    for case in named.into_iter().flatten() {
        let case = case?;
        let purpose = match &case.origin {
            Origin::Generated { recipe: Recipe { family: Family::Named(name), .. }, .. } => {
                format!("shape-{name}")
            }
            Origin::Corpus(name) => (*name).into(),
            Origin::Fixed(path) => path.file_stem().unwrap_or_default().display().to_string(),
            other => other.to_string(),
        };
        let name = purpose.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        if !chosen.add(name, &case, MOST_CASES - LEAST_RANDOM, PACKAGE_BYTES * 3 / 4)? && !has_sides
        {
            left_out.push(purpose);
        }
    }
    for case in cases(&[StageKind::Large])? {
        let case = case?;
        chosen.add(
            "large".into(),
            &case,
            MOST_CASES - LEAST_RANDOM,
            PACKAGE_BYTES - PACKAGE_BYTES / 24,
        )?;
    }

    // Two cases that catch different sets of known mistakes test different things, so they are also
    // the likeliest to catch unknown ones.
    let mistakes = problem.pitfalls().mistakes;
    let candidates = if has_sides { CANDIDATES } else { FOLDER_CANDIDATES };
    let random = cases(&[StageKind::Random])?.take(candidates);
    let random: Vec<Case> = random.collect::<Result<_>>()?;
    let caught = |case: &Case| {
        progress.count("choosing cases");
        let input = case.input.text().unwrap_or_default();
        let right = LazyCell::new(|| problem.answer(&case.input, Purpose::Case).ok()??.text().ok());
        let is_caught = |mistake: &Mistake| mistake.output(&input).ok() != *right;
        mistakes.iter().map(is_caught).collect::<Vec<bool>>()
    };
    let catches: Vec<Vec<bool>> = random.iter().map(caught).collect();
    let mut seen = HashSet::new();
    for (index, mistake) in mistakes.iter().enumerate() {
        let is_new =
            |(_, catches): &(&Case, &Vec<bool>)| catches[index] && !seen.contains(*catches);
        if let Some((case, catches)) = random.iter().zip(&catches).find(is_new) {
            seen.insert(catches.clone());
            chosen.add(format!("catches-{}", mistake.name), case, MOST_CASES, PACKAGE_BYTES)?;
        }
    }
    // From the end, where the sizes are mixed. A third of the room is left for an even spread.
    let room = MOST_CASES - chosen.cases.len();
    let novel =
        random.iter().zip(catches).rev().filter(|(_, catches)| seen.insert(catches.clone()));
    for case in novel.map(|pair| pair.0).take(room * 2 / 3).chain(random.iter().step_by(5).rev()) {
        chosen.add("random".into(), case, MOST_CASES, PACKAGE_BYTES)?;
    }

    let mut cases = chosen.cases;
    cases.sort_by_key(|case| (!case.is_sample, case.input.size()));
    for (case, number) in cases.iter_mut().zip(1..) {
        case.name = format!("{number:03}-{}", case.name);
    }
    ensure!(!cases.is_empty(), "the problem has no case");
    Ok(Chosen { cases, left_out })
}

impl Chooser<'_> {
    /// Adds a case unless it would pass either bound, or has no answer. Returns whether it is there now.
    fn add(
        &mut self,
        name: String,
        case: &Case,
        most_cases: usize,
        most_bytes: usize,
    ) -> Result<bool> {
        if self.cases.len() >= most_cases {
            return Ok(false);
        }
        self.progress.count("confirming answers");
        let input = case.input.bytes()?;
        let is_same = |known: &Named| known.input.bytes().is_ok_and(|known| known == input);
        if self.cases.iter().any(is_same) {
            return Ok(true);
        }
        let case = answered(self.problem, case.clone())?;
        let Some(answer) = case.expected.answer() else { return Ok(false) };
        let mut answer = answer.bytes()?.to_vec();
        if answer.last().is_some_and(|&last| last != b'\n') {
            answer.push(b'\n');
        }
        let bytes: usize =
            self.cases.iter().map(|case| case.input.size() + case.answer.size()).sum();
        if bytes + input.len() + answer.len() > most_bytes {
            return Ok(false);
        }
        self.problem.confirm(&case, Purpose::Case).with_context(|| case.origin.to_string())?;
        let is_sample = self.sample.is_some_and(|sample| sample.as_bytes() == *input);
        self.cases.push(Named {
            name,
            is_sample,
            input: Data::Memory(input),
            answer: answer.into(),
        });
        Ok(true)
    }
}
