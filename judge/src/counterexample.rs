//! A finding, tried again and with its answer confirmed.

use anyhow::{Context, Result};
use gridjudge_differential::{Finding, Note, NoteKind, Oracle, fits_screen};

use crate::executor::Executor;
use crate::fault::{FailedRun, Fault};
use crate::trial::Trial;

pub(crate) const FLAKY_ADVICE: &str =
    "Look for a variable that is never set, a race or a random choice.";
/// A failure that is quick to run again is run so many times.
const TRIES: usize = 3;
/// So many failures with one hash seed show that it decides.
const SEED_TRIES: usize = 8;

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
    pub(crate) fn of(
        trial: &Trial<'_>,
        worker: &mut impl Executor,
        mut finding: Finding<FailedRun>,
    ) -> Result<Self> {
        // The hunt has run a time-out twice already, and a broken limit is slow to repeat.
        let is_quick = matches!(finding.smallest.fault, Fault::WrongAnswer | Fault::Crash);
        let is_shrunk = finding.smallest.input != finding.first.1.input;
        let tries = if is_quick { TRIES } else { usize::from(is_shrunk) };
        let seeds: Vec<u32> = (0..tries).map(|_| trial.record().new_seed()).collect();
        let mut repeats = always_fails(trial, worker, &finding.smallest, &seeds)?;
        if !repeats && !is_quick {
            // Shrinking has found the very edge of a limit, which shows nothing.
            let (origin, failure) = finding.first;
            finding = Finding::unshrunk(origin, failure);
            repeats = true;
        }

        Ok(Self { finding, confirmed_by: None, repeats })
    }

    /// Has the references bear out the expected answer. It is an error if one contradicts it.
    pub(crate) fn confirm(&mut self, oracle: Oracle<'_>) -> Result<()> {
        let Finding { origin, original, smallest, .. } = &self.finding;
        if smallest.run.dialogue.is_some() {
            return Ok(());
        }
        if oracle.problem().profile().has_official_tests {
            self.confirm_official(oracle);
            return Ok(());
        }
        let confirm = |failure: &FailedRun| {
            let Some(expected) = failure.answer() else { return Ok(None) };
            oracle
                .confirm(&failure.input, expected)
                .with_context(|| format!("no verdict on a case that came from {origin}"))
        };
        self.confirmed_by = confirm(smallest)?;
        // A long input is shown by its origin, so that answer must hold too.
        if !fits_screen(&smallest.input) && original.input != smallest.input {
            self.confirmed_by = confirm(original)?;
        }
        Ok(())
    }

    /// The verdict rests on the test. An input that was shrunk from it is dropped at any doubt.
    fn confirm_official(&mut self, oracle: Oracle<'_>) {
        let Finding { original, smallest, .. } = &self.finding;
        if smallest.input != original.input
            && let Ok(witness) = oracle.confirm(&smallest.input, &smallest.expected)
        {
            self.confirmed_by = witness;
            return;
        }
        self.finding.smallest = self.finding.original.clone();
        self.finding.ways.clear();
    }

    /// What to say of a failure that does not repeat.
    pub(crate) fn flaky_note(
        &self,
        trial: &Trial<'_>,
        worker: &mut impl Executor,
        is_python: bool,
    ) -> Result<Note> {
        let smallest = &self.finding.smallest;
        let seed = smallest.run.hash_seed;
        let advice = if is_python && always_fails(trial, worker, smallest, &[seed; SEED_TRIES])? {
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

fn always_fails(
    trial: &Trial<'_>,
    worker: &mut impl Executor,
    failure: &FailedRun,
    hash_seeds: &[u32],
) -> Result<bool> {
    for &seed in hash_seeds {
        if trial.attempt(worker, &failure.input, failure.answer(), seed)?.is_ok() {
            return Ok(false);
        }
    }
    Ok(true)
}
