//! The settings that say how a group is scored. The legacy format and the newer ones each have their own.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::config::Words;
use crate::scoring::{Acceptance, Aggregation, Best, Blame, Objective, OnReject, Policy, Worth};
use crate::test::{Group, Member};

/// The keys of a `testdata.yaml`. Each is inherited on its own.
#[derive(Clone, Default, Deserialize)]
pub(super) struct Legacy {
    pub(super) on_reject: Option<OnReject>,
    grading: Option<Value>,
    grader_flags: Option<Words>,
    pub(super) accept_score: Option<Number>,
    pub(super) reject_score: Option<Number>,
    pub(super) range: Option<String>,
    /// Whether `range` is an ancestor's, and so only a bound.
    #[serde(skip)]
    inherits_range: bool,
}

/// The keys of a `test_group.yaml`. None is inherited.
#[derive(Clone, Default, Deserialize)]
pub(super) struct Newer {
    max_score: Option<Value>,
    score_aggregation: Option<NewerAggregation>,
    require_pass: Option<Words>,
    /// An early draft's way to say the same.
    scoring: Option<Value>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum NewerAggregation {
    PassFail,
    Sum,
    Min,
}

/// Packages write these with and without quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Number(f64);

impl TryFrom<Value> for Number {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        number.filter(|number| number.is_finite()).map(Self).ok_or("expected a number")
    }
}

impl Legacy {
    pub(super) fn or(self, inherited: &Self) -> Self {
        Self {
            on_reject: self.on_reject.or(inherited.on_reject),
            grading: self.grading.or_else(|| inherited.grading.clone()),
            grader_flags: self.grader_flags.or_else(|| inherited.grader_flags.clone()),
            accept_score: self.accept_score.or(inherited.accept_score),
            reject_score: self.reject_score.or(inherited.reject_score),
            inherits_range: self.range.is_none(),
            range: self.range.or_else(|| inherited.range.clone()),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.grading.is_none() && self.grader_flags.is_none() && self.accept_score.is_none()
    }

    /// `ignore_sample` means something only at the root, though the groups below inherit it.
    pub(super) fn policy(&self, objective: Objective, group: &str) -> Result<Policy> {
        ensure!(
            self.grading.as_ref().is_none_or(|grading| grading != "custom"),
            "a grader of the package's own is not supported"
        );
        let mut policy = Policy { blame: Blame::Worst, ..Policy::default() };
        let flags = self.grader_flags.as_ref().map(Words::list).unwrap_or_default();
        let has = |flag: &str| flags.iter().any(|given| given == flag);
        for flag in &flags {
            match flag.as_str() {
                "worst_error" | "no_errors" => {
                    (policy.acceptance, policy.blame) = (Acceptance::All, Blame::Worst)
                }
                "first_error" => {
                    (policy.acceptance, policy.blame) = (Acceptance::All, Blame::First)
                }
                "always_accept" => policy.acceptance = Acceptance::Always,
                "sum" => policy.aggregation = Aggregation::Sum,
                "avg" => policy.aggregation = Aggregation::Average,
                "min" => policy.aggregation = Aggregation::Min,
                "max" => policy.aggregation = Aggregation::Max,
                "ignore_sample" | "accept_if_any_accepted" => {}
                _ => {
                    ensure!(objective == Objective::Pass, "the default grader has no flag '{flag}'")
                }
            }
        }
        if has("accept_if_any_accepted") && policy.acceptance == Acceptance::All {
            policy.acceptance = Acceptance::Any;
        }
        if objective == Objective::Pass {
            ensure!(
                policy.acceptance == Acceptance::All && !has("ignore_sample"),
                "these grader flags let a wrong answer pass, and the problem has no scoring"
            );
            return Ok(Policy::default());
        }
        if has("ignore_sample") && group.is_empty() {
            policy.aggregation = Aggregation::Last;
        }
        policy.on_reject = self.on_reject.unwrap_or_default();
        policy.best = match self.best_in_range(objective)? {
            Some(best) if self.inherits_range && !group.is_empty() => Best::Within(best),
            Some(best) => Best::Stated(best),
            None => Best::Implied,
        };
        Ok(policy)
    }

    /// With `custom score`, the output validator's score takes the place of `accept_score`.
    pub(super) fn worth(&self, has_custom_score: bool) -> Worth {
        let accepted = self.accept_score.map_or(1.0, |number| number.0);
        let rejected = self.reject_score.map_or(0.0, |number| number.0);
        Worth { accepted: (!has_custom_score).then_some(accepted), rejected }
    }

    fn best_in_range(&self, objective: Objective) -> Result<Option<f64>> {
        let Some(range) = &self.range else { return Ok(None) };
        let ends: Result<Vec<f64>, _> = range.split_whitespace().map(str::parse).collect();
        match ends.as_deref() {
            Ok(&[low, high]) if low <= high => {
                let best = if objective == Objective::Minimize { low } else { high };
                Ok(best.is_finite().then_some(best))
            }
            _ => bail!("range: expected the least and the greatest score, such as '0 100'"),
        }
    }
}

impl Newer {
    /// Sets the policy of `secret` or of a group in it, and the worth of each of its own tests.
    pub(super) fn apply(&self, group: &mut Group) -> Result<()> {
        ensure!(self.scoring.is_none(), "scoring: this draft of the format is not supported");
        let is_secret = group.name == "secret";
        let max_score = match &self.max_score {
            None => is_secret.then_some(100.0),
            Some(word) if word == "unbounded" => None,
            Some(number) => {
                let number = number.as_f64().filter(|&number| number >= 0.0);
                Some(number.context("max_score: expected a number of 0 or more, or 'unbounded'")?)
            }
        };
        let usual = if is_secret { NewerAggregation::Sum } else { NewerAggregation::PassFail };
        let count = group.tests().len() as f64;
        let (aggregation, on_reject, each) = match self.score_aggregation.unwrap_or(usual) {
            NewerAggregation::Sum => {
                (Aggregation::Sum, OnReject::Continue, max_score.map(|all| all / count))
            }
            NewerAggregation::Min => (Aggregation::Min, OnReject::Break, max_score),
            NewerAggregation::PassFail => {
                let all = max_score.context("a group that is pass-fail needs a max_score")?;
                (Aggregation::AllOrNothing(all), OnReject::Break, max_score)
            }
        };
        group.policy = Policy {
            on_reject,
            aggregation,
            best: max_score.map_or(Best::Implied, Best::Stated),
            requires: self.require_pass.as_ref().map(Words::list).unwrap_or_default(),
            ..Policy::default()
        };
        for member in &mut group.members {
            if let Member::Test(test) = member {
                test.worth = Worth { accepted: each, rejected: 0.0 };
            }
        }
        Ok(())
    }
}

/// The root of a newer package, whose score is that of `secret`.
pub(super) fn newer_root() -> Policy {
    Policy { on_reject: OnReject::Continue, aggregation: Aggregation::Last, ..Policy::default() }
}
