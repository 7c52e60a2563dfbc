//! Choosing a package's cases from the default schedule.

use std::collections::HashSet;

use anyhow::{Context, Result, anyhow};
use gridjudge_differential::{
    Case, Family, Origin, Problem, Recipe, Schedule, StageKind, cross_check,
};

use crate::progress::Progress;

const MOST_CASES: usize = 200;
/// Of inputs and answers. The rest of a package is a few kilobytes.
const MOST_BYTES: usize = 48_000_000;
/// The cells that a simulation may look at for one answer.
const BUDGET: u64 = 2_000_000;
/// So many small random cases are looked through.
const CANDIDATES: usize = 2000;
/// Stored cases, shapes and large cases leave room for at least so many small ones.
const LEAST_RANDOM: usize = 60;

pub(super) struct Named {
    pub(super) name: String,
    pub(super) is_sample: bool,
    input: String,
    answer: String,
}

impl Named {
    pub(super) fn files(self, folder: &str, ending: &str) -> [(String, String); 2] {
        [
            (format!("{folder}{}.in", self.name), self.input),
            (format!("{folder}{}.{ending}", self.name), self.answer),
        ]
    }
}

struct Chosen<'a> {
    problem: &'static Problem,
    sample: Option<&'static str>,
    cases: Vec<Named>,
    progress: &'a Progress,
}

/// The cases, smallest first, each with an answer that a reference has confirmed.
pub(super) fn choose(problem: &'static Problem, progress: &Progress) -> Result<Vec<Named>> {
    let schedule = Schedule::new(problem, 0);
    let sample = problem.sample().map(|sample| sample.input);
    let mut chosen = Chosen { problem, sample, cases: Vec::new(), progress };

    for case in schedule.cases(|kind| matches!(kind, StageKind::Stored | StageKind::Shapes))? {
        let case = case?;
        let purpose = match &case.origin {
            Origin::Generated { recipe: Recipe { family: Family::Named(name), .. }, .. } => {
                format!("shape-{name}")
            }
            Origin::Corpus(name) => {
                name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-")
            }
            other => other.to_string(),
        };
        chosen.add(purpose, &case, MOST_CASES - LEAST_RANDOM, MOST_BYTES * 3 / 4)?;
    }
    for case in schedule.cases(|kind| kind == StageKind::Large)? {
        let case = case?;
        chosen.add(
            "large".into(),
            &case,
            MOST_CASES - LEAST_RANDOM,
            MOST_BYTES - MOST_BYTES / 24,
        )?;
    }

    // Two cases that catch different sets of known mistakes test different things, so they are also
    // the likeliest to catch unknown ones.
    let random = schedule.cases(|kind| kind == StageKind::Random)?.take(CANDIDATES);
    let random: Vec<Case> = random.collect::<Result<_>>()?;
    let caught = |case: &Case| {
        progress.count("choosing cases");
        let right = problem.solve(&case.input);
        problem
            .mistakes
            .iter()
            .map(|mistake| mistake.output(&case.input) != right)
            .collect::<Vec<bool>>()
    };
    let catches: Vec<Vec<bool>> = random.iter().map(caught).collect();
    let mut seen = HashSet::new();
    for (index, mistake) in problem.mistakes.iter().enumerate() {
        let is_new =
            |(_, catches): &(&Case, &Vec<bool>)| catches[index] && !seen.contains(*catches);
        if let Some((case, catches)) = random.iter().zip(&catches).find(is_new) {
            seen.insert(catches.clone());
            chosen.add(format!("catches-{}", mistake.name), case, MOST_CASES, MOST_BYTES)?;
        }
    }
    // From the end, where the sizes are mixed. A third of the room is left for an even spread.
    let room = MOST_CASES - chosen.cases.len();
    let novel =
        random.iter().zip(catches).rev().filter(|(_, catches)| seen.insert(catches.clone()));
    for case in novel.map(|pair| pair.0).take(room * 2 / 3).chain(random.iter().step_by(5).rev()) {
        chosen.add("random".into(), case, MOST_CASES, MOST_BYTES)?;
    }

    let mut cases = chosen.cases;
    cases.sort_by_key(|case| (!case.is_sample, case.input.len()));
    for (case, number) in cases.iter_mut().zip(1..) {
        case.name = format!("{number:03}-{}", case.name);
    }
    Ok(cases)
}

impl Chosen<'_> {
    /// Adds a case unless it is there already, or would pass either bound.
    fn add(
        &mut self,
        name: String,
        case: &Case,
        most_cases: usize,
        most_bytes: usize,
    ) -> Result<()> {
        let problem = self.problem;
        let origin = &case.origin;
        if self.cases.len() >= most_cases {
            return Ok(());
        }
        self.progress.count("confirming answers");
        problem.validate(&case.input).with_context(|| origin.to_string())?;
        let input = problem.reprint(&case.input)?;
        let answer = problem.solve(&case.input)?;
        let bytes: usize = self.cases.iter().map(|case| case.input.len() + case.answer.len()).sum();
        if bytes + input.len() + answer.len() > most_bytes
            || self.cases.iter().any(|known| known.input == input)
        {
            return Ok(());
        }
        let witness = cross_check(problem, &input, BUDGET).map_err(|found| {
            anyhow!(
                "{} and {} disagree on {origin}",
                found.smallest.expected.source,
                found.smallest.actual.source
            )
        })?;
        witness.with_context(|| format!("no reference can confirm the answer to {origin}"))?;
        let is_sample = self.sample == Some(case.input.as_str());
        self.cases.push(Named { name, is_sample, input, answer });
        Ok(())
    }
}
