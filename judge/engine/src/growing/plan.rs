//! What a validator is told when it runs backwards. `build/hooks/produce.h` is the other side.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use strum::Display;

/// A rule for each place at which a validator reads, by its number.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) seed: u64,
    pub(super) rules: BTreeMap<usize, Rule>,
}

/// How the values at one place are made up, within the bounds that the validator reads them with.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rule {
    /// For a text, this chooses the length.
    pub(super) fill: Fill,
    pub(super) letter_fill: Fill,
    pub(super) is_size: bool,
    /// These narrow the validator's bounds.
    pub(super) floor: i64,
    pub(super) cap: i64,
    /// The remainder that a value must leave when it is halved.
    pub(super) parity: Option<i64>,
    /// The place before it on its line, if the two are a pair such as an edge or a point.
    pub(super) partner: Option<usize>,
    pub(super) sentinel: Option<Sentinel>,
    pub(super) ties: Vec<Tie>,
    pub(super) letters: Vec<u8>,
    pub(super) words: Vec<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Fill {
    Random,
    Least,
    Greatest,
    /// Each value is one of those two.
    Ends,
    Rising,
    Falling,
    Distinct,
    /// Each line is a list of its own, as in a table of permutations.
    DistinctInLine,
    /// These three make the first of a pair and its partner the edges of a connected graph.
    Tree,
    Path,
    Star,
    /// One of the texts that the samples had.
    Words,
}

/// The value that ends a list, and how many others come before it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sentinel {
    pub(super) rounds: i64,
    pub(super) value: i64,
}

/// How a value must compare with the last one of another place, or of its own.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tie {
    pub(super) other: usize,
    pub(super) relation: Relation,
}

#[derive(Clone, Copy, PartialEq, Eq, Display, Serialize, Deserialize)]
pub(super) enum Relation {
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = "<=")]
    AtMost,
    #[strum(to_string = "==")]
    Equal,
    #[strum(to_string = ">=")]
    AtLeast,
    #[strum(to_string = ">")]
    Greater,
    #[strum(to_string = "!=")]
    Different,
}

impl Relation {
    /// The strongest that holds, given how often a value was less, equal and greater.
    pub(super) fn of(counts: [i64; 3]) -> Option<Self> {
        match counts.map(|count| count > 0) {
            [true, false, false] => Some(Self::Less),
            [true, true, false] => Some(Self::AtMost),
            [false, true, false] => Some(Self::Equal),
            [false, true, true] => Some(Self::AtLeast),
            [false, false, true] => Some(Self::Greater),
            [true, false, true] => Some(Self::Different),
            _ => None,
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            fill: Fill::Random,
            letter_fill: Fill::Random,
            is_size: false,
            floor: i64::MIN,
            cap: i64::MAX,
            parity: None,
            partner: None,
            sentinel: None,
            ties: Vec::new(),
            letters: Vec::new(),
            words: Vec::new(),
        }
    }
}

impl Plan {
    /// The same, with the rule of one place changed.
    pub(super) fn with(&self, place: usize, change: impl FnOnce(&mut Rule)) -> Self {
        let mut plan = self.clone();
        change(plan.rules.entry(place).or_default());
        plan
    }

    /// The same, with a new cap for each size.
    pub(super) fn with_sizes(&self, cap: impl Fn(i64) -> i64) -> Self {
        let mut plan = self.clone();
        for rule in plan.rules.values_mut().filter(|rule| rule.is_size) {
            rule.cap = cap(rule.cap);
        }
        plan
    }

    /// Whether a place is the first of a pair.
    pub(super) fn second_of(&self, place: usize) -> Option<&Rule> {
        self.rules.values().find(|rule| rule.partner == Some(place))
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.seed)?;
        for (place, rule) in &self.rules {
            write!(f, " {place} {} {}", rule.fill as u8, rule.letter_fill as u8)?;
            write!(f, " {} {} {}", u8::from(rule.is_size), rule.floor, rule.cap)?;
            write!(f, " {}", rule.parity.unwrap_or(-1))?;
            write!(f, " {}", rule.partner.map_or(-1, |place| place as i64))?;
            let sentinel = rule.sentinel.unwrap_or(Sentinel { rounds: -1, value: 0 });
            write!(f, " {} {} {}", sentinel.rounds, sentinel.value, rule.ties.len())?;
            for tie in &rule.ties {
                write!(f, " {} {}", tie.other, tie.relation)?;
            }
            write_text(f, &rule.letters)?;
            write!(f, " {}", rule.words.len())?;
            for word in &rule.words {
                write_text(f, word)?;
            }
        }
        Ok(())
    }
}

fn write_text(f: &mut fmt::Formatter<'_>, text: &[u8]) -> fmt::Result {
    write!(f, " {}", text.len())?;
    text.iter().try_for_each(|byte| write!(f, " {byte}"))
}
