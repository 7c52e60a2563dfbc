//! The one judge of answers. It says what is right, whether an output is as good, and whether the
//! references bear that out.

use anyhow::{Context, Result, bail, ensure};

use crate::case::Case;
use crate::comparison::Comparison;
use crate::error::{Failure, ProblemError};
use crate::guard::caught;
use crate::output::{Difference, stored_difference};
use crate::problem::AnyProblem;
use crate::solver::{Answer, Purpose, Solver, Source};

/// A budgeted reference does at least so much work for each byte, so a longer input is not offered.
const LEAST_WORK: u64 = 8;

/// An input and two answers to it that differ.
#[derive(Clone, Debug)]
pub struct Disagreement {
    /// The input.
    pub input: String,
    /// The more trusted answer: a reference's, where one could afford the input.
    pub expected: Answer,
    /// The other.
    pub actual: Answer,
    /// Whether a checker decided, so that a right output need not be like `expected`.
    pub is_by_checker: bool,
}

/// A problem's solvers, references and rule for comparing, as one judge.
#[derive(Clone, Copy)]
pub struct Oracle<'a> {
    problem: &'a dyn AnyProblem,
    budget: u64,
    comparison: Comparison,
}

impl<'a> Oracle<'a> {
    /// `budget` is the work that each reference but the last may do on one input. It is counted and
    /// not timed, so every machine chooses alike.
    pub fn new(problem: &'a dyn AnyProblem, budget: u64) -> Self {
        Self { problem, budget, comparison: Comparison::default() }
    }

    /// Sets another rule than BOJ's for comparing outputs.
    ///
    /// # Errors
    ///
    /// The problem has a checker or a rule of its own, which would overrule it.
    pub fn with_comparison(self, comparison: Comparison) -> Result<Self> {
        if comparison != Comparison::default() {
            ensure!(
                self.problem.checker().is_none(),
                "this problem has a checker, so it takes no other rule for comparing outputs"
            );
            ensure!(
                !self.has_own_rule(),
                "this problem has its own rule for comparing outputs, so it takes no other"
            );
        }
        Ok(Self { comparison, ..self })
    }

    /// Whether the problem says how outputs are compared, so that the user cannot.
    pub fn has_own_rule(&self) -> bool {
        !self.problem.comparisons("").is_empty()
    }

    /// The problem.
    pub fn problem(&self) -> &'a dyn AnyProblem {
        self.problem
    }

    /// The rule for comparing outputs that `actual` breaks. There is none where a checker decides.
    pub fn broken_rule(&self, input: &str, expected: &str, actual: &str) -> Option<Comparison> {
        if self.problem.checker().is_some() {
            return None;
        }
        let mut rules = self.problem.comparisons(input);
        if rules.is_empty() {
            rules.push(self.comparison);
        }
        rules.into_iter().find(|rule| !rule.accepts(expected, actual))
    }

    /// `None` if `actual` is as good as `expected`. Otherwise a checker's reason, which may be empty.
    ///
    /// # Errors
    ///
    /// The checker failed.
    pub fn objection(&self, input: &str, expected: &str, actual: &str) -> Result<Option<String>> {
        match self.problem.checker() {
            Some(checker) => checker.objection(input, expected, actual),
            None => Ok(self.broken_rule(input, expected, actual).map(|_| String::new())),
        }
    }

    /// Whether there is no [objection](Self::objection). A checker that fails accepts nothing.
    pub fn accepts(&self, input: &str, expected: &str, actual: &str) -> bool {
        matches!(self.objection(input, expected, actual), Ok(None))
    }

    /// A right output, or `None` if the solver cannot afford the input.
    ///
    /// # Errors
    ///
    /// The solver failed.
    pub fn answer(&self, input: &str, purpose: Purpose) -> Result<Option<String>> {
        match Answer::of(self.solver()?, input, u64::MAX, purpose).output {
            Ok(answer) => Ok(Some(answer)),
            Err(Failure::OverBudget) => Ok(None),
            Err(failure) => bail!(ProblemError::on(input, failure.to_string())),
        }
    }

    /// Gives a case the solver's answer. If the solver cannot afford it, the case keeps its stored
    /// answer, and one with neither must be skipped. An official answer is kept too.
    ///
    /// # Errors
    ///
    /// The solver failed, or it contradicts the stored answer.
    pub fn answered(&self, mut case: Case) -> Result<Case> {
        let is_official = case.answer.is_some() && self.problem.profile().has_official_tests;
        if case.is_unanswerable || case.defect.is_some() || is_official {
            return Ok(case);
        }
        let mut answer =
            self.answer(&case.input, Purpose::Case).with_context(|| case.origin.to_string());
        if case.input.trim().is_empty() && case.origin.recipe().is_some() {
            answer = answer.context("the generator printed nothing");
        }
        if let Some(answer) = answer? {
            self.ensure_stored_is_right(&case, &answer)?;
            case.answer = Some(answer);
        }
        Ok(case)
    }

    /// Checks all that a counterexample's answer rests on once more. Names the most trusted reference
    /// that bears it out, if any can.
    ///
    /// # Errors
    ///
    /// The input is illegal, or one of the problem's own parts contradicts the answer.
    pub fn confirm(&self, input: &str, expected: &str) -> Result<Option<String>> {
        let error = |message| ProblemError::on(input, message);
        if let Some(reason) = self.problem.refusal(input, Purpose::Report)? {
            bail!(error(format!("the validator refused the input: {reason}")));
        }
        let solver = self.solver()?;
        let name = solver.name();
        if let Some(reason) = self.objection(input, expected, expected)? {
            bail!(error(format!("the answer of {name} is itself rejected. {reason}")));
        }
        if let Ok(again) = Answer::of(solver, input, u64::MAX, Purpose::Report).output
            && !self.accepts(input, expected, &again)
        {
            bail!(error(format!("{name} gives different answers to one input")));
        }
        match self.compare(input, vec![Answer::by(solver, Ok(expected.into()))]) {
            Ok(witness) => Ok(witness.map(|source| source.to_string())),
            Err(found) => {
                let names = format!("{} and {}", found.actual.source, found.expected.source);
                bail!(error(format!("the references {names} disagree")))
            }
        }
    }

    /// Compares one or more answers with the references'. Names the most trusted source that they
    /// agree with, or nothing if they could be compared only with each other.
    pub(crate) fn compare(
        &self,
        input: &str,
        given: Vec<Answer>,
    ) -> Result<Option<Source>, Box<Disagreement>> {
        let mut answers = self.reference_answers(input, given[0].output.as_deref().ok());
        let stored = given.iter().find(|answer| answer.source == Source::Stored);
        let witness = answers.first().or(stored).map(|answer| answer.source.clone());
        answers.extend(given);
        // The first answer meets itself too, so that a lone panic is not a skip.
        let expected = &answers[0];
        let Some(actual) = answers.iter().rfind(|actual| !self.agree(input, expected, actual))
        else {
            return Ok(witness);
        };
        Err(Box::new(Disagreement {
            input: input.into(),
            expected: expected.clone(),
            actual: actual.clone(),
            is_by_checker: self.problem.checker().is_some(),
        }))
    }

    fn solver(&self) -> Result<&'a dyn Solver> {
        self.problem.solvers()?.first().copied().context("the problem has no solver")
    }

    /// What each reference that can afford the input makes of it. `claim` may save one its work.
    fn reference_answers(&self, input: &str, claim: Option<&str>) -> Vec<Answer> {
        let references = self.problem.references();
        let mut answers = Vec::new();
        for (place, &reference) in references.iter().enumerate() {
            let is_last = place + 1 == references.len();
            let budget = if is_last { u64::MAX } else { self.budget };
            if reference.is_budgeted() && input.len() as u64 * LEAST_WORK > budget {
                continue;
            }
            let confirms = |claim: &&str| {
                caught(reference.name(), || reference.confirms(input, claim)) == Ok(true)
            };
            let answer = match claim.filter(confirms) {
                Some(claim) => Answer::by(reference, Ok(claim.to_owned())),
                None => Answer::of(reference, input, budget, Purpose::Report),
            };
            if !matches!(answer.output, Err(Failure::OverBudget | Failure::Program(_))) {
                answers.push(answer);
            }
        }
        answers
    }

    fn agree(&self, input: &str, expected: &Answer, actual: &Answer) -> bool {
        match (&expected.output, &actual.output) {
            (Ok(right), Ok(output)) => {
                let is_untidy =
                    actual.source == Source::Stored && stored_difference(right, output).is_none();
                is_untidy || self.accepts(input, right, output)
            }
            (right, output) => *right == Err(Failure::Unbounded) && right == output,
        }
    }

    /// A wrong stored answer would condemn a correct program, or shows that the solver is wrong.
    fn ensure_stored_is_right(&self, case: &Case, answer: &str) -> Result<()> {
        let Some(stored) = &case.answer else { return Ok(()) };
        // A user's answer file may be as untidy as an input.
        let difference = if case.origin.is_test() {
            stored_difference(answer, stored)
        } else {
            Comparison::default().first_difference(answer, stored)
        };
        let Some(Difference { line, column }) = difference else { return Ok(()) };
        if self.accepts(&case.input, answer, stored) {
            return Ok(());
        }
        let file = case
            .answer_file
            .as_ref()
            .map_or(case.origin.to_string(), |path| path.display().to_string());
        let solver = self.solver()?.name();
        let message = format!(
            "{file}: line {line}, column {column}: this is not the right answer, according to `{solver}`"
        );
        bail!(ProblemError { message, input: None })
    }
}
