//! The tree of the stored tests that one command runs.

use anyhow::{Result, bail};
use gridjudge_differential::Origin;
use gridjudge_formats::{Group, Member, Objective, Worth};

use crate::case::Case;
use crate::error::ProblemError;
use crate::problem::Judged;
use crate::score::{GroupResult, Mark, Runs, Scorer, Slot, rounded};

/// An error lists no more names than this.
const NAMED: usize = 12;

pub(crate) struct Groups {
    pub(crate) objective: Objective,
    /// Its first member is the problem's own tree. The tests that the user added follow, and are worth nothing.
    root: Group<Slot>,
}

impl Groups {
    /// `stored` has the problem's own cases, and then those that were added.
    pub(crate) fn new(problem: &dyn Judged, stored: &[Case]) -> Self {
        let slot = |(place, case): (usize, &Case)| {
            let name = match &case.origin {
                Origin::Corpus(name) => (*name).to_owned(),
                origin => origin.to_string(),
            };
            Slot { name, place, run: place, worth: Worth::of(0.0) }
        };
        let (added, own): (Vec<_>, Vec<_>) =
            stored.iter().enumerate().partition(|(_, case)| case.origin.is_test());
        let own = problem.groups().cloned().unwrap_or_else(|| own.into_iter().map(slot).collect());
        let mut root: Group<Slot> = added.into_iter().map(slot).collect();
        root.members.insert(0, Member::Group(own));
        Self { objective: problem.terms().objective, root }
    }

    /// Keeps the one group or test that a name fits best: wholly, by its end, without an extension, or as a number.
    pub(crate) fn keep_only(&mut self, wanted: &str, stored: &[Case]) -> Result<()> {
        let wanted = wanted.trim_end_matches('/');
        let ends_with = |name: &str| {
            name.strip_suffix(wanted).is_some_and(|start| start.is_empty() || start.ends_with('/'))
        };
        let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
        let number = |name: &str| name.rsplit('/').next()?.parse::<u64>().ok();
        let fits: [&dyn Fn(&str) -> bool; 4] =
            [&|name| name == wanted, &ends_with, &|name| ends_with(&stem(name)), &|name| {
                wanted.parse::<u64>().is_ok_and(|wanted| number(&stem(name)) == Some(wanted))
            }];
        let all = members_below(&self.root);
        for fits in fits {
            let is_it = |member: &&&Member<Slot>| match member {
                Member::Test(slot) => {
                    fits(&slot.name) || fits(&stored[slot.place].origin.to_string())
                }
                Member::Group(group) => fits(&group.name),
            };
            let own = match &all.iter().filter(is_it).copied().collect::<Vec<_>>()[..] {
                [] => continue,
                [Member::Group(group)] => group.clone(),
                [Member::Test(slot)] => {
                    Group { name: slot.name.clone(), ..Group::from_iter([slot.clone()]) }
                }
                several => bail!("--only {wanted} could be any of {}", names(several)),
            };
            self.root.members = vec![Member::Group(own)];
            return Ok(());
        }
        let (groups, tests): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|member| matches!(member, Member::Group(_)));
        bail!(
            "there is no stored test or group called {wanted}; there are {}",
            names(&[groups, tests].concat())
        )
    }

    pub(crate) fn slots(&self) -> Vec<&Slot> {
        self.root.tests()
    }

    /// The runs whose tests may stand in for this one as a counterexample. With a score, each group has limits
    /// of its own.
    pub(crate) fn runs_beside(&self, run: usize) -> Vec<usize> {
        let has_it = |group: &&Group<Slot>| group.tests().iter().any(|slot| slot.run == run);
        let mut group = &self.root;
        while let Some(below) =
            group.groups().find(has_it).filter(|_| self.objective != Objective::Pass)
        {
            group = below;
        }
        group.tests().into_iter().map(|slot| slot.run).collect()
    }

    /// The runs that the result still needs, in order.
    pub(crate) fn pending(&self, runs: &Runs) -> Result<Vec<usize>> {
        let mut scorer = Scorer::new(self.objective, runs);
        scorer.group(&self.root, true)?;
        Ok(scorer.pending)
    }

    /// With no runs, as for a program that does not compile, everything is skipped.
    pub(crate) fn result(&self, runs: Option<&Runs>) -> Result<GroupResult> {
        let none = Runs::new();
        let mut whole =
            Scorer::new(self.objective, runs.unwrap_or(&none)).group(&self.root, runs.is_some())?;
        let own = whole.groups.remove(0);
        if let (Objective::Maximize, Some(best)) = (self.objective, own.best)
            && rounded(own.score) > rounded(best)
        {
            let message = format!(
                "no verdict: its score of {} is above the problem's greatest, {best}",
                own.score
            );
            bail!(ProblemError { message, input: None });
        }
        let fails_added = own.is_accepted && !whole.is_accepted;
        let mark = if fails_added && own.mark == Mark::Accepted { whole.mark } else { own.mark };
        Ok(GroupResult { mark, tests: whole.tests, ..own })
    }
}

/// Those that have a name, at any depth.
fn members_below(group: &Group<Slot>) -> Vec<&Member<Slot>> {
    let mut members = Vec::new();
    for member in &group.members {
        members.extend((!name(member).is_empty()).then_some(member));
        if let Member::Group(below) = member {
            members.extend(members_below(below));
        }
    }
    members
}

fn name(member: &Member<Slot>) -> &str {
    match member {
        Member::Test(slot) => &slot.name,
        Member::Group(group) => &group.name,
    }
}

fn names(members: &[&Member<Slot>]) -> String {
    let named = Vec::from_iter(members.iter().take(NAMED).map(|member| name(member))).join(", ");
    match members.len() {
        0 => "none".into(),
        1..=NAMED => named,
        count => format!("{named} and {} more", count - NAMED),
    }
}
