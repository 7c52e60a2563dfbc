//! A finding, tried again and with its answer confirmed.

use std::sync::Arc;

use anyhow::Result;
use gridjudge_differential::{self as differential, Finding, Found, fits_screen};

use crate::executor::Executor;
use crate::released::Origin;
use crate::trial::Trial;
use crate::{Failure, Fault, Note, NoteKind};

pub(crate) const FLAKY_ADVICE: &str =
    "Look for a variable that is never set, a race or a random choice.";
/// So many failures with one hash seed show that it decides.
const SEED_TRIES: usize = 8;

/// A failing case, shrunk.
#[non_exhaustive]
pub struct Counterexample {
    /// The smallest failing case that can be named or made again by a command.
    pub origin: Origin,
    /// The failure on that case.
    pub original: Failure,
    /// The failure on the smallest input, whose fault is the verdict.
    pub smallest: Failure,
    /// The reference that gives the expected answer too.
    pub confirmed_by: Option<&'static str>,
    /// Whether shrinking ran out of time, so that a smaller input may fail too.
    pub cut_short: bool,
    /// Whether the program failed the smallest input each time that it was run again.
    pub repeats: bool,
    /// For a problem of programs, which of `choices`, `validator` and `seeds` were used to shrink it.
    pub shrunk_by: Vec<&'static str>,
    /// For such a problem, the seed from which a generator makes `original` again.
    pub seed: Option<u64>,
    /// `origin`, as the problem knows it.
    pub(crate) source: Arc<dyn differential::Origin>,
}

impl Counterexample {
    pub(crate) fn of(
        trial: &Trial<'_>,
        worker: &mut impl Executor,
        Finding { first, mut named, mut smallest, cut_short, ways: mut shrunk_by }: Finding<
            Failure,
        >,
    ) -> Result<Self> {
        // The hunt has run a time-out twice already, and a broken limit is slow to repeat.
        let is_cheap = matches!(smallest.fault, Fault::WrongAnswer | Fault::Crash);
        let tries = if is_cheap { 3 } else { usize::from(smallest.input != first.fault.input) };
        let seeds = Vec::from_iter((0..tries).map(|_| trial.record().new_seed()));
        let mut repeats = always_fails(trial, worker, &smallest, &seeds)?;
        if !repeats && !is_cheap {
            // Shrinking has found the very edge of a limit, which shows nothing.
            (smallest, named, repeats) = (first.fault.clone(), first, true);
            shrunk_by.clear();
        }

        let Found { origin: source, fault: original } = named;
        let mut confirmed_by = trial.problem.confirm(&smallest, &*source)?;
        // A long input is shown by its origin, so that answer must hold too.
        if !fits_screen(&smallest.input) && original.input != smallest.input {
            confirmed_by = trial.problem.confirm(&original, &*source)?;
        }
        let origin = Origin::from(&*source);
        Ok(Self {
            origin,
            original,
            smallest,
            confirmed_by,
            cut_short,
            repeats,
            shrunk_by,
            seed: None,
            source,
        })
    }

    /// What to say of a failure that does not repeat.
    pub(crate) fn flaky_note(
        &self,
        trial: &Trial<'_>,
        worker: &mut impl Executor,
        is_python: bool,
    ) -> Result<Note> {
        let seed = self.smallest.run.hash_seed;
        let advice = if is_python
            && always_fails(trial, worker, &self.smallest, &[seed; SEED_TRIES])?
        {
            &format!(
                "With PYTHONHASHSEED={seed} it failed {SEED_TRIES} times of {SEED_TRIES}, so look \
                 for code that depends on the order of a set."
            )
        } else {
            FLAKY_ADVICE
        };
        Ok(NoteKind::Flaky.note(format!("It passed this input when it was run again. {advice}")))
    }
}

fn always_fails(
    trial: &Trial<'_>,
    worker: &mut impl Executor,
    Failure { input, expected, .. }: &Failure,
    hash_seeds: &[u32],
) -> Result<bool> {
    hash_seeds.iter().try_fold(true, |all, &seed| {
        Ok(all && trial.attempt(worker, (input, expected), seed)?.is_err())
    })
}
