//! `gridjudge check`

use std::time::Instant;

use anyhow::{Context, Result};
use gridjudge_harness::{
    Answer, Case, Comparison, Disagreement, Origin, PROBLEMS, Problem, Recipe, compare,
};
use serde_json::{Value, json};

use crate::Status;
use crate::arguments::{Check, HuntOptions};
use crate::progress::Progress;
use crate::terminal::{self, BAD, GOOD, printable, quoted};

const DEFAULT_CASES: u64 = 3000;
/// The cells that a reference may look at for one case: enough for a full-size tornado.
const BUDGET: u64 = 8_000_000;
/// Shapes are tried at full size, and also at this side, which every reference can afford.
const AFFORDABLE_SIDE: u32 = 17;

struct Tally {
    problem: &'static Problem,
    agreed: u64,
    skipped: u64,
    /// How many of the agreements came from `--tests`.
    tests: u64,
    finding: Option<Finding>,
}

struct Finding {
    origin: Origin,
    disagreement: Disagreement,
}

pub(crate) fn run(Check { problem, hunt }: &Check) -> Result<Status> {
    let problems = problem.map_or(PROBLEMS, std::slice::from_ref);
    let mut tallies = Vec::new();
    for problem in problems {
        let tally = check(problem, hunt, problems.len() as u32)?;
        if !hunt.json {
            terminal::print_styled(&tally.text(hunt))?;
        }
        tallies.push(tally);
    }
    if hunt.json {
        let problems: Vec<Value> = tallies.iter().map(Tally::json).collect();
        terminal::print(&format!("{}\n", json!({ "seed": hunt.seed, "problems": problems })))?;
    }
    let found = tallies.iter().any(|tally| tally.finding.is_some());
    Ok(if found { Status::Finding } else { Status::Fine })
}

/// Tries one problem, in its share of the time, up to the first disagreement.
fn check(problem: &'static Problem, hunt: &HuntOptions, shares: u32) -> Result<Tally> {
    let deadline = hunt.seconds.map(|seconds| Instant::now() + seconds / shares);
    let tests = hunt.tests.as_deref().map_or(Ok(Vec::new()), Case::folder)?;
    for test in &tests {
        problem.solve(&test.input).with_context(|| test.origin.to_string())?;
    }
    let shapes = |side| {
        let recipes =
            problem.shapes.iter().map(|shape| Recipe::new(problem, Some(shape), hunt.seed));
        recipes.map(move |recipe| recipe.with_side(side))
    };
    let random = (0..hunt.random_cases(DEFAULT_CASES))
        .take_while(|_| deadline.is_none_or(|deadline| Instant::now() < deadline))
        .map(|index| Recipe::nth_random(problem, hunt.seed, index));
    let generated = shapes(AFFORDABLE_SIDE).chain(shapes(problem.full_side())).chain(random);
    let cases = Case::corpus(problem).into_iter().chain(tests).chain(generated.map(Case::from));

    let mut tally = Tally { problem, agreed: 0, skipped: 0, tests: 0, finding: None };
    let progress = Progress::new();
    for case in cases {
        progress.count(problem.name);
        match compare(problem, &case.input, case.stored_output.as_deref(), BUDGET) {
            Comparison::Agreed => {
                tally.agreed += 1;
                tally.tests += u64::from(matches!(case.origin, Origin::File(_)));
            }
            Comparison::Skipped => tally.skipped += 1,
            Comparison::Disagreed(found) => {
                let disagreement = found.shrunk(problem, BUDGET);
                tally.finding = Some(Finding { origin: case.origin, disagreement });
                break;
            }
        }
    }
    Ok(tally)
}

impl Tally {
    fn text(&self, hunt: &HuntOptions) -> String {
        let Self { problem, agreed, skipped, tests, finding } = self;
        let style = if finding.is_some() { BAD } else { GOOD };
        let mut text = format!("{style}{:10}{style:#} {agreed} agreed", problem.name);
        if hunt.tests.is_some() {
            text += &format!(" ({tests} from --tests)");
        }
        text += &format!(", {skipped} skipped");
        if *skipped > 0 {
            text += " (too costly for naive)";
        }
        let Some(finding) = finding else { return text + "\n" };

        let Disagreement { input, expected, actual, .. } = &finding.disagreement;
        let origin = printable(&finding.origin.to_string());
        text += &format!(
            "\n{BAD}{} and {} disagree{BAD:#} on {origin}\n",
            expected.method, actual.method
        );
        if terminal::fits_screen(input) {
            text += &printable(&finding.disagreement.to_string());
        }
        text + &format!("Replay: {}\n", finding.replay(problem))
    }

    fn json(&self) -> Value {
        let answer = |answer: &Answer| json!({ "method": answer.method, "output": answer.text() });
        json!({
            "problem": self.problem.name,
            "agreed": self.agreed,
            "skipped": self.skipped,
            "tests": self.tests,
            "disagreement": self.finding.as_ref().map(|finding| json!({
                "origin": finding.origin.to_string(),
                "input": finding.disagreement.input,
                "expected": answer(&finding.disagreement.expected),
                "actual": answer(&finding.disagreement.actual),
                "replay": finding.replay(self.problem),
            })),
        })
    }
}

impl Finding {
    /// A command that prints the answer of the method under suspicion.
    fn replay(&self, problem: &Problem) -> String {
        let Disagreement { input, expected, actual, .. } = &self.disagreement;
        let stored = actual.method == Answer::STORED;
        let method = if stored { expected.method } else { actual.method };
        let solve = format!("gridjudge solve {} --with {method}", problem.name);
        match &self.origin {
            Origin::File(path) if stored || !terminal::fits_screen(input) => {
                format!("{solve} < {}", quoted(&path.to_string_lossy()))
            }
            Origin::Generated(recipe) if !terminal::fits_screen(input) => {
                format!("{recipe} | {solve}")
            }
            _ => format!("{} | {solve}", terminal::printf(input)),
        }
    }
}
