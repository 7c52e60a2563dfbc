//! A score as it is reported. Its fields are also the JSON.

use gridjudge_formats::Objective;
use serde::Serialize;

use crate::score::{GroupResult, Mark, rounded};

/// A program's score, with that of each group.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scorecard {
    /// It is `None` if the problem gives no score, or if a lower one is better and the program is rejected.
    pub score: Option<f64>,
    /// The best that there is, if that is known.
    pub max_score: Option<f64>,
    /// One for each group. A group that has groups of its own is replaced by those.
    pub groups: Vec<GroupScore>,
}

/// One group's row.
#[derive(Clone, Debug, Serialize)]
pub struct GroupScore {
    /// As `--only` spells it.
    pub name: String,
    /// Its verdict.
    pub verdict: Mark,
    /// As for the whole.
    pub score: Option<f64>,
    /// As for the whole.
    pub max_score: Option<f64>,
    /// The time of its slowest test.
    pub slowest_seconds: Option<f64>,
    /// The name of the first test that it failed.
    pub failed_test: Option<String>,
}

impl Scorecard {
    pub(crate) fn new(root: &GroupResult, objective: Objective) -> Self {
        let scores = |group: &GroupResult| match objective {
            Objective::Pass => (None, None),
            Objective::Minimize if !group.is_accepted => (None, group.best.map(rounded)),
            _ => (Some(rounded(group.score)), group.best.map(rounded)),
        };
        let row = |group: &GroupResult| {
            let (score, max_score) = scores(group);
            let failed =
                group.tests.iter().find(|test| test.counts && matches!(test.mark, Mark::Failed(_)));
            GroupScore {
                name: group.name.clone(),
                verdict: group.mark,
                score,
                max_score,
                slowest_seconds: group.slowest().map(|time| time.as_secs_f64()),
                failed_test: failed.map(|test| test.name.clone()),
            }
        };
        let groups = own_or_below(root).iter().flat_map(own_or_below);
        let groups = groups.filter(|group| !group.name.is_empty() && !group.tests.is_empty());
        let (score, max_score) = scores(root);
        Self { score, max_score, groups: groups.map(row).collect() }
    }
}

fn own_or_below(group: &GroupResult) -> &[GroupResult] {
    if group.groups.is_empty() { std::slice::from_ref(group) } else { &group.groups }
}
