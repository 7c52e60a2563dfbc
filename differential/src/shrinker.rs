//! The shrinking loop: candidates are offered, and what is legal and still fails is kept.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::successors;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use crate::case::{Case, Origin};
use crate::edits::Lines;
use crate::guard::caught;

/// In a long list, each edit is tried at only so many places.
pub(crate) const PLACES: usize = 128;
/// Chance does not find a failure among longer inputs.
pub(crate) const STIRRED_BYTES: usize = 200;

/// Which inputs a problem has. By default every text is one.
pub trait Rules {
    /// Whether it keeps the statement's limits and guarantees.
    fn is_legal(&self, _input: &str) -> bool {
        true
    }

    /// Whether it has an answer even so. An illegal input may shrink to others like that.
    fn is_answerable(&self, _input: &str) -> bool {
        false
    }
}

/// What smaller inputs are offered to. Smaller means shorter, and then earlier in byte order.
pub struct Shrinker<'a> {
    pub(crate) best: String,
    pub(crate) named: (Arc<dyn Origin>, String),
    pub(crate) ways: Vec<&'static str>,
    /// Some short candidates that were legal, but passed.
    pub(crate) misses: Vec<String>,
    /// What a candidate's lines must be like, where the rules cannot see them.
    pub(crate) lines: Option<Lines>,
    rules: &'a dyn Rules,
    deadline: Option<Instant>,
    test: &'a mut dyn FnMut(&str) -> ControlFlow<(), bool>,
    tried: HashSet<u64>,
    is_over: bool,
    /// Whether the best is legal, so that every later one must be.
    stays_legal: bool,
}

impl<'a> Shrinker<'a> {
    pub(crate) fn new(
        rules: &'a dyn Rules,
        case: &Case,
        deadline: Option<Instant>,
        test: &'a mut dyn FnMut(&str) -> ControlFlow<(), bool>,
    ) -> Self {
        let (best, named) = (case.input.clone(), (Arc::clone(&case.origin), case.input.clone()));
        let stays_legal = is_legal(rules, &best);
        let (ways, misses, lines, tried, is_over) = Default::default();
        Self {
            best,
            named,
            ways,
            misses,
            lines,
            rules,
            deadline,
            test,
            tried,
            is_over,
            stays_legal,
        }
    }

    /// The smallest failing input so far.
    pub fn best(&self) -> &str {
        &self.best
    }

    /// Whether the budget is spent, so that building more candidates would be wasted.
    pub fn is_over(&self) -> bool {
        self.is_over || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Names a way of shrinking that is being used, for the report.
    pub fn uses(&mut self, way: &'static str) {
        if !self.ways.contains(&way) {
            self.ways.push(way);
        }
    }

    pub(crate) fn is_legal(&self, input: &str) -> bool {
        is_legal(self.rules, input)
    }

    /// Returns whether the candidate is smaller, legal and still fails, and so became the best.
    pub fn offer(&mut self, candidate: String) -> bool {
        let is_misshapen = self.lines.as_ref().is_some_and(|lines| !lines.fit(&candidate));
        if is_misshapen || !self.is_new_and_smaller(&candidate) {
            return false;
        }
        let is_legal = self.is_legal(&candidate);
        let is_answerable = || caught("the solver", || self.rules.is_answerable(&candidate));
        let is_kept = (is_legal || !self.stays_legal && is_answerable() == Ok(true))
            && self.keep_if_failing(candidate);
        self.stays_legal |= is_kept && is_legal;
        is_kept
    }

    /// As [`offer`](Self::offer), for what the problem's generator made, which needs no validator.
    pub(crate) fn offer_generated(&mut self, candidate: String) -> bool {
        self.is_new_and_smaller(&candidate) && self.keep_if_failing(candidate)
    }

    /// Whether a legal input of any size fails. It is not kept.
    pub fn fails(&mut self, input: &str) -> ControlFlow<(), bool> {
        let verdict = if self.is_over() { Break(()) } else { (self.test)(input) };
        self.is_over = verdict.is_break();
        verdict
    }

    /// Starts again from an input that [fails](Self::fails), and that has an origin of its own.
    pub fn restart(&mut self, origin: impl Origin, input: String) {
        self.stays_legal = is_legal(self.rules, &input);
        self.named = (Arc::new(origin), input.clone());
        self.best = input;
    }

    fn is_new_and_smaller(&mut self, candidate: &str) -> bool {
        !self.is_over()
            && (candidate.len(), candidate) < (self.best.len(), &self.best)
            && self.tried.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(candidate))
    }

    fn keep_if_failing(&mut self, candidate: String) -> bool {
        let fails = self.fails(&candidate) == Continue(true);
        if fails {
            self.best = candidate;
        } else if candidate.len() <= STIRRED_BYTES {
            self.misses.push(candidate);
        }
        fails
    }
}

fn is_legal(rules: &dyn Rules, input: &str) -> bool {
    caught("the validator", || rules.is_legal(input)) == Ok(true)
}

/// Powers of two from the greatest within `limit` down to 1. Steps like these keep parity and
/// periods for as long as they can.
pub fn halvings(limit: usize) -> impl Iterator<Item = usize> {
    successors(limit.checked_ilog2().map(|log| 1 << log), |&step| (step > 1).then_some(step / 2))
}

/// The first places, where counts usually are, and some spread over the rest.
pub(crate) fn places(range: Range<usize>) -> impl Iterator<Item = usize> {
    let rest = range.end.min(range.start + PLACES / 2)..range.end;
    range.take(PLACES / 2).chain(rest.clone().step_by(rest.len() / (PLACES / 2) + 1))
}
