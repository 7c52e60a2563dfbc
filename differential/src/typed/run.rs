//! The core's search, on the stages of a typed test.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::definition::{Definition, Sides};
use super::report::{Covered, Fault};
use super::source::{Extent, Seed, Source};
use super::sweep::{self, Batch};
use crate::guard::{caught, watch_for_hangs};
use crate::observer::Observer;
use crate::parallel::cores;
use crate::search::search;
use crate::stage::{Stage, StageKind};
use crate::subject::{Subject, Verdict};

/// The random inputs end so long after the start of the run, and any others after so long.
const USUAL_TIME: Duration = Duration::from_secs(1);
const SWEEP_TIME: Duration = Duration::from_secs(20);
/// The random inputs get this long, however slow the sweep was.
const LEAST_RANDOM_TIME: Duration = Duration::from_millis(300);
/// A batch ends once its inputs have made so many draws, so all take about as long.
const BATCH_DRAWS: u64 = 4096;
/// Reading the clock costs as much as a trivial input does.
const CLOCK_EVERY: u64 = 16;

/// An input that failed.
pub(super) struct Found {
    pub(super) seed: Seed,
    pub(super) fault: Box<Fault>,
}

struct Tester<'a, Input> {
    test: &'a Definition<'a, Input>,
    covered: Covered,
    depth: u8,
    /// The first input that the reference could not afford.
    unaffordable: Option<Seed>,
    deadline: Deadline,
}

#[derive(Clone, Copy)]
struct Deadline(Instant);

/// Tries the saved inputs, and then the sweep of a seed. It panics if the generator does.
pub(super) fn run<Input: Debug>(
    test: &Definition<'_, Input>,
    saved: Vec<Seed>,
    seed: u64,
) -> Result<Covered, Found> {
    let start = Instant::now();
    let deadline = Deadline(start + SWEEP_TIME);
    let tester =
        || Tester { test, covered: Covered::default(), depth: 0, unaffordable: None, deadline };
    let mut testers: Vec<_> = (0..cores()).map(|_| tester()).collect();

    let saved = Stage::of(StageKind::Stored, Vec::from_iter(saved.into_iter().map(Batch::one)));
    let mut left_out = run_stages(&[saved, sweep::tiny(seed)], &mut testers, deadline)?;
    let longest_allowed = total(&testers).longest_allowed;
    let depth = testers.iter().map(|tester| tester.depth).max().unwrap_or(0);
    let [sweep, random] =
        sweep::larger(seed, Extent { longest_allowed, depth, ..Extent::default() });
    left_out += run_stages(&[sweep], &mut testers, deadline)?;
    run_stages(
        &[random],
        &mut testers,
        Deadline((start + USUAL_TIME).max(Instant::now() + LEAST_RANDOM_TIME)),
    )?;

    let covered = Covered { left_out, ..total(&testers) };
    match testers.into_iter().find_map(|tester| tester.unaffordable) {
        Some(seed) if covered.agreed == 0 => {
            let summary =
                "nothing was compared, because `affordable` refused every input, such as this one"
                    .into();
            Err(Found { seed, fault: Box::new(Fault { summary, details: String::new() }) })
        }
        _ => Ok(covered),
    }
}

/// Returns how many batches there was no time for.
fn run_stages<Input: Debug>(
    stages: &[Stage<'_, Batch>],
    testers: &mut [Tester<'_, Input>],
    deadline: Deadline,
) -> Result<u64, Found> {
    testers.iter_mut().for_each(|tester| tester.deadline = deadline);
    let (tally, failed) =
        search(stages, testers, &deadline).unwrap_or_else(|error| panic!("{error}"));
    failed.map_or(Ok(tally.left_out), |failed| Err(failed.fault))
}

fn total<Input>(testers: &[Tester<'_, Input>]) -> Covered {
    let mut total = Covered::default();
    for Tester { covered, .. } in testers {
        total.agreed += covered.agreed;
        total.unaffordable += covered.unaffordable;
        total.longest = total.longest.max(covered.longest);
        total.longest_compared = total.longest_compared.max(covered.longest_compared);
        total.longest_allowed = total.longest_allowed.max(covered.longest_allowed);
    }
    total
}

impl<Input: Debug> Tester<'_, Input> {
    fn test_batch(&mut self, batch: &Batch) -> Verdict<Found> {
        let mut seed = batch.first.clone();
        let mut draws = 0;
        for count in 1..=batch.inputs {
            let mut source = Source::new(&seed);
            let input = (self.test.generate)(&mut source);
            match self.test.test(&input) {
                Ok(sides) => self.count(sides, source.extent, &seed),
                Err(fault) => return Verdict::Wrong(Found { seed, fault }),
            }
            draws += source.extent.draws;
            if draws >= BATCH_DRAWS || count % CLOCK_EVERY == 0 && Instant::now() >= self.deadline.0
            {
                break;
            }
            Batch::advance(&mut seed);
        }
        Verdict::Right
    }

    #[inline]
    fn count(&mut self, sides: Sides, extent: Extent, seed: &Seed) {
        let covered = &mut self.covered;
        covered.longest = covered.longest.max(extent.longest);
        covered.longest_allowed = covered.longest_allowed.max(extent.longest_allowed);
        self.depth = self.depth.max(extent.depth);
        if sides == Sides::Both {
            covered.agreed += 1;
            covered.longest_compared = covered.longest_compared.max(extent.longest);
        } else {
            covered.unaffordable += 1;
            self.unaffordable.get_or_insert_with(|| seed.clone());
        }
    }
}

impl<Input: Debug> Subject for Tester<'_, Input> {
    type Case = Batch;
    type Fault = Found;

    fn test(&mut self, batch: &Batch) -> Result<Verdict<Found>> {
        watch_for_hangs();
        let name = &self.test.label.name;
        caught(name, || self.test_batch(batch))
            .map_err(|message| anyhow!("{name}: the generator or `affordable` panicked: {message}"))
    }
}

impl Observer for Deadline {
    fn is_over(&self, kind: StageKind) -> bool {
        !kind.is_stored() && Instant::now() >= self.0
    }
}
