//! The core's shrinker, on a typed failure. Smaller means fewer choices, and then lower ones.

use std::fmt::Debug;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::definition::Definition;
use super::picker::{LongLists, Plan, scrambled};
use super::report::Fault;
use super::run::Found;
use super::source::{Seed, Source};
use crate::guard::caught;
use crate::recording::Choice;
use crate::shrinker::{Candidates, Recording, shrink_choices};

/// It ends sooner than this, unless the functions are slow or the input is huge.
const MOST_TIME: Duration = Duration::from_secs(20);
/// To get out of a local minimum, it starts again from a few of so many tiny inputs that fail too.
const TINY_INPUTS: u64 = 1500;
const RESTARTS: usize = 6;

/// The smallest failure that was found.
pub(super) struct Shrunk {
    pub(super) choices: Vec<Choice>,
    pub(super) fault: Box<Fault>,
    /// What the reader should know of the shrinking, in whole lines.
    pub(super) remark: &'static str,
}

/// An input, which is known by its choices.
struct Candidate<Input>(Rc<(Input, Vec<Choice>)>);

struct Best<'a, Input> {
    test: &'a Definition<'a, Input>,
    choices: Vec<Choice>,
    fault: Box<Fault>,
    deadline: Instant,
}

pub(super) fn shrink<Input: Debug>(test: &Definition<'_, Input>, found: Found) -> Shrunk {
    let deadline = Instant::now() + MOST_TIME;
    let Some((mut best, mut is_whole)) = shrink_from(test, &found.seed, deadline) else {
        let remark = if found.fault.details.is_empty() {
            ""
        } else {
            "It passed when it was run again, so it was not shrunk.\n"
        };
        return Shrunk {
            choices: Source::record(&found.seed, &*test.generate).1,
            fault: found.fault,
            remark,
        };
    };
    let tiny = (0..TINY_INPUTS).map(|index| {
        Seed::Plan(Plan {
            seed: scrambled(index),
            size: index as usize % 12,
            fill: None,
            long_lists: LongLists::Everywhere,
        })
    });
    let in_time = tiny.take_while(|_| Instant::now() < deadline);
    let length = best.choices.len();
    let is_short = |seed: &Seed| {
        draw(test, seed).is_some_and(|candidate| candidate.0.1.len() <= 4 * length + 16)
    };
    for (other, other_is_whole) in in_time
        .filter(is_short)
        .filter_map(|seed| shrink_from(test, &seed, deadline))
        .take(RESTARTS)
    {
        if is_simpler(&other.choices, &best.choices) {
            (best, is_whole) = (other, other_is_whole);
        }
    }
    let remark =
        if is_whole { "" } else { "Shrinking was cut short, so a smaller input may fail too.\n" };
    Shrunk { choices: best.choices, fault: best.fault, remark }
}

/// `None` unless the seed's input fails. Otherwise it also says whether shrinking ran to its end.
fn shrink_from<'a, Input: Debug>(
    test: &'a Definition<'a, Input>,
    seed: &Seed,
    deadline: Instant,
) -> Option<(Best<'a, Input>, bool)> {
    let input = draw(test, seed)?;
    let choices = input.0.1.clone();
    let mut best =
        Best { test, fault: test.test(&input.0.0).err()?, choices: choices.clone(), deadline };
    let replay = Box::new(|choices: &[Choice]| {
        let candidate = draw(test, &Seed::Choices(choices.into()))?;
        let choices = candidate.0.1.clone();
        Some((candidate, choices))
    });
    let is_whole =
        shrink_choices(Recording { input, choices, replay, is_trusted: true }, &mut best);
    Some((best, is_whole))
}

/// `None` if the generator panics.
fn draw<Input>(test: &Definition<'_, Input>, seed: &Seed) -> Option<Candidate<Input>> {
    let drawn = caught(&test.label.name, || Source::record(seed, &*test.generate));
    Some(Candidate(Rc::new(drawn.ok()?)))
}

fn is_simpler(choices: &[Choice], other: &[Choice]) -> bool {
    choices
        .len()
        .cmp(&other.len())
        .then_with(|| choices.iter().map(Choice::key).cmp(other.iter().map(Choice::key)))
        .is_lt()
}

impl<Input: Debug> Candidates<Candidate<Input>> for Best<'_, Input> {
    /// A few seconds of drawing.
    const MOST_WORK: usize = 600_000_000;

    fn offer(&mut self, candidate: Candidate<Input>) -> bool {
        let (input, choices) = &*candidate.0;
        let fault =
            is_simpler(choices, &self.choices).then(|| self.test.test(input).err()).flatten();
        let Some(fault) = fault else { return false };
        (self.choices, self.fault) = (choices.clone(), fault);
        true
    }

    fn offer_legal(&mut self, candidate: Candidate<Input>) -> bool {
        self.offer(candidate)
    }

    fn is_over(&self) -> bool {
        Instant::now() >= self.deadline
    }

    fn size(candidate: &Candidate<Input>) -> usize {
        candidate.0.1.len()
    }
}

impl<Input> Clone for Candidate<Input> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<Input> PartialEq for Candidate<Input> {
    fn eq(&self, other: &Self) -> bool {
        self.0.1 == other.0.1
    }
}
