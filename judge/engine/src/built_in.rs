//! A problem that is declared in Rust, as the judge sees it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gridjudge_differential::{
    Answer, AnyProblem, Case as TextCase, Edits, Failure, Method, Oracle, Origin, Problem, Profile,
    Recipe, Recording, SourceFile,
};
use gridjudge_formats::{Allowances, Comparison, Objective, Test, decode, into_text};

use crate::case::{Case, Expected};
use crate::data::Data;
use crate::departure::first_departure;
use crate::error::ProblemError;
use crate::exported::{Convention, Exported};
use crate::problem::{Judged, Legality, Pitfalls, Purpose, Terms};
use crate::rule::{Checker, Credit, Rule, Ruling};

/// The cells that a simulation may look at to confirm one of many answers, and a counterexample's.
const CASE_BUDGET: u64 = 2_000_000;
const REPORT_BUDGET: u64 = 100_000_000;
/// The same for `solve`: enough for 10⁹ seconds of a four-cell board.
const SOLVE_BUDGET: u64 = 4_000_000_000;

/// A problem that is declared in Rust, as the judge sees it.
pub struct BuiltIn {
    problem: &'static Problem,
    rule: Arc<Rule>,
}

impl BuiltIn {
    /// It is an error to choose a comparison for a problem that has a checker.
    pub fn new(problem: &'static Problem, comparison: Comparison) -> Result<Self> {
        let rule = if problem.has_checker() {
            Rule::Checker(Box::new(problem))
        } else {
            Rule::Chosen(comparison)
        };
        rule.ensure_takes(comparison)?;
        Ok(Self { problem, rule: Arc::new(rule) })
    }

    fn case(&self, TextCase { origin, input, answer }: TextCase) -> Case {
        Case {
            expected: Expected::claimed(answer.map(Data::from)),
            ..Case::new(origin, input.into(), &self.rule)
        }
    }

    fn all_methods(&self) -> impl Iterator<Item = &'static Method> {
        self.problem.solvers.iter().chain(self.problem.references)
    }

    fn exact(&self, text: &str) -> Result<String, Failure> {
        self.problem.validate(text).and_then(|()| self.problem.reprint(text))
    }
}

impl Checker for &'static Problem {
    fn ruling(&self, input: &Data, answer: &Data, output: &[u8]) -> Result<Ruling> {
        let is_right =
            self.accepts(&input.text()?, &answer.text()?, &String::from_utf8_lossy(output));
        Ok(if is_right { Ok(Credit::Full) } else { Err(String::new()) })
    }
}

impl AnyProblem for BuiltIn {
    fn profile(&self) -> Profile {
        self.problem.profile()
    }

    fn random_recipe(&self, seed: u64, index: u64) -> Option<Recipe> {
        self.problem.random_recipe(seed, index)
    }

    fn shapes(&self) -> Vec<String> {
        self.problem.shapes()
    }

    fn small_shapes(&self, seed: u64) -> Vec<Recipe> {
        self.problem.small_shapes(seed)
    }

    fn sweep(&self, seed: u64) -> Vec<Recipe> {
        self.problem.sweep(seed)
    }

    fn candidate(&self, recipe: &Recipe) -> Option<TextCase> {
        self.problem.candidate(recipe)
    }

    fn is_legal(&self, input: &str) -> bool {
        self.problem.is_legal(input)
    }

    fn record(&self, origin: &Origin) -> Option<Recording<'_, String>> {
        self.problem.record(origin)
    }

    fn edits(&self) -> Edits {
        self.problem.edits()
    }
}

impl Judged for BuiltIn {
    fn terms(&self) -> Terms {
        Terms {
            memory: self.problem.memory_limit << 20,
            output: 0,
            objective: Objective::Pass,
            allowances: Allowances::Boj,
            takes_newest_cpp: false,
            random_time: Duration::from_secs(25),
            has_input: true,
            is_interactive: false,
        }
    }

    fn time_limit(&self) -> Result<Duration> {
        Ok(self.problem.time_limit)
    }

    fn tests(&self) -> Vec<Case> {
        self.problem.examples().into_iter().map(|case| self.case(case)).collect()
    }

    fn added(&self, test: &Test) -> Result<Case> {
        Case::stored(
            Origin::Test(test.input.clone()),
            test,
            Expected::claimed,
            Arc::clone(&self.rule),
        )
    }

    fn generate(&self, recipe: &Recipe, _: Purpose) -> Result<Case> {
        Ok(self.case(self.problem.try_case(recipe)?))
    }

    fn named_generators(&self) -> Result<Vec<(String, String)>> {
        Ok(self
            .problem
            .shapes
            .iter()
            .map(|shape| (shape.name.into(), shape.about.into()))
            .collect())
    }

    fn normalized(&self, saved: &Data) -> Result<Data> {
        Ok(self.exact(&saved.text()?)?.into())
    }

    fn legality(&self, saved: &[u8]) -> Result<Legality> {
        Ok(match self.exact(&decode(saved)) {
            Ok(exact) => {
                first_departure(saved, exact.as_bytes()).map_or(Legality::Legal, Legality::Untidy)
            }
            Err(reason) => Legality::Illegal(reason.to_string()),
        })
    }

    fn methods(&self) -> Result<Vec<&str>> {
        Ok(self.all_methods().map(|method| method.name).collect())
    }

    fn solve(&self, name: &str, saved: Vec<u8>) -> Result<Vec<u8>> {
        let text = into_text(saved);
        // A solver may read untidy text itself, but a reference needs exact text.
        let is_solver = self.problem.solvers.iter().any(|solver| solver.name == name);
        let input =
            if is_solver { self.problem.tidied(text) } else { self.problem.reprint(&text)?.into() };
        let method =
            self.all_methods().find(|method| method.name == name).expect("the name is a method's");
        match (method.consume(input, SOLVE_BUDGET), self.problem.unbounded_cause) {
            (Ok(answer), _) => Ok(answer.into()),
            (Err(failure @ Failure::OverBudget), _) => {
                let others: Vec<&str> =
                    self.methods()?.into_iter().filter(|&other| other != name).collect();
                bail!("{failure} with {name}; try one of: {}", others.join(", "))
            }
            (Err(failure @ Failure::Unbounded), Some(cause)) => bail!("{failure}: {cause}"),
            (Err(failure), _) => bail!(failure),
        }
    }

    fn answer(&self, input: &Data, _: Purpose) -> Result<Option<Data>> {
        match self.problem.solvers[0].answer(&decode(&input.bytes()?), u64::MAX).output {
            Ok(answer) => Ok(Some(answer.into())),
            Err(Failure::OverBudget) => Ok(None),
            Err(failure) => bail!(ProblemError::on(input, failure.to_string())),
        }
    }

    fn confirm(&self, case: &Case, purpose: Purpose) -> Result<Option<String>> {
        let Some(answer) = case.expected.answer() else { return Ok(None) };
        let error = |message| ProblemError::on(&case.input, message);
        let input = case.input.text()?;
        self.problem
            .validate(&input)
            .map_err(|reason| error(format!("the validator refused the input: {reason}")))?;
        let budget = if purpose == Purpose::Report { REPORT_BUDGET } else { CASE_BUDGET };
        let given = Answer::by(self.problem.solvers[0].name, Ok(answer.text()?));
        match Oracle::new(self.problem, budget).compare(&input, vec![given]) {
            Ok(witness) => Ok(witness.map(|source| source.to_string())),
            Err(found) => bail!(error(format!(
                "the references {} and {} disagree",
                found.actual.source, found.expected.source
            ))),
        }
    }

    fn pitfalls(&self) -> Pitfalls {
        let Problem { features, mistakes, confusable, .. } = *self.problem;
        Pitfalls { features, mistakes, confusable }
    }

    fn exported(&self, name: &str) -> Result<Exported> {
        let Problem { command, time_limit, statement, solution, strict_validator, .. } =
            *self.problem;
        ensure!(
            !self.problem.has_checker(),
            "{name} has several right answers, and another judge cannot run its checker, which is a Rust function"
        );
        let files = |file: SourceFile| vec![(file.name.to_owned(), file.text.to_owned())];
        let mut warnings = Vec::new();
        if solution.is_none() {
            warnings
                .push(format!("{name} declares no solution, so add one in submissions/accepted"));
        }
        let validator = strict_validator.map(files).unwrap_or_else(|| {
            warnings.push(format!("{name} declares no validator that stands alone, so the package's needs {command} on the PATH"));
            let call = serde_json::Value::from(vec![command, "validate", name, "--strict"]);
            let script = format!("#!/usr/bin/env python3\nimport subprocess\nimport sys\n\nsys.exit(43 if subprocess.call({call}) else 42)\n");
            vec![("validate.py".to_owned(), script)]
        });
        Ok(Exported {
            identity: format!("{command}/{name}"),
            time_limit,
            memory_limit: self.terms().memory,
            statement,
            sample: self.problem.sample().map(|sample| sample.input),
            solution: solution.map(files),
            validator: Some((validator, Convention::Kattis)),
            checker: None,
            warnings,
        })
    }
}
