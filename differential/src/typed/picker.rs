//! Random choices, with weight on the values and the lists on which programs go wrong.
//!
//! A number is picked as its *position* among the `0..=span` that its range has.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// An item that makes more draws than this gets random ones. A loop that waits for another value must end.
const FILLED_DRAWS: u32 = 16;
/// After so many draws outside any list, the others are taken for a loop, and are filled as a list is.
const LOOSE_DRAWS: u64 = 16;
const LONGEST_LOOP: u64 = 500_000;
/// Lists that are nested more deeply than this are as short as they can be.
const DEEPEST: u8 = 16;
/// The items of a longer list do not use up a fuzzer's bytes.
const LONGEST_FUZZED: usize = 256;

/// What the numbers in one list have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fill {
    /// Each is of any kind: tiny, extreme, near a power of two or near the one before.
    Mixed,
    Uniform,
    Greatest,
    Least,
    Equal,
    FewDistinct,
    Sorted,
    Reversed,
    NearZero,
    /// Uniform, but not below zero, so that a sum grows.
    Positive,
    /// All equal, but for a few.
    Outliers,
    /// The first number of each item has one of the fills above, the second another, and so on.
    EachItsOwn,
}

impl Fill {
    pub(super) const ALL: [Self; 12] = [
        Self::Mixed,
        Self::Uniform,
        Self::Greatest,
        Self::Least,
        Self::Equal,
        Self::FewDistinct,
        Self::Sorted,
        Self::Reversed,
        Self::NearZero,
        Self::Positive,
        Self::Outliers,
        Self::EachItsOwn,
    ];

    /// The first two find the most, so they get half of all lists.
    fn of(word: u64) -> Self {
        let place = word as usize % (2 * Self::ALL.len() - 4);
        *Self::ALL.get(place).unwrap_or(&Self::ALL[place % 2])
    }
}

/// What one random input should be like.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) seed: u64,
    /// The length of its first list, as far as that list's range allows. Others may be shorter.
    pub(super) size: usize,
    /// The fill of that list, unless it is left to chance.
    pub(super) fill: Option<Fill>,
    pub(super) long_lists: LongLists,
}

/// Which of nested lists get the plan's size. The others are short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LongLists {
    /// Those inside so many others.
    AtDepth(u8),
    /// All of them, as far as there is room.
    Everywhere,
}

/// The list whose items are being drawn.
#[derive(Clone, Copy)]
pub(super) struct List {
    fill: Fill,
    seed: u64,
    length: u64,
    index: u64,
    /// How many numbers the current item has drawn.
    slot: u32,
    /// Whether the fuzzer's bytes decide its items.
    reads_feed: bool,
}

pub(super) struct Picker {
    random: SplitMix64,
    /// What is left of a fuzzer's bytes, in reverse. They are used before any random ones.
    feed: Vec<u8>,
    plan: Plan,
    list: Option<List>,
    has_long_list: bool,
    /// How many more items the nested lists may have.
    room: usize,
    /// The last number, as its distance from zero.
    previous: u64,
    loose_draws: u64,
    /// The greatest of the first few numbers. A loop is no longer than that.
    loop_length: u64,
}

impl Picker {
    #[inline]
    pub(super) fn new(plan: Plan) -> Self {
        Self {
            random: SplitMix64::seed_from_u64(plan.seed),
            feed: Vec::new(),
            plan,
            list: None,
            has_long_list: false,
            room: (plan.size.min(1 << 24) * 4).max(plan.size.min(256).pow(2)) + 200,
            previous: 0,
            loose_draws: 0,
            loop_length: 0,
        }
    }

    /// The first bytes are the plan. Each doubling of the size is two thirds as likely as the one before,
    /// since a long input is slow, and one in 128 has the greatest.
    pub(super) fn fuzzed(bytes: &[u8]) -> Self {
        let [kind, low, high, nesting] =
            std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
        let limits =
            std::iter::successors(Some(128_u8), |limit| (*limit > 4).then_some(limit / 3 * 2));
        let doublings = limits.take_while(|&limit| 255 - kind < limit).count() as u32;
        let raw = usize::from(u16::from_le_bytes([low, high]));
        let size = match kind {
            252 | 254 => usize::MAX,
            253 | 255 => raw * 4,
            _ => raw % (33 << doublings),
        };
        let long_lists = LongLists::of(nesting.into());
        let seed = hash(bytes);
        let feed = bytes.iter().skip(4).rev().copied().collect();
        Self {
            feed,
            room: size.min(1 << 18) * 4 + 200,
            ..Self::new(Plan { seed, size, fill: None, long_lists })
        }
    }

    /// Random bits. A fuzzer gives only as many bytes as `span` needs, so one mutation changes one choice.
    #[inline]
    pub(super) fn word(&mut self, span: u64) -> u64 {
        if self.feed.is_empty() || self.list.is_some_and(|list| !list.reads_feed) {
            return self.random.next_u64();
        }
        let bytes = span.checked_ilog2().map_or(0, |log| log / 8 + 1);
        (0..bytes).map(|at| u64::from(self.feed.pop().unwrap_or(0)) << (8 * at)).sum()
    }

    pub(super) fn bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        let (fed, rest) = bytes.split_at_mut(count.min(self.feed.len()));
        fed.fill_with(|| self.feed.pop().unwrap_or(0));
        self.random.fill_bytes(rest);
        bytes
    }

    /// The length of a list inside `depth` others.
    pub(super) fn length(&mut self, least: usize, most: usize, depth: u8) -> usize {
        let size = self.plan.size;
        let is_long = self.plan.long_lists.include(depth);
        let (kind, raw) = (self.word(255), self.word(u32::MAX.into()));
        let mut wanted = match kind % 4 {
            _ if !is_long => least + raw as usize % (size.min(4) + 1),
            _ if !self.has_long_list => size,
            0 | 1 => size,
            2 => raw as usize % (size.min(most) + 1),
            _ => log_uniform(kind / 4, raw, size.min(most) as u64) as usize,
        };
        // Most plans may be longer than this list can be, and it should still have every length.
        if wanted > most && self.plan.fill.is_none() && kind & 4 != 0 {
            wanted = least + raw as usize % (most - least + 1);
        }
        if depth > 0 {
            wanted = if depth < DEEPEST { wanted.min(self.room) } else { 0 };
            self.room -= wanted.min(most);
        }
        wanted.clamp(least, most)
    }

    /// Returns what [`Self::leave_list`] needs.
    pub(super) fn enter_list(&mut self, length: usize, depth: u8) -> Option<List> {
        let is_long = self.plan.long_lists.include(depth);
        let planned =
            self.plan.fill.filter(|_| is_long && (!self.has_long_list || self.plan.seed & 1 == 0));
        self.has_long_list |= is_long;
        let fill = planned.unwrap_or_else(|| Fill::of(self.word(255)));
        let seed = scrambled(self.word(u16::MAX.into()));
        let reads_feed = length <= LONGEST_FUZZED && self.list.is_none_or(|outer| outer.reads_feed);
        self.list.replace(List { fill, seed, length: length as u64, index: 0, slot: 0, reads_feed })
    }

    #[inline]
    pub(super) fn start_item(&mut self, index: usize) {
        if let Some(list) = &mut self.list {
            (list.index, list.slot) = (index as u64, 0);
        }
    }

    pub(super) fn leave_list(&mut self, outer: Option<List>) {
        self.list = outer;
    }

    /// A position in `0..=span`, where `zero` is that of the simplest number.
    #[inline]
    pub(super) fn position(&mut self, span: u64, zero: u64) -> u64 {
        let position = match &mut self.list {
            Some(list) if list.slot < FILLED_DRAWS => {
                list.slot += 1;
                let list = *list;
                self.filled(list, span, zero)
            }
            Some(_) => self.mixed(span, zero),
            None => self.loose(span, zero),
        };
        self.previous = position.wrapping_sub(zero);
        position
    }

    #[inline]
    fn loose(&mut self, span: u64, zero: u64) -> u64 {
        self.loose_draws += 1;
        let index = self.loose_draws.saturating_sub(LOOSE_DRAWS);
        if index == 0 || index > self.loop_length {
            let position = self.mixed(span, zero);
            self.loop_length = if index == 0 {
                self.loop_length.max(position.abs_diff(zero).min(LONGEST_LOOP))
            } else {
                0
            };
            return position;
        }
        if !self.feed.is_empty() {
            return self.mixed(span, zero);
        }
        let seed = scrambled(self.plan.seed);
        let fill = self.plan.fill.unwrap_or(Fill::of(seed >> 8));
        self.filled(
            List { fill, seed, length: self.loop_length + 1, index, slot: 1, reads_feed: true },
            span,
            zero,
        )
    }

    fn filled(&mut self, list: List, span: u64, zero: u64) -> u64 {
        // What is fixed for this slot, in every item.
        let fixed = |which: u64| scrambled(list.seed ^ u64::from(list.slot) << 32 ^ which);
        let value = |which: u64| {
            let raw = fixed(which);
            if span < 16 {
                within(raw, span)
            } else {
                weighted(raw >> 56, scrambled(raw), span, zero, 0)
            }
        };
        let fill =
            if list.fill == Fill::EachItsOwn { Fill::of(fixed(u64::MAX)) } else { list.fill };
        match fill {
            Fill::Mixed | Fill::EachItsOwn => self.mixed(span, zero),
            Fill::Uniform => within(self.word(span), span),
            Fill::Greatest => span,
            Fill::Least => 0,
            Fill::Equal => value(0),
            Fill::FewDistinct => value(self.word(255) % (2 + list.seed % 4)),
            Fill::Sorted => self.rising(list, list.index, span, zero),
            Fill::Reversed => self.rising(list, list.length - 1 - list.index, span, zero),
            Fill::NearZero => near(zero, self.word(u16::MAX.into()), list.length, span),
            Fill::Positive => zero + within(self.word(span), span - zero),
            Fill::Outliers if self.word(u32::MAX.into()) % list.length < 2 => {
                self.mixed(span, zero)
            }
            Fill::Outliers => value(0),
        }
    }

    /// Half of these lists count up from zero, and the others are spread over the whole range.
    fn rising(&mut self, list: List, index: u64, span: u64, zero: u64) -> u64 {
        if list.seed & 1 == 0 && list.length <= span - zero {
            return zero + index;
        }
        let share = (u128::from(index) << 8) + u128::from(self.word(255) & 255);
        (share * (u128::from(span) + 1) / (u128::from(list.length) << 8)) as u64
    }

    #[inline]
    fn mixed(&mut self, span: u64, zero: u64) -> u64 {
        // Among a few choices, such as kinds of call, none is special.
        if span < 16 {
            return within(self.word(span), span);
        }
        weighted(self.word(255), self.word(span), span, zero, self.previous)
    }
}

impl LongLists {
    fn include(self, depth: u8) -> bool {
        self == Self::Everywhere || self == Self::AtDepth(depth)
    }

    fn of(word: u64) -> Self {
        match word % 8 {
            0..=3 => Self::AtDepth(0),
            4 => Self::AtDepth(1),
            5 => Self::AtDepth(2),
            _ => Self::Everywhere,
        }
    }
}

/// Bits that look random, and are the same for the same word.
pub(super) fn scrambled(word: u64) -> u64 {
    SplitMix64::seed_from_u64(word).next_u64()
}

/// Unlike the standard library's, it is the same in every release. Saved failures depend on that.
pub(super) fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    bytes.as_ref().iter().fold(0, |hash, &byte| scrambled(hash ^ u64::from(byte)))
}

/// `kind` says what sort of number it is, and `raw` which one of those.
#[inline]
fn weighted(kind: u64, raw: u64, span: u64, zero: u64, previous: u64) -> u64 {
    let from_zero = |distance: u64| {
        let is_below = zero == span || zero > 0 && kind & 16 != 0;
        if is_below {
            zero.saturating_sub(distance)
        } else {
            zero.saturating_add(distance).min(span)
        }
    };
    let reach = zero.max(span - zero);
    match kind % 16 {
        0 => near(zero, raw, 2, span),
        1 | 2 => near(zero, raw, 16, span),
        3 => span,
        4 => 0,
        5 if kind & 16 == 0 => span.saturating_sub(raw % 4),
        5 => (raw % 4).min(span),
        6 => from_zero((1 << (raw / 3 % u64::from(reach.ilog2() + 1))) + raw % 3 - 1),
        7..=9 => from_zero(log_uniform(raw.rotate_left(8) ^ kind >> 5, raw, reach)),
        10 => zero.wrapping_add(previous).min(span),
        11 => near(zero.wrapping_add(previous).min(span), raw, 4, span),
        _ => within(raw, span),
    }
}

#[inline]
fn within(raw: u64, span: u64) -> u64 {
    span.checked_add(1).map_or(raw, |count| raw % count)
}

/// A position no further than `distance` from the centre.
#[inline]
fn near(centre: u64, raw: u64, distance: u64, span: u64) -> u64 {
    let low = centre.saturating_sub(distance);
    low + within(raw, centre.saturating_add(distance).min(span) - low)
}

/// A number up to `most`, whose every length in bits is as likely as any other.
#[inline]
pub(super) fn log_uniform(kind: u64, raw: u64, most: u64) -> u64 {
    let low = most.checked_ilog2().map_or(0_u64, |log| 1 << (kind % u64::from(log + 1)));
    low + within(raw, low.saturating_sub(1).min(most - low))
}
