//! A schedule's cases with their answers, in groups that the hunt takes one by one.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use gridjudge_harness::{
    Case, Difference, Origin, Problem, Schedule, StageKind, stored_difference,
};

use crate::Options;

/// An input as the judge would spell it, and its answer.
pub(crate) struct Test {
    pub(crate) origin: Origin,
    pub(crate) input: String,
    pub(crate) expected: String,
}

pub(crate) struct Group<'a> {
    pub(crate) kind: StageKind,
    pub(crate) len: u64,
    pub(crate) test: Box<dyn Fn(u64) -> Result<Arc<Test>> + Send + Sync + 'a>,
}

/// A test that is illegal or has a wrong answer is an error here, since it would condemn a correct
/// program.
pub(crate) fn schedule(problem: &'static Problem, options: &Options) -> Result<Schedule> {
    let tests =
        options.tests.iter().map(|test| checked(problem, test.clone())).collect::<Result<_>>()?;
    let cases = options.cases.unwrap_or(if options.seconds.is_some() {
        u64::MAX
    } else {
        Schedule::DEFAULT_CASES
    });
    Ok(Schedule::new(problem, options.seed).with_random_cases(cases).with_tests(tests))
}

fn checked(problem: &Problem, mut test: Case) -> Result<Case> {
    problem.validate(&test.input).with_context(|| test.origin.to_string())?;
    test.input = problem.reprint(&test.input)?;
    let right = problem.solve(&test.input)?;
    let wrong = test.stored_output.as_deref().and_then(|stored| stored_difference(&right, stored));
    if let Some(Difference { line, column }) = wrong {
        let file = test
            .answer_file
            .map_or_else(|| test.origin.to_string(), |path| path.display().to_string());
        let Problem { command, name, .. } = problem;
        bail!(
            "{file}: line {line}, column {column}: this is not the right answer; `{command} solve {name}` prints that"
        );
    }
    Ok(test)
}

/// Each test is made when it is asked for.
pub(crate) fn groups(schedule: &Schedule) -> Vec<Group<'_>> {
    let groups = schedule.stages().into_iter().map(|stage| Group {
        kind: stage.kind,
        len: stage.remaining(),
        test: Box::new(move |offset| {
            let Case { origin, input, .. } = stage.get(offset);
            let expected = schedule.problem().solve(&input).with_context(|| origin.to_string())?;
            Ok(Arc::new(Test { origin, input, expected }))
        }),
    });
    groups.collect()
}

impl Group<'_> {
    /// The same tests, made now and kept, for several programs to share.
    pub(crate) fn kept(&self) -> Result<Group<'static>> {
        let tests = (0..self.len).map(&self.test).collect::<Result<Vec<_>>>()?;
        let test = Box::new(move |offset| Ok(Arc::clone(&tests[offset as usize])));
        Ok(Group { kind: self.kind, len: self.len, test })
    }
}
