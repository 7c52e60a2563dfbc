//! What the runs of the stored tests come to. It is one fold over the tree of groups, and a problem with no
//! score is the tree in which any failure ends the run.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::time::Duration;

use anyhow::{Result, bail};
use gridjudge_formats::{
    Acceptance, Aggregation, Best, Blame, Fault, Group, Member, Objective, OnReject, Policy, Worth,
};
use serde::{Serialize, Serializer};

use crate::error::ProblemError;
use crate::rule::Credit;

/// A stored test's place in the tree.
#[derive(Clone, Debug)]
pub struct Slot {
    pub(crate) name: String,
    /// Its place among the stored cases.
    pub(crate) place: usize,
    /// The place of the first case that is the same. One run serves them all.
    pub(crate) run: usize,
    pub(crate) worth: Worth,
}

/// One run of a stored test.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TestRun {
    pub(crate) ending: Result<Credit, Fault>,
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    /// Whether our own other jobs may have caused its failure, so that it needs a second run.
    pub(crate) is_doubtful: bool,
}

/// By [`Slot::run`].
pub(crate) type Runs = HashMap<usize, TestRun>;

/// The verdict on a test or a group. It displays as its usual letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It is accepted, with every point.
    Accepted,
    /// No test failed, but it lost points.
    Partial,
    /// A test failed.
    Failed(Fault),
    /// It was not run.
    Skipped,
}

/// How a program did on one test.
#[derive(Clone, Debug)]
pub struct TestResult {
    /// As `--only` spells it.
    pub name: String,
    /// Its verdict.
    pub mark: Mark,
    /// The time and the bytes of memory, if it was run.
    pub cost: Option<(Duration, u64)>,
    /// Whether the groups' policies reach it. Any other may have been run, but changes nothing.
    pub counts: bool,
    pub(crate) run: usize,
}

/// How a program did on a group of tests.
#[derive(Clone, Debug)]
pub struct GroupResult {
    /// As `--only` spells it.
    pub name: String,
    /// Its verdict.
    pub mark: Mark,
    /// Its score.
    pub score: f64,
    /// The best score that there is, if that is known.
    pub best: Option<f64>,
    /// Whether its policy accepts it, which it may do for less than the best.
    pub is_accepted: bool,
    /// The groups that are its own members.
    pub groups: Vec<Self>,
    /// Every test in it and below it, in order.
    pub tests: Vec<TestResult>,
}

/// What a member adds to its group.
#[derive(Clone, Copy)]
struct Share {
    is_accepted: bool,
    fault: Option<Fault>,
    score: f64,
}

/// Folds a tree. A test that has no run yet is taken to pass, so the result is final only if none is pending.
pub(crate) struct Scorer<'a> {
    objective: Objective,
    runs: &'a Runs,
    /// The groups in which some test was failed or not reached.
    unpassed: HashSet<String>,
    /// The runs that the result still needs, in order.
    pub(crate) pending: Vec<usize>,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(objective: Objective, runs: &'a Runs) -> Self {
        Self { objective, runs, unpassed: HashSet::new(), pending: Vec::new() }
    }

    /// A group that is not reached is not run.
    pub(crate) fn group(&mut self, group: &Group<Slot>, is_reached: bool) -> Result<GroupResult> {
        let policy = &group.policy;
        let is_reached =
            is_reached && policy.requires.iter().all(|name| !self.unpassed.contains(name));
        let (mut groups, mut tests, mut shares) = (Vec::new(), Vec::new(), Vec::new());
        let mut goes_on = is_reached;
        for member in &group.members {
            let share = match member {
                Member::Test(slot) => {
                    let (result, share) = self.test(slot, goes_on)?;
                    tests.push(result);
                    share
                }
                Member::Group(below) => {
                    let result = self.group(below, goes_on)?;
                    let share = result.share();
                    tests.extend_from_slice(&result.tests);
                    groups.push(result);
                    share
                }
            };
            // An empty group has no say.
            let is_empty = matches!(member, Member::Group(below) if below.members.is_empty());
            if goes_on && !is_empty {
                shares.push(share);
                goes_on = share.is_accepted || policy.on_reject == OnReject::Continue;
            }
        }
        if tests.iter().any(|test| !test.counts || matches!(test.mark, Mark::Failed(_))) {
            self.unpassed.insert(group.name.clone());
        }

        let Share { is_accepted, fault, score } = combined(policy, &shares);
        let best = self.best(group);
        let mark =
            if is_reached { self.mark(is_accepted, fault, score, best) } else { Mark::Skipped };
        let score = if is_reached { score } else { 0.0 };
        let is_accepted = is_accepted && is_reached;
        Ok(GroupResult { name: group.name.clone(), mark, score, best, is_accepted, groups, tests })
    }

    fn test(&mut self, slot: &Slot, counts: bool) -> Result<(TestResult, Share)> {
        let run = self.runs.get(&slot.run);
        if counts && run.is_none_or(|run| run.is_doubtful) {
            self.pending.push(slot.run);
        }
        let Worth { accepted: full, rejected } = slot.worth;
        let ending = run.map_or(Ok(Credit::Points(full.unwrap_or(0.0))), |run| run.ending);
        let score = match (ending, full) {
            (Err(_), _) => rejected,
            (Ok(Credit::Points(points)), _) => points,
            (Ok(Credit::Full), Some(full)) => full,
            (Ok(Credit::Share(share)), Some(full)) => share * full,
            (Ok(_), None) => {
                let message = format!(
                    "no verdict: the checker accepted {} without giving it a score",
                    slot.name
                );
                bail!(ProblemError { message, input: None })
            }
        };
        let share = Share { is_accepted: ending.is_ok(), fault: ending.err(), score };
        let mark =
            run.map_or(Mark::Skipped, |_| self.mark(share.is_accepted, share.fault, score, full));
        let cost = run.map(|run| (run.time, run.memory));
        Ok((TestResult { name: slot.name.clone(), mark, cost, counts, run: slot.run }, share))
    }

    fn mark(&self, is_accepted: bool, fault: Option<Fault>, score: f64, best: Option<f64>) -> Mark {
        let is_full = match (best, self.objective) {
            (None, _) | (_, Objective::Pass) => fault.is_none(),
            (Some(best), Objective::Maximize) => rounded(score) >= rounded(best),
            (Some(best), Objective::Minimize) => rounded(score) <= rounded(best) && fault.is_none(),
        };
        if is_accepted && is_full {
            Mark::Accepted
        } else {
            fault.map_or(Mark::Partial, Mark::Failed)
        }
    }

    fn best(&self, group: &Group<Slot>) -> Option<f64> {
        let of_member = |member: &Member<Slot>| match member {
            Member::Test(slot) => slot.worth.accepted,
            Member::Group(below) => self.best(below),
        };
        let ignored = if group.policy.aggregation == Aggregation::Last {
            group.members.len().saturating_sub(1)
        } else {
            0
        };
        let scores: Option<Vec<f64>> = group.members[ignored..].iter().map(of_member).collect();
        let implied = scores.map(|scores| aggregate(group.policy.aggregation, &scores));
        match (group.policy.best, implied) {
            (Best::Unknown, _) => None,
            (Best::Implied, _) => implied,
            (Best::Stated(best), _) | (Best::Within(best), None) => Some(best),
            (Best::Within(best), Some(implied)) if self.objective == Objective::Minimize => {
                Some(best.max(implied))
            }
            (Best::Within(best), Some(implied)) => Some(best.min(implied)),
        }
    }
}

/// A rejected member keeps its score, as it does in Kattis's own tools.
fn combined(policy: &Policy, mut shares: &[Share]) -> Share {
    if policy.aggregation == Aggregation::Last {
        shares = &shares[shares.len().saturating_sub(1)..];
    }
    let all = shares.iter().all(|share| share.is_accepted);
    let is_accepted = match policy.acceptance {
        Acceptance::All => all,
        Acceptance::Any => all || shares.iter().any(|share| share.is_accepted),
        Acceptance::Always => true,
    };
    let mut faults = shares.iter().filter_map(|share| share.fault);
    let fault = match policy.blame {
        Blame::First => faults.next(),
        Blame::Worst => {
            Blame::WORST_FIRST.into_iter().find(|&worst| faults.clone().any(|fault| fault == worst))
        }
    };
    let scores: Vec<f64> = shares.iter().map(|share| share.score).collect();
    let score = match policy.aggregation {
        Aggregation::AllOrNothing(_) if !all => 0.0,
        aggregation => aggregate(aggregation, &scores),
    };
    Share { is_accepted, fault, score }
}

fn aggregate(aggregation: Aggregation, scores: &[f64]) -> f64 {
    let each = scores.iter().copied();
    let score = match aggregation {
        Aggregation::Sum => each.reduce(|sum, score| sum + score),
        Aggregation::Average => {
            each.reduce(|sum, score| sum + score).map(|sum| sum / scores.len() as f64)
        }
        Aggregation::Min => each.reduce(f64::min),
        Aggregation::Max => each.reduce(f64::max),
        Aggregation::AllOrNothing(all) => Some(all),
        Aggregation::Last => scores.last().copied(),
    };
    score.unwrap_or(0.0)
}

/// Thirds of 100 must add up to 100.
pub(crate) fn rounded(score: f64) -> f64 {
    (score * 1e6).round() / 1e6
}

impl GroupResult {
    /// The time of its slowest test that counts.
    pub fn slowest(&self) -> Option<Duration> {
        self.tests.iter().filter(|test| test.counts).filter_map(|test| Some(test.cost?.0)).max()
    }

    /// The group with this name, at any depth.
    pub(crate) fn find(&self, name: &str) -> Option<&Self> {
        if self.name == name {
            Some(self)
        } else {
            self.groups.iter().find_map(|group| group.find(name))
        }
    }

    fn share(&self) -> Share {
        let fault = if let Mark::Failed(fault) = self.mark { Some(fault) } else { None };
        Share { is_accepted: self.is_accepted, fault, score: self.score }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match *self {
            Self::Accepted => "AC",
            Self::Partial => "PA",
            Self::Failed(fault) => fault.into(),
            Self::Skipped => "skipped",
        })
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WRONG: Result<Credit, Fault> = Err(Fault::WrongAnswer);
    const RIGHT: Result<Credit, Fault> = Ok(Credit::Full);

    /// Each test is a run and what it is worth.
    fn group(name: &str, policy: Policy, tests: &[(usize, f64)]) -> Member<Slot> {
        let slot = |&(run, points)| Slot {
            name: format!("{run}"),
            place: run,
            run,
            worth: Worth::of(points),
        };
        Member::Group(Group { name: name.into(), policy, ..tests.iter().map(slot).collect() })
    }

    fn policy(aggregation: Aggregation, on_reject: OnReject) -> Policy {
        Policy { aggregation, on_reject, ..Policy::default() }
    }

    /// The result, and the runs that it still needs.
    fn fold(
        policy: Policy,
        members: &[Member<Slot>],
        endings: &[Result<Credit, Fault>],
    ) -> (GroupResult, Vec<usize>) {
        let run = |&ending| TestRun { ending, time: Duration::ZERO, memory: 0, is_doubtful: false };
        let runs = endings.iter().map(run).enumerate().collect();
        let mut scorer = Scorer::new(Objective::Maximize, &runs);
        let root = Group { name: String::new(), members: members.into(), policy };
        (scorer.group(&root, true).unwrap(), scorer.pending)
    }

    #[test]
    fn a_failure_ends_its_subtask_and_those_that_share_its_test_or_require_it() {
        let subtask = policy(Aggregation::Min, OnReject::Break);
        let members = [
            group("a", subtask.clone(), &[(0, 10.0), (1, 10.0), (2, 10.0)]),
            group("b", subtask.clone(), &[(1, 20.0), (3, 20.0)]),
            group("c", Policy { requires: vec!["a".into()], ..subtask.clone() }, &[(4, 30.0)]),
            group("d", subtask, &[(0, 40.0), (5, 40.0)]),
        ];
        let (root, pending) =
            fold(policy(Aggregation::Sum, OnReject::Continue), &members, &[RIGHT, WRONG]);
        assert_eq!((root.score, root.best, pending), (40.0, Some(100.0), vec![5]));
        let marks = Vec::from_iter(root.groups.iter().map(|group| group.mark.to_string()));
        assert_eq!(marks, ["WA", "WA", "skipped", "AC"]);
    }

    #[test]
    fn each_aggregation_combines_only_the_tests_that_were_reached() {
        use {Aggregation::*, OnReject::*};
        let endings = [Ok(Credit::Share(0.5)), WRONG, Ok(Credit::Points(5.0))];
        for (aggregation, on_reject, score) in [
            (Sum, Continue, 9.0),
            (Sum, Break, 4.0),
            (Average, Continue, 3.0),
            (Average, Break, 2.0),
            (Min, Continue, 0.0),
            (Max, Continue, 5.0),
            (AllOrNothing(8.0), Continue, 0.0),
            (Last, Continue, 5.0),
        ] {
            let members =
                [group("a", policy(aggregation, on_reject), &[(0, 8.0), (1, 8.0), (2, 8.0)])];
            assert_eq!(
                fold(Policy::default(), &members, &endings).0.score,
                score,
                "{aggregation:?} {on_reject:?}"
            );
        }
    }

    #[test]
    fn a_full_score_is_accepted_only_if_the_policy_forgives_what_failed() {
        let third = 100.0 / 3.0;
        let members = [
            group("sample", Policy::default(), &[(0, 0.0)]),
            group("secret", Policy::default(), &[(1, third), (2, third), (3, third)]),
        ];
        let mark = |aggregation, endings: &[_]| {
            fold(policy(aggregation, OnReject::Continue), &members, endings).0.mark
        };
        assert_eq!(mark(Aggregation::Last, &[WRONG, RIGHT, RIGHT, RIGHT]), Mark::Accepted);
        assert_eq!(
            mark(Aggregation::Sum, &[WRONG, RIGHT, RIGHT, RIGHT]),
            Mark::Failed(Fault::WrongAnswer)
        );
        assert_eq!(
            mark(Aggregation::Sum, &[RIGHT, RIGHT, RIGHT, Ok(Credit::Share(0.99))]),
            Mark::Partial
        );
    }
}
