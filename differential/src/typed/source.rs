//! What a generator draws from.

use std::ops::RangeInclusive;
use std::sync::Arc;

use arbitrary::{Arbitrary, Unstructured};

use super::picker::{Picker, Plan};
use crate::recording::{Choice, Spelling};

/// No list is made longer than this, unless its range demands that.
pub(super) const LONGEST_LIST: usize = 1 << 22;
/// A type that takes any number of bytes gets up to so many.
const ARBITRARY_BYTES: usize = 1024;
/// Past the end of its choices, a replay gets zeros. A generator that takes more of those may never end.
const MOST_ZEROS: usize = 4000;

/// The choices that a generator makes. They come from a seed, from a fuzzer, or from a failure that is
/// being shrunk, so a generator must make its input from these alone.
pub struct Source {
    supply: Supply,
    recorded: Option<Vec<Choice>>,
    /// How many lists the next draw is inside.
    depth: u8,
    starts_item: bool,
    pub(super) extent: Extent,
}

/// Where the choices of one input come from.
#[derive(Clone, Debug)]
pub(super) enum Seed {
    Plan(Plan),
    Fuzzer(Arc<[u8]>),
    Choices(Arc<[Choice]>),
}

enum Supply {
    Random(Picker),
    /// With the place of the next.
    Replay(Arc<[Choice]>, usize),
}

/// How large an input is, and could have been.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) draws: u64,
    pub(super) longest: usize,
    /// The greatest length that the range of any list allows.
    pub(super) longest_allowed: usize,
    /// How many lists its innermost is inside.
    pub(super) depth: u8,
}

impl Source {
    #[inline]
    pub(super) fn new(seed: &Seed) -> Self {
        let supply = match seed {
            Seed::Plan(plan) => Supply::Random(Picker::new(*plan)),
            Seed::Fuzzer(bytes) => Supply::Random(Picker::fuzzed(bytes)),
            Seed::Choices(choices) => Supply::Replay(Arc::clone(choices), 0),
        };
        Self { supply, recorded: None, depth: 0, starts_item: false, extent: Extent::default() }
    }

    /// What a generator makes, and the choices that make it again.
    pub(super) fn record<Input>(
        seed: &Seed,
        generate: impl FnOnce(&mut Self) -> Input,
    ) -> (Input, Vec<Choice>) {
        let mut source = Self { recorded: Some(Vec::new()), ..Self::new(seed) };
        (generate(&mut source), source.recorded.unwrap_or_default())
    }

    /// A list with one of these lengths, whose items `item` draws. A run tries lengths from the least to
    /// the greatest, and whole lists that are all greatest, all equal, sorted and so on.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    pub fn vec<T>(
        &mut self,
        lengths: RangeInclusive<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let length = self.length(lengths);
        let depth = self.depth;
        let outer = self.picker().and_then(|picker| picker.enter_list(length, depth));
        self.depth = depth.saturating_add(1);
        let mut items = Vec::with_capacity(length.min(1 << 16));
        for index in 0..length {
            self.starts_item = true;
            if let Some(picker) = self.picker() {
                picker.start_item(index);
            }
            items.push(item(self));
        }
        (self.depth, self.starts_item) = (depth, false);
        if let Some(picker) = self.picker() {
            picker.leave_list(outer);
        }
        items
    }

    /// One of these. The first is the simplest. Repeat one to make it likelier.
    ///
    /// # Panics
    ///
    /// If there is none.
    pub fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        let last = choices.len().checked_sub(1).expect("`one_of` needs something to choose from");
        choices[self.position(last as u64, 0) as usize].clone()
    }

    /// So many uniform bytes, for a generator that reads bytes. A fuzzer's own are passed on as they are.
    pub fn bytes(&mut self, count: usize) -> Vec<u8> {
        let picked = self.picker().map_or_else(|| vec![0; count], |picker| picker.bytes(count));
        if self.recorded.is_none() && self.picker().is_some() {
            self.extent.draws += count as u64;
            return picked;
        }
        picked
            .into_iter()
            .map(|byte| self.choose(255, 0, Spelling::Signed, |_| byte.into()) as u8)
            .collect()
    }

    /// Any value of a type that has [`Arbitrary`], made from a list of bytes.
    ///
    /// # Panics
    ///
    /// If the type can be made neither from those bytes nor from zeros.
    pub fn any<T: for<'a> Arbitrary<'a>>(&mut self) -> T {
        let (least, most) = T::size_hint(0);
        let bytes = self
            .vec(most.unwrap_or(least)..=most.unwrap_or(least + ARBITRARY_BYTES), |source| {
                source.position(255, 0) as u8
            });
        let of = |bytes: &[u8]| T::arbitrary(&mut Unstructured::new(bytes));
        of(&bytes).or_else(|_| of(&vec![0; least])).expect("zeros make a value")
    }

    fn length(&mut self, lengths: RangeInclusive<usize>) -> usize {
        let (least, allowed) = lengths.into_inner();
        assert!(least <= allowed, "no length is in the range {least}..={allowed}");
        let most = allowed.min(LONGEST_LIST).max(least);
        let depth = self.depth;
        let pick = |picker: &mut Picker| (picker.length(least, most, depth) - least) as u64;
        let length = least + self.choose((most - least) as u64, 0, Spelling::Length, pick) as usize;
        let extent = &mut self.extent;
        extent.longest = extent.longest.max(length);
        extent.longest_allowed = extent.longest_allowed.max(allowed);
        extent.depth = extent.depth.max(depth);
        length
    }

    /// A position in `0..=span`, where `zero` is that of the simplest number.
    #[inline]
    pub(super) fn position(&mut self, span: u64, zero: u64) -> u64 {
        self.choose(span, zero, Spelling::Signed, |picker| picker.position(span, zero))
    }

    /// The same, with its own way to pick one at random.
    #[inline]
    pub(super) fn choose(
        &mut self,
        span: u64,
        zero: u64,
        spelling: Spelling,
        pick: impl FnOnce(&mut Picker) -> u64,
    ) -> u64 {
        self.extent.draws += 1;
        let position = match &mut self.supply {
            Supply::Random(picker) => pick(picker),
            Supply::Replay(choices, next) => replayed(choices, next, span, zero),
        };
        if let Some(recorded) = &mut self.recorded {
            recorded.push(Choice {
                value: position.abs_diff(zero),
                is_negative: position < zero,
                spelling,
                most: zero.max(span - zero),
                depth: self.depth,
                starts_item: std::mem::take(&mut self.starts_item),
            });
        }
        position
    }

    #[inline]
    fn picker(&mut self) -> Option<&mut Picker> {
        let Supply::Random(picker) = &mut self.supply else { return None };
        Some(picker)
    }
}

/// The nearest position that there is. A sign is ignored where the range has only the other.
fn replayed(choices: &[Choice], next: &mut usize, span: u64, zero: u64) -> u64 {
    assert!(
        *next < choices.len() + MOST_ZEROS,
        "the generator asks for more choices than there are"
    );
    *next += 1;
    match choices.get(*next - 1) {
        None => zero,
        Some(choice) if zero == span || zero > 0 && choice.is_negative => {
            zero.saturating_sub(choice.value)
        }
        Some(choice) => zero.saturating_add(choice.value).min(span),
    }
}
