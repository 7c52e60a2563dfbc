//! What small legal inputs show about each place at which the validator reads.
//!
//! A validator may leave out a promise of the statement that the generators keep, such as a sorted
//! list. So whatever holds in every sample, too often for chance, is kept in the grown inputs.

use super::plan::{Fill, Plan, Relation, Rule, Sentinel, Tie};
use super::reads::{Kind, Place, Reads};

/// Something that held so many times, with no exception, is not put down to chance.
const EVIDENCE: i64 = 15;
/// A list with no repeated value is meant to have none, if chance would have repeated so many.
const EXPECTED_REPEATS: i64 = 5;
/// The hooks keep this many different texts, so a place that has fewer has shown all of its own.
const KEPT_WORDS: usize = 16;
/// They keep none that is longer than this.
const LONGEST_WORD: i64 = 200;

pub(super) struct Samples {
    pub(super) each: Vec<Reads>,
    /// Each place, with what was read there in all the samples.
    pub(super) places: Vec<Place>,
}

impl Samples {
    /// Whether the validator reads as often at each place in every one of them.
    pub(super) fn have_the_same_reads(&self) -> bool {
        let counts = |reads: &Reads| {
            reads.places.iter().map(|place| (place.number, place.count)).collect::<Vec<_>>()
        };
        self.each.windows(2).all(|pair| counts(&pair[0]) == counts(&pair[1]))
    }

    pub(super) fn new(each: Vec<Reads>) -> Self {
        let mut places: Vec<Place> = Vec::new();
        for place in each.iter().flat_map(|reads| &reads.places) {
            match places.iter_mut().find(|known| known.number == place.number) {
                Some(known) => merge(known, place),
                None => places.push(place.clone()),
            }
        }
        Self { each, places }
    }

    pub(super) fn place(&self, number: usize) -> &Place {
        self.places.iter().find(|place| place.number == number).expect("it was read in a sample")
    }

    /// Whether its upper bound is the same in every sample.
    pub(super) fn has_fixed_bound(&self, place: &Place) -> bool {
        let mut each = self.each.iter().filter_map(|reads| reads.place(place.number));
        each.all(|own| own.high == place.high)
    }

    /// Random values that keep what the samples keep.
    pub(super) fn plan(&self) -> Plan {
        let mut plan = Plan::default();
        for (index, place) in self.places.iter().enumerate() {
            let mut rule = self.rule(place);
            let before = self.places[..index].last();
            if let Some(first) = before.filter(|first| self.are_pair(first, place))
                && plan.rules[&first.number].partner.is_none()
            {
                rule.partner = Some(first.number);
                if self.are_edges(first, place) {
                    plan = plan.with(first.number, as_edges);
                }
            }
            plan.rules.insert(place.number, rule);
        }
        plan
    }

    /// Every tie to an earlier count or to a value on the same line, however slight the evidence.
    pub(super) fn all_ties(&self, place: &Place) -> Vec<Tie> {
        let is_possible = |tie: &Tie| {
            let other = self.place(tie.other);
            let is_bound = match tie.relation {
                Relation::Less | Relation::AtMost | Relation::Different => true,
                _ => other.count == place.count,
            };
            self.is_header_of(other, place) && is_bound || self.is_likely(place, *tie)
        };
        ties(place).filter(is_possible).collect()
    }

    fn rule(&self, place: &Place) -> Rule {
        let mut rule = Rule {
            ties: ties(place).filter(|&tie| self.is_likely(place, tie)).collect(),
            sentinel: self.sentinel(place),
            letters: place.letters.clone(),
            words: place.words.clone(),
            ..Rule::default()
        };
        let is_tied = rule.ties.iter().any(|tie| tie.relation == Relation::Equal);
        if place.kind == Kind::Loop || is_unbounded(place) && !is_tied {
            rule.floor = place.least;
            rule.cap = place.greatest;
        }
        if let Some(Sentinel { value, .. }) = rule.sentinel
            && value == place.low
        {
            rule.floor = value + 1;
        }
        if place.count >= EVIDENCE && place.least < place.greatest && place.kind != Kind::Real {
            rule.parity = [0, 1].into_iter().find(|parity| place.odd == parity * place.count);
        }

        let order = rule.ties.iter().find(|tie| tie.other == place.number);
        let span = i128::from(place.greatest) - i128::from(place.least) + 1;
        let avoids_low = place.least == place.low.saturating_add(1)
            && i128::from(place.count / EVIDENCE) >= span;
        if avoids_low && place.kind == Kind::Integer {
            rule.floor = rule.floor.max(place.least);
        }
        let is_distinct = place.repeats == 0 && i128::from(place.pairs / EXPECTED_REPEATS) >= span;
        let has_few_words = (1..KEPT_WORDS).contains(&place.words.len())
            && place.greatest <= LONGEST_WORD
            && place.count >= EVIDENCE.max(4 * place.words.len() as i64);
        rule.fill = match order.map(|tie| tie.relation) {
            _ if place.kind == Kind::Text && has_few_words && place.greatest > 1 => Fill::Words,
            Some(Relation::Greater | Relation::AtLeast) => Fill::Rising,
            Some(_) => Fill::Falling,
            None if is_distinct && place.kind == Kind::Integer => Fill::Distinct,
            None => Fill::Random,
        };
        rule
    }

    fn is_likely(&self, place: &Place, tie: Tie) -> bool {
        let other = self.place(tie.other);
        let evidence: i64 = place.comparisons[&tie.other].iter().sum();
        if place.kind == Kind::Text {
            let varies = other.least < other.greatest;
            return tie.relation == Relation::Equal && tie.other != place.number && varies;
        }
        if evidence < EVIDENCE || other.kind != place.kind || tie.relation == Relation::Equal {
            return false;
        }
        if tie.other == place.number {
            return tie.relation != Relation::Different;
        }
        let is_on_same_line = other.first_line == place.first_line && other.count == place.count;
        let is_item = place.count > self.each.len() as i64;
        let is_comparable = self.is_header_of(other, place) && other.high == place.high;
        is_comparable && (is_on_same_line && is_item || tie.relation == Relation::AtMost)
    }

    /// Whether one place is read before another, and no more often.
    fn is_header_of(&self, header: &Place, place: &Place) -> bool {
        let position = |one: &Place| self.places.iter().position(|any| any.number == one.number);
        position(header) < position(place)
            && header.count <= place.count
            && !header.repeats_on_line
            && header.kind == Kind::Integer
    }

    fn are_pair(&self, first: &Place, second: &Place) -> bool {
        first.kind == Kind::Integer
            && second.kind == Kind::Integer
            && first.first_line == second.first_line
            && first.count == second.count
            && first.count > self.each.len() as i64
            && first.high.abs_diff(second.high) <= 1
    }

    /// Two different numbers, whose bound depends on the input.
    fn are_edges(&self, first: &Place, second: &Place) -> bool {
        let is_dependent = !self.has_fixed_bound(first);
        let are_different =
            second.comparisons.get(&first.number).is_some_and(|counts| counts[1] == 0);
        is_dependent && are_different && first.low == second.low && first.repeats > 0
    }

    /// Some inputs end with a line such as `0 0`.
    fn sentinel(&self, place: &Place) -> Option<Sentinel> {
        let value = place.last;
        let ends_so = |reads: &Reads| {
            let last_moment = reads.places.iter().map(|any| any.moment).max().unwrap_or_default();
            reads.place(place.number).is_some_and(|own| {
                own.last == value
                    && (own.count > 1 || own.first == value)
                    && own.moment + 6 > last_moment
            })
        };
        let is_sentinel = place.kind == Kind::Integer
            && value <= 0
            && place.greatest > value
            && self.each.len() as i64 >= EVIDENCE / 2
            && self.each.iter().all(ends_so);
        is_sentinel.then_some(Sentinel { rounds: 1, value })
    }
}

/// Makes the first of a pair produce the edges of a graph.
pub(super) fn as_edges(rule: &mut Rule) {
    rule.fill = Fill::Tree;
    rule.ties.retain(|tie| tie.relation == Relation::AtMost);
    rule.parity = None;
}

/// Whether the validator reads it with no upper bound, or with only that of its type.
pub(super) fn is_unbounded(place: &Place) -> bool {
    match place.kind {
        Kind::Integer => {
            place.high == i64::MAX
                || place.low == i64::from(i32::MIN) && place.high == i64::from(i32::MAX)
        }
        Kind::Real => place.high >= 10_i64.pow(18),
        Kind::Text | Kind::Loop => place.high == i64::MAX,
    }
}

fn ties(place: &Place) -> impl Iterator<Item = Tie> {
    let tie = |(&other, &counts)| Some(Tie { other, relation: Relation::of(counts)? });
    place.comparisons.iter().filter_map(tie)
}

fn merge(all: &mut Place, one: &Place) {
    all.count += one.count;
    all.odd += one.odd;
    all.repeats += one.repeats;
    all.pairs += one.pairs;
    all.low = all.low.min(one.low);
    all.high = all.high.max(one.high);
    all.least = all.least.min(one.least);
    all.greatest = all.greatest.max(one.greatest);
    all.repeats_on_line |= one.repeats_on_line;
    for (&other, counts) in &one.comparisons {
        let sums = all.comparisons.entry(other).or_default();
        for (sum, count) in sums.iter_mut().zip(counts) {
            *sum += count;
        }
    }
    all.letters.extend(&one.letters);
    all.letters.sort_unstable();
    all.letters.dedup();
    for word in &one.words {
        if all.words.len() < KEPT_WORDS && !all.words.contains(word) {
            all.words.push(word.clone());
        }
    }
}
