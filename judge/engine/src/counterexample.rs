//! From a program's first failure to the smallest, tried again and with its answer confirmed.

use std::time::Duration;

use anyhow::{Context, Result};
use gridjudge_differential::{Edits, Effort, Finding, fits_screen};
use gridjudge_formats::Fault;
use gridjudge_runner::interrupt;

use crate::case::{Case, Expected};
use crate::error::ProblemError;
use crate::failure::FailedRun;
use crate::note::{Note, NoteKind};
use crate::problem::{Judged, Purpose};
use crate::testing::{Attempt, ProgramSubject, Tester};
use crate::worker::Executor;

pub(crate) const FLAKY_ADVICE: &str =
    "Look for a variable that is never set, a race or a random choice.";
/// A failure that is quick to run again is run so many times.
const TRIES: usize = 3;
/// So many failures with one hash seed show that it decides.
const SEED_TRIES: usize = 8;
/// A time-out on a longer input is not shrunk. Each step would take the whole limit, and end at a
/// case that only just breaks it.
const SLOW_BYTES: usize = 64 << 10;

/// A failing case, shrunk.
pub struct Counterexample {
    /// The failure on its smallest input is the verdict.
    pub finding: Finding<FailedRun>,
    /// The reference that gives the expected answer too.
    pub confirmed_by: Option<String>,
    /// Whether the program failed the smallest input each time that it was run again.
    pub repeats: bool,
}

impl Counterexample {
    pub(crate) fn unshrunk(failure: FailedRun) -> Self {
        Self {
            finding: Finding::unshrunk(failure.case.origin.clone(), failure),
            confirmed_by: None,
            repeats: true,
        }
    }

    /// `tests` are the stored cases that may stand in for the first failure, if that is an official test.
    pub(crate) fn shrunk(
        tester: &Tester<'_>,
        worker: &mut impl Executor,
        first: FailedRun,
        tests: &[Case],
        time: Duration,
    ) -> Result<Self> {
        let mut subject = ProgramSubject::new(tester, worker);
        let shortest =
            shortest_failing_test(&mut subject, &first, tests)?.unwrap_or_else(|| first.clone());
        let mut finding = Finding {
            first: (first.case.origin.clone(), first.clone()),
            ..Self::unshrunk(shortest.clone()).finding
        };
        if let Some(input) = shrinkable_input(tester.problem, &shortest) {
            let subtask =
                first.case.slot.as_ref().and_then(|slot| tester.problem.subtask(slot.place));
            let problem = subtask.as_deref().unwrap_or(tester.problem);
            finding = finding.shrunk(problem, input, Effort::Time(time), tester, |candidate| {
                let input = candidate.input.as_str().into();
                let retested =
                    tester.problem.answer(&input, Purpose::Candidate).and_then(|answer| {
                        let Some(answer) = answer else { return Ok(None) };
                        let origin = candidate.origin.clone();
                        subject.retest(&Case {
                            origin,
                            input,
                            expected: Expected::Reference(answer),
                            ..shortest.case.clone()
                        })
                    });
                // The verdict on official tests is that of the first to fail.
                let is_like =
                    |other: &FailedRun| !first.case.is_official() || other.fault == first.fault;
                Ok(ProblemError::tolerated(retested)?.flatten().filter(is_like))
            })?;
        }

        // A time-out has been run twice already, and a broken limit is slow to repeat.
        let is_quick = matches!(finding.smallest.fault, Fault::WrongAnswer | Fault::Crash);
        let is_shrunk = finding.smallest.input() != first.input();
        let tries = if is_quick && !finding.smallest.has_long_output() {
            TRIES
        } else {
            usize::from(is_shrunk)
        };
        let seeds: Vec<u32> = (0..tries).map(|_| tester.record().new_seed()).collect();
        let repeats = always_fails(tester, worker, &finding.smallest, &seeds)?;
        if !repeats && !is_quick {
            // Shrinking has found the very edge of a limit, which shows nothing.
            return Ok(Self::unshrunk(first));
        }
        Ok(Self { finding, confirmed_by: None, repeats })
    }

    /// Has the references bear out the expected answer. It is an error if one contradicts it.
    pub(crate) fn confirm(&mut self, problem: &dyn Judged) -> Result<()> {
        let Finding { origin, original, smallest, .. } = &self.finding;
        if smallest.run.dialogue.is_some() || smallest.case.is_official() {
            return Ok(());
        }
        let confirm = |failure: &FailedRun| {
            let witness = problem.confirm(&failure.case, Purpose::Report);
            witness.with_context(|| format!("no verdict on a case that came from {origin}"))
        };
        match confirm(smallest) {
            // The verdict rests on the test. An input that was shrunk from it is dropped at any doubt.
            Err(_) if original.case.is_official() => {
                self.finding.smallest = original.clone();
                self.finding.ways.clear();
                return Ok(());
            }
            witness => self.confirmed_by = witness?,
        }
        // A long input is shown by its origin, so that answer must hold too.
        if !fits_screen(smallest.input())
            && original.input() != smallest.input()
            && !original.case.is_official()
        {
            self.confirmed_by = confirm(original)?;
        }
        Ok(())
    }

    /// What to say of a failure that does not repeat. Only CPython takes a hash seed.
    pub(crate) fn flaky_note(
        &self,
        tester: &Tester<'_>,
        worker: &mut impl Executor,
        language: &str,
    ) -> Result<Note> {
        let smallest = &self.finding.smallest;
        let seed = smallest.hash_seed;
        let advice = if language == "python"
            && always_fails(tester, worker, smallest, &[seed; SEED_TRIES])?
        {
            format!(
                "With PYTHONHASHSEED={seed} it failed {SEED_TRIES} times of {SEED_TRIES}, so look \
                 for code that depends on the order of a set."
            )
        } else {
            FLAKY_ADVICE.into()
        };
        Ok(NoteKind::Flaky.note(format!("It passed this input when it was run again. {advice}")))
    }
}

/// Among the official tests that come after the first failure and are shorter. Those before it have passed.
fn shortest_failing_test(
    subject: &mut ProgramSubject<'_, impl Executor>,
    first: &FailedRun,
    tests: &[Case],
) -> Result<Option<FailedRun>> {
    let origin = first.case.origin.to_string();
    let later = tests.iter().skip_while(|test| test.origin.to_string() != origin).skip(1);
    let is_shorter = |test: &&Case| test.is_official() && test.input.size() < first.input().len();
    let mut shorter: Vec<&Case> = later.filter(is_shorter).collect();
    shorter.sort_by_key(|test| test.input.size());
    for test in shorter {
        interrupt::check()?;
        // Two long outputs are never held at once.
        if first.has_long_output()
            && test
                .expected
                .answer()
                .is_some_and(|answer| 2 * answer.size() > first.run.stdout.len())
        {
            continue;
        }
        let failure = ProblemError::tolerated(subject.retest(test))?.flatten();
        if let Some(failure) = failure.filter(|failure| failure.fault == first.fault) {
            return Ok(Some(failure));
        }
    }
    Ok(None)
}

fn shrinkable_input(problem: &dyn Judged, failure: &FailedRun) -> Option<String> {
    let input = str::from_utf8(failure.input()).ok()?;
    if failure.fault == Fault::Time && input.len() > SLOW_BYTES {
        return None;
    }
    // An official test must be editable, and the reference's output must be able to stand in for its answer.
    if failure.case.is_official() {
        let Case { input: data, rule, .. } = &failure.case;
        let is_editable =
            !matches!(problem.edits(), Edits::None) && problem.normalized(data).is_ok();
        let answer = is_editable.then(|| problem.answer(data, Purpose::Case))?.ok()??;
        let output = answer.bytes().ok()?;
        return (failure.would_accept(&output) && rule.accepts(data, &answer, &output))
            .then(|| input.into());
    }
    Some(input.into())
}

fn always_fails(
    tester: &Tester<'_>,
    worker: &mut impl Executor,
    failure: &FailedRun,
    hash_seeds: &[u32],
) -> Result<bool> {
    for &seed in hash_seeds {
        if let Attempt::Passed(..) = tester.attempt(worker, &failure.case, seed)? {
            return Ok(false);
        }
    }
    Ok(true)
}
