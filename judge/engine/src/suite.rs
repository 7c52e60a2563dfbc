//! The cases of one command, each with the answer that a program is held to.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use gridjudge_differential::{Order, Stage, StageKind, first_found};
use gridjudge_formats::Visibility;
use gridjudge_runner::{TemporaryFolder, interrupt};

use crate::case::{Case, Expected};
use crate::cases;
use crate::data::Data;
use crate::groups::Groups;
use crate::options::{Options, Progress, Selection};
use crate::problem::Judged;

/// Once the cases that are held take this much memory, the long ones go to temporary files.
const IN_MEMORY_BYTES: usize = 16 << 20;
const LONG_BYTES: usize = 16 << 10;
/// Where making cases is bounded, no more random ones are made once this many bytes are held.
const MOST_HELD_BYTES: usize = 1 << 30;

/// Before inputs are grown, a program gets the stored cases of up to this length, and so many random ones.
const EARLY_BYTES: usize = 64 << 10;
const EARLY_CASES: u64 = 50;

/// What a report counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Official tests, which are known by their files.
    Tests,
    /// Cases, small and full-size, of which most come from a seed.
    Cases,
}

impl Unit {
    pub(crate) fn of(stored: &[Case]) -> Self {
        if stored.first().is_some_and(Case::is_official) { Self::Tests } else { Self::Cases }
    }
}

pub(crate) struct Suite<'a> {
    pub(crate) stages: Vec<Stage<'a, Case>>,
    /// The cases of the stages that were stored. A test that several groups share is here once.
    pub(crate) stored: Vec<Case>,
    pub(crate) groups: Groups,
    store: Store,
}

/// Where the inputs and answers of held cases are.
struct Store {
    bytes: AtomicUsize,
    folder: TemporaryFolder,
}

impl<'a> Suite<'a> {
    /// Prepares the problem. A bad test is an error now, even if a program would fail before it.
    pub(crate) fn new(problem: &'a dyn Judged, options: &Options) -> Result<Self> {
        problem.prepare(options.seed)?;
        problem.grow()?;
        Self::of_prepared(problem, options)
    }

    /// The first few of those cases, if they can be had much sooner than the rest. Most wrong programs fail one.
    pub(crate) fn early(problem: &'a dyn Judged, options: &Options) -> Result<Option<Self>> {
        let Selection { only, measures_all } = &options.selection;
        let is_short = |case: &Case| case.input.size() <= EARLY_BYTES;
        if !problem.has_to_grow()
            || only.is_some()
            || *measures_all
            || !problem.tests().iter().all(is_short)
        {
            return Ok(None);
        }
        problem.prepare(options.seed)?;
        let mut suite = Self::of_prepared(problem, options)?;
        let stored = suite.stages.iter().take_while(|stage| stage.kind.is_stored()).count();
        suite.stages.truncate(stored + 1);
        suite.stages.retain(|stage| stage.kind.is_stored() || stage.kind == StageKind::Random);
        for stage in &mut suite.stages[stored..] {
            stage.len = stage.len.min(EARLY_CASES);
        }
        Ok(Some(suite))
    }

    fn of_prepared(problem: &'a dyn Judged, options: &Options) -> Result<Self> {
        let usual = Order::usual(problem, options.seed);
        // A run that has a limit on time gets as many cases as there is time for.
        let random_cases =
            options.cases.or(options.seconds.map(|_| u64::MAX)).unwrap_or(usual.random_cases);
        let store = Store { bytes: AtomicUsize::new(0), folder: TemporaryFolder::new()? };
        let (mut all_stored, mut generated) = (Vec::new(), Vec::new());
        for stage in cases::stages(problem, Order { random_cases, ..usual }, &options.tests)? {
            let stage = stage.map(move |case| cases::answered(problem, case));
            if stage.kind.is_stored() {
                all_stored.extend(store.make(&stage, options.jobs, || !interrupt::is_pending())?);
            } else {
                generated.push(stage);
            }
        }
        interrupt::check()?;

        let mut groups = Groups::new(problem, &all_stored);
        if let Some(name) = &options.selection.only {
            groups.keep_only(name, &all_stored)?;
            generated.clear();
        }
        let mut runs = HashSet::new();
        let slots = groups.slots().into_iter().filter(|slot| runs.insert(slot.run));
        let stored = Vec::from_iter(slots.map(|slot| Case {
            slot: Some(slot.clone().into()),
            ..all_stored[slot.place].clone()
        }));
        let (added, own): (Vec<Case>, Vec<Case>) =
            stored.iter().cloned().partition(|case| case.origin.is_test());
        let stages = [Stage::of(StageKind::Stored, own), Stage::of(StageKind::Added, added)];
        let stages = stages.into_iter().filter(|stage| stage.len > 0).chain(generated).collect();
        Ok(Self { stages, stored, groups, store })
    }

    /// Makes every generated case now, for several programs. A bound on time cuts the random ones short.
    pub(crate) fn held(
        mut self,
        jobs: usize,
        time: Option<Duration>,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let start = Instant::now();
        let store = &self.store;
        let is_spent = || {
            time.is_some_and(|time| {
                start.elapsed() > time || store.bytes.load(Relaxed) > MOST_HELD_BYTES
            })
        };
        for stage in self.stages.iter_mut().filter(|stage| !stage.kind.is_stored()) {
            let kind = stage.kind;
            let goes_on = || {
                progress("making cases");
                !(kind.is_random() && is_spent() || interrupt::is_pending())
            };
            *stage = Stage::of(
                kind,
                if goes_on() { store.make(stage, jobs, goes_on)? } else { Vec::new() },
            );
        }
        interrupt::check()?;
        Ok(self)
    }

    pub(crate) fn unit(&self) -> Unit {
        Unit::of(&self.stored)
    }

    pub(crate) fn visibility(&self) -> Visibility {
        self.stored.iter().map(|case| case.visibility).max().unwrap_or_default()
    }

    /// Each job holds an answer and an output, so there are fewer where those are very long.
    pub(crate) fn most_jobs(&self) -> usize {
        let answers = self.stored.iter().filter_map(|case| case.expected.answer());
        let longest = answers.map(Data::size).max().unwrap_or(0);
        ((16 << 20) / longest.max(1)).max(1)
    }
}

impl Store {
    /// Makes a stage's cases on so many threads, for as long as `goes_on` says.
    fn make(
        &self,
        stage: &Stage<'_, Case>,
        jobs: usize,
        goes_on: impl Fn() -> bool + Sync,
    ) -> Result<Vec<Case>> {
        let made = Mutex::new(BTreeMap::new());
        let ending = first_found(
            0..stage.len,
            &mut vec![(); jobs],
            || false,
            |(), place| {
                match stage.case(place).and_then(|case| self.kept(case)) {
                    Ok(case) => made.lock().expect("no job panics").insert(place, case),
                    Err(error) => return Some(Err(error)),
                };
                (!goes_on()).then_some(Ok(place))
            },
        );
        let last = ending.transpose()?.unwrap_or(u64::MAX);
        let made = made.into_inner().expect("no job panics").into_iter();
        Ok(made.filter(|(place, _)| *place <= last).map(|(_, case)| case).collect())
    }

    fn kept(&self, mut case: Case) -> Result<Case> {
        let answer = match &mut case.expected {
            Expected::Claimed(answer) | Expected::Reference(answer) => Some(answer),
            _ => None,
        };
        for data in answer.into_iter().chain([&mut case.input]) {
            let Data::Memory(bytes) = data else { continue };
            let before = self.bytes.fetch_add(bytes.len(), Relaxed);
            if before + bytes.len() > IN_MEMORY_BYTES && bytes.len() > LONG_BYTES {
                let path: Arc<std::path::Path> = self.folder.path().join(before.to_string()).into();
                fs_err::write(&*path, &**bytes)?;
                *data = Data::File(path, bytes.len());
            }
        }
        Ok(case)
    }
}
