//! The released signatures, which take `gridjudge_harness`'s problems. No other file knows those.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use gridjudge_differential::{self as differential, Difference, Stage, accepts, stored_difference};
pub(crate) use gridjudge_harness::{Case, MAX_FILE_BYTES, Origin, decode};
use gridjudge_harness::{LOOKALIKE, Problem, Recipe, Schedule, cross_check};

use crate::grader::{Grader, kept};
use crate::problem::{self, Feature, Lore, Mistake};
use crate::session::{JUDGING, Session};
use crate::{Failure, Limits, Options, Progress, Report, Saved, Submission};

pub(crate) const DEFAULT_CASES: u64 = Schedule::DEFAULT_CASES;
/// The cells that a simulation may look at to confirm an answer: under a second.
const CONFIRM_BUDGET: u64 = 100_000_000;

/// Judges one program, up to its first failure.
///
/// # Errors
///
/// There is no verdict: a test is bad, a tool is missing, or the run was interrupted.
pub fn judge(
    problem: &'static Problem,
    submission: &Submission,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Report> {
    let (stages, problem) = (&stages(problem, options)?, &Declared::new(problem, options)?);
    Session { problem, options, stages, pace: JUDGING, progress }.run(submission)
}

impl Grader {
    /// Makes the cases. Every program gets the same ones, so `seconds` is ignored.
    ///
    /// # Errors
    ///
    /// A test is illegal or has a wrong answer.
    pub fn new(problem: &'static Problem, options: Options) -> Result<Self> {
        let options = Self::settled(options);
        let stages = kept(stages(problem, &options)?, options.job_count(), None, &|_| {})?;
        Ok(Self { problem: Box::new(Declared::new(problem, &options)?), options, stages })
    }
}

/// Writes `NAME.in` and `NAME.out` under the first free name, unless the folder has this input.
///
/// # Errors
///
/// The files cannot be written.
pub fn save(folder: &Path, problem: &Problem, failure: &Failure) -> Result<Saved> {
    let is_same = |input: &str| problem.reprint(input).is_ok_and(|input| input == failure.input);
    crate::save::write(folder, problem.name, failure, is_same)
}

/// The schedule, with the solver's answer in each case.
fn stages(problem: &'static Problem, options: &Options) -> Result<Vec<Stage<'static>>> {
    let tests = options.tests.iter().map(|test| checked(problem, test.clone()));
    let usual = if options.seconds.is_some() { u64::MAX } else { DEFAULT_CASES };
    let schedule = Schedule::new(problem, options.seed)
        .with_random_cases(options.cases.unwrap_or(usual))
        .with_tests(tests.collect::<Result<_>>()?);
    let answered = |stage: Stage<'static>| {
        Stage::new(stage.kind, stage.len, move |place| {
            let mut case = Arc::unwrap_or_clone(stage.case(place)?);
            case.answer =
                Some(problem.solve(&case.input).with_context(|| case.origin.to_string())?);
            Ok(Arc::new(case))
        })
    };
    Ok(schedule.plan().into_iter().map(answered).collect())
}

/// A test that is illegal or has a wrong answer is an error, since it would condemn a correct program.
fn checked(problem: &Problem, mut test: Case) -> Result<Case> {
    problem.validate(&test.input).with_context(|| test.origin.to_string())?;
    test.input = problem.reprint(&test.input)?;
    let right = problem.solve(&test.input)?;
    let stored = test
        .stored_output
        .as_deref()
        .filter(|stored| !accepts(problem, &test.input, &right, stored));
    if let Some(Difference { line, column }) =
        stored.and_then(|stored| stored_difference(&right, stored))
    {
        let file =
            test.answer_file.map_or(test.origin.to_string(), |path| path.display().to_string());
        let solve = format!("{} solve {}", problem.program(), problem.name);
        bail!(
            "{file}: line {line}, column {column}: this is not the right answer; `{solve}` prints that"
        );
    }
    Ok(test)
}

struct Declared {
    problem: &'static Problem,
    lore: Lore,
    comparison: differential::Comparison,
}

impl Declared {
    fn new(problem: &'static Problem, options: &Options) -> Result<Self> {
        let comparison = options.comparison;
        anyhow::ensure!(
            !problem.has_several_answers() || comparison == Default::default(),
            crate::programs::HAS_CHECKER
        );
        let features = problem.features.iter().map(|feature| Feature {
            name: feature.name.into(),
            of: Box::new(|input, answer| feature.of(input, answer)),
            range: feature.range(),
            set: Box::new(|input, &value| feature.set(problem, input, value)),
        });
        let mistakes = problem.mistakes.iter().map(|mistake| Mistake {
            about: mistake.about.into(),
            output: Box::new(|input| mistake.output(input).ok()),
        });
        let (features, mistakes) = (features.collect(), mistakes.collect());
        Ok(Self {
            problem,
            comparison,
            lore: Lore { features, mistakes, lookalike: Some(LOOKALIKE) },
        })
    }
}

impl problem::Problem for Declared {
    fn core(&self) -> &dyn differential::Problem {
        self.problem
    }

    fn limits(&self) -> Limits {
        Limits { time: self.problem.time_limit, memory: self.problem.memory_limit << 20 }
    }

    fn solve(&self, input: &str) -> Result<String> {
        Ok(self.problem.solve(input)?)
    }

    fn comparison(&self) -> Option<differential::Comparison> {
        (!self.problem.has_several_answers()).then_some(self.comparison)
    }

    fn accepts(&self, input: &str, expected: &str, actual: &str) -> Result<bool> {
        Ok(match self.comparison() {
            Some(comparison) => comparison.accepts(expected, actual),
            None => accepts(self.problem, input, expected, actual),
        })
    }

    fn confirm(
        &self,
        Failure { input, .. }: &Failure,
        origin: &dyn differential::Origin,
    ) -> Result<Option<&'static str>> {
        cross_check(self.problem, input, CONFIRM_BUDGET).map_err(|found| {
            let found = found.shrunk(self.problem, CONFIRM_BUDGET);
            anyhow!("no verdict: the judge's own methods disagree on {origin}\n{found}")
        })
    }

    fn random(&self, seed: u64, index: u64) -> Option<differential::Case> {
        // The first recipes of a run are all tiny.
        Some(Case::from(Recipe::nth_random(self.problem, seed, 64 + index)).into())
    }

    fn sample(&self, seed: u64) -> [Vec<differential::Case>; 2] {
        let problem = self.problem;
        let shapes = problem.shapes.iter().map(|shape| Recipe::shaped(problem, shape, seed));
        let large = shapes.take(2).chain([Recipe::large(problem, seed)]).map(Case::from);
        [Case::corpus(problem), large.collect()]
            .map(|cases| cases.into_iter().map(Into::into).collect())
    }

    fn resized(&self, origin: &dyn differential::Origin, tenths: u32) -> Option<String> {
        let Origin::Generated(recipe) = origin.into() else { return None };
        Some(recipe.with_side((recipe.side() * tenths / 10).min(self.problem.full_side())).build())
    }

    fn larger_than(&self, input: &str) -> Box<dyn Iterator<Item = String>> {
        let (problem, side) = (self.problem, input.lines().count() as u32);
        let sides = (1..=8).map(move |step| (side + side * step / 6).min(problem.full_side()));
        Box::new(sides.flat_map(move |side| {
            let shaped =
                move |shape| Recipe::shaped(problem, shape, side.into()).with_side(side).build();
            problem.shapes.iter().map(shaped)
        }))
    }

    fn lore(&self) -> &Lore {
        &self.lore
    }
}
