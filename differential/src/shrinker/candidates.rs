//! The shrinking loop: candidates are offered, and what is legal and still fails is kept.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::edits::Lines;
use super::search::Candidates;
use super::steps::MUTATED_BYTES;
use crate::case::{Case, Origin};
use crate::guard::caught;

/// A candidate whose lines are wrong is never run, so no budget sees it. Editing stops after so much of those.
const MOST_MISSHAPEN_BYTES: usize = 100_000_000;

/// Runs an input, and says whether it fails. An input that can be made again comes with its origin.
pub(crate) type Test<'a> = &'a mut dyn FnMut(&str, Option<&Origin>) -> bool;

/// A way of shrinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// A shorter input from a further seed.
    Seeds,
    /// Fewer and lower choices of the generator's.
    Choices,
    /// Edits of the text, which the validator checks.
    Validator,
}

impl Way {
    /// What reports call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Seeds => "seeds",
            Self::Choices => "choices",
            Self::Validator => "validator",
        }
    }
}

/// What smaller inputs are offered to. Smaller means shorter, and then earlier in byte order.
pub struct Shrinker<'a> {
    pub(super) best: String,
    /// The smallest failing input that can be made again.
    named: Case,
    ways: Vec<Way>,
    /// Some short candidates that were legal, but passed.
    pub(super) misses: Vec<String>,
    /// What a candidate's lines must be like, where the validator cannot see them.
    pub(super) lines: Option<Lines>,
    /// The bytes of the candidates that were not like that.
    misshapen_bytes: usize,
    /// The hashes of the candidates so far.
    tried: HashSet<u64>,
    /// Whether the best is legal, so that every later one must be.
    stays_legal: bool,
    is_legal: &'a dyn Fn(&str) -> bool,
    is_answerable: &'a dyn Fn(&str) -> bool,
    fails: Test<'a>,
    is_over: &'a dyn Fn() -> bool,
}

impl<'a> Shrinker<'a> {
    /// An illegal input may shrink to others that are illegal, as long as they are answerable.
    pub(crate) fn new(
        case: &Case,
        is_legal: &'a dyn Fn(&str) -> bool,
        is_answerable: &'a dyn Fn(&str) -> bool,
        fails: Test<'a>,
        is_over: &'a dyn Fn() -> bool,
    ) -> Self {
        let mut shrinker = Self {
            best: case.input.clone(),
            named: Case::new(case.origin.clone(), case.input.clone()),
            ways: Vec::new(),
            misses: Vec::new(),
            lines: None,
            misshapen_bytes: 0,
            tried: HashSet::new(),
            stays_legal: false,
            is_legal,
            is_answerable,
            fails,
            is_over,
        };
        shrinker.stays_legal = shrinker.is_legal(&case.input);
        shrinker
    }

    /// The smallest failing input so far.
    pub fn best(&self) -> &str {
        &self.best
    }

    /// Whether the budget is spent, so that building more candidates would be wasted.
    pub fn is_over(&self) -> bool {
        (self.is_over)() || self.lines.is_some() && self.misshapen_bytes > MOST_MISSHAPEN_BYTES
    }

    /// Returns whether the candidate is smaller, legal and still fails, and so became the best.
    pub fn offer(&mut self, candidate: String) -> bool {
        let is_misshapen = self.lines.as_ref().is_some_and(|lines| !lines.fit(&candidate));
        if is_misshapen {
            self.misshapen_bytes += candidate.len();
        }
        if is_misshapen || !self.is_new_and_smaller(&candidate) {
            return false;
        }
        let is_legal = self.is_legal(&candidate);
        if !is_legal && (self.stays_legal || !(self.is_answerable)(&candidate)) {
            return false;
        }
        let is_kept = self.keep_if_failing(candidate);
        self.stays_legal |= is_kept && is_legal;
        is_kept
    }

    /// Runs a generated case of any size, and returns whether it fails. If it is also smaller,
    /// shrinking goes on from there.
    pub(crate) fn try_case(&mut self, case: Case) -> bool {
        let fails = !self.is_over() && (self.fails)(&case.input, Some(&case.origin));
        if fails && is_smaller(&case.input, &self.best) {
            self.stays_legal = self.is_legal(&case.input);
            self.best = case.input.clone();
            self.named = case;
        }
        fails
    }

    /// Where the smallest input that can be made again came from.
    pub(crate) fn origin(&self) -> &Origin {
        &self.named.origin
    }

    pub(crate) fn is_legal(&self, input: &str) -> bool {
        caught("the validator", || (self.is_legal)(input)) == Ok(true)
    }

    /// Notes a way of shrinking, for the report.
    pub(crate) fn uses(&mut self, way: Way) {
        if !self.ways.contains(&way) {
            self.ways.push(way);
        }
    }

    pub(crate) fn into_ways(self) -> Vec<Way> {
        self.ways
    }

    fn is_new_and_smaller(&mut self, candidate: &str) -> bool {
        !self.is_over()
            && is_smaller(candidate, &self.best)
            && self.tried.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(candidate))
    }

    fn keep_if_failing(&mut self, candidate: String) -> bool {
        let fails = (self.fails)(&candidate, None);
        if fails {
            self.best = candidate;
        } else if candidate.len() <= MUTATED_BYTES {
            self.misses.push(candidate);
        }
        fails
    }
}

impl Candidates<String> for Shrinker<'_> {
    fn offer(&mut self, candidate: String) -> bool {
        Shrinker::offer(self, candidate)
    }

    fn offer_legal(&mut self, candidate: String) -> bool {
        self.is_new_and_smaller(&candidate) && self.keep_if_failing(candidate)
    }

    fn is_over(&self) -> bool {
        Shrinker::is_over(self)
    }

    fn size(input: &String) -> usize {
        input.len()
    }
}

pub(crate) fn is_smaller(input: &str, other: &str) -> bool {
    (input.len(), input) < (other.len(), other)
}
