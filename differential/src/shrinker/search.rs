//! What every pass over choices works on: the best so far, and a way to try an edit of it.

use crate::recording::Choice;

/// Every value below this is tried, since a larger one may wrap around to the same choice.
pub(super) const TINY: u64 = 12;

/// An input, and the choices that made it.
pub type Drawn<Input> = (Input, Vec<Choice>);

/// What takes the inputs that shrinking makes.
pub(crate) trait Candidates<Input> {
    /// The size of all the inputs that may be made, most of which are never run.
    const MOST_WORK: usize = 100_000_000;

    /// Returns whether the candidate is smaller, legal and still fails, and so became the best.
    fn offer(&mut self, candidate: Input) -> bool;

    /// The same for one that is known to be legal.
    fn offer_legal(&mut self, candidate: Input) -> bool;

    /// Whether the budget is spent.
    fn is_over(&self) -> bool;

    /// The work of making an input, in bytes.
    fn size(input: &Input) -> usize;
}

pub(super) struct Search<'a, Input, C> {
    pub(super) replay: &'a dyn Fn(&[Choice]) -> Option<Drawn<Input>>,
    /// Whether what it makes needs no validator.
    pub(super) is_trusted: bool,
    pub(super) shrinker: &'a mut C,
    pub(super) choices: Vec<Choice>,
    pub(super) input: Input,
    pub(super) work: usize,
}

impl<Input: Clone + PartialEq, C: Candidates<Input>> Search<'_, Input, C> {
    pub(super) fn is_over(&self) -> bool {
        self.shrinker.is_over() || self.work > C::MOST_WORK
    }

    pub(super) fn edited(&mut self, edit: impl FnOnce(&mut Vec<Choice>)) -> Option<Drawn<Input>> {
        if self.is_over() {
            return None;
        }
        let mut choices = self.choices.clone();
        edit(&mut choices);
        self.work += C::size(&self.input) + choices.len();
        if choices == self.choices { None } else { (self.replay)(&choices) }
    }

    /// Keeps an edit if its input is smaller and fails, or is the same from simpler choices.
    pub(super) fn attempt(&mut self, edit: impl FnOnce(&mut Vec<Choice>)) -> bool {
        let Some((input, choices)) = self.edited(edit) else { return false };
        let is_kept = if input == self.input {
            (choices.len(), &choices) < (self.choices.len(), &self.choices)
        } else if self.is_trusted {
            self.shrinker.offer_legal(input.clone())
        } else {
            self.shrinker.offer(input.clone())
        };
        if is_kept {
            self.input = input;
            self.choices = choices;
        }
        is_kept
    }

    pub(super) fn value(&self, at: usize) -> u64 {
        self.choices.get(at).map_or(0, |choice| choice.value)
    }
}
