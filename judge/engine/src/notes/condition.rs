//! Finding a simple condition that every failing input of a sample meets.
//!
//! ```text
//! gather failing inputs, and change one feature at a time to see how far the failure reaches
//! guess the narrowest clauses that all failures meet
//! make fresh inputs that only just meet them; many must fail
//! move each of those just outside one clause; none may fail
//! ```

use std::collections::BTreeSet;
use std::fmt;

use anyhow::Result;

use super::experiments::{Experiments, Observation, legal_case, with_feature};
use crate::counterexample::Counterexample;
use crate::note::{Note, NoteKind};
use gridjudge_differential::Feature;

/// A clause needs so many fresh failures inside it, and as many passes just outside.
const EVIDENCE: usize = 8;
/// So many failing inputs are varied.
const SEEDS: usize = 10;
/// The most bytes of input for one round of probes.
const ROUND_BYTES: usize = 6 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    Equals(i64),
    Remainder { of: i64, is: i64 },
    AtLeast(i64),
    AtMost(i64),
}

#[derive(Clone, Copy)]
struct Clause<'a> {
    feature: &'a Feature,
    test: Test,
}

impl Clause<'_> {
    fn holds(&self, seen: &Observation) -> bool {
        value(self.feature, seen).is_none_or(|value| match self.test {
            Test::Equals(only) => value == only,
            Test::Remainder { of, is } => value.rem_euclid(of) == is,
            Test::AtLeast(least) => value >= least,
            Test::AtMost(most) => value <= most,
        })
    }

    /// Values that break it, as near to `value` as they can be, and one far off.
    fn outside(&self, value: i64) -> Vec<i64> {
        match self.test {
            Test::Equals(only) => {
                vec![only - 1, only + 1, only - 2, only + 2, only + 4, 2 * only + 1]
            }
            Test::Remainder { of, .. } => {
                (1..of).flat_map(|by| [value + by, value + by - of]).collect()
            }
            Test::AtLeast(least) => vec![least - 1, least - 2, least - 4, least / 2],
            Test::AtMost(most) => vec![most + 1, most + 2, most + 4, 2 * most + 1],
        }
    }

    fn edge(&self) -> Option<i64> {
        match self.test {
            Test::Equals(edge) | Test::AtLeast(edge) | Test::AtMost(edge) => Some(edge),
            Test::Remainder { .. } => None,
        }
    }
}

impl fmt::Display for Clause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.feature.name;
        match self.test {
            Test::Equals(only) => write!(f, "{name} = {only}"),
            Test::Remainder { of, is } => write!(f, "{name} mod {of} = {is}"),
            Test::AtLeast(least) => write!(f, "{name} ≥ {least}"),
            Test::AtMost(most) => write!(f, "{name} ≤ {most}"),
        }
    }
}

fn value(feature: &Feature, seen: &Observation) -> Option<i64> {
    feature.of(&seen.input, &seen.expected)
}

fn failing(seen: &[Observation]) -> Vec<Observation> {
    seen.iter().filter(|seen| seen.failed).cloned().collect()
}

fn observe(
    experiments: &mut Experiments<'_, '_>,
    inputs: impl Iterator<Item = String>,
) -> Result<Vec<Observation>> {
    let mut bytes = 0;
    let within = |input: &String| {
        bytes += input.len();
        bytes <= ROUND_BYTES && experiments.has_time()
    };
    let inputs = inputs.take_while(within).collect();
    experiments.observe(inputs)
}

pub(super) fn find(
    experiments: &mut Experiments<'_, '_>,
    found: &Counterexample,
) -> Result<Option<Note>> {
    let input = found.finding.smallest.input_text().into_owned();
    let expected = found.finding.smallest.answer_text().into_owned();
    let first = Observation { input, expected, output: None, failed: true };
    experiments.seen.retain(|seen| seen.input != first.input);
    experiments.seen.push(first.clone());
    explore(experiments, &first)?;

    let mut clauses = by_measuring(experiments, found)?;
    if clauses.is_empty() {
        clauses = by_setting(experiments)?;
    }
    let inside = |seen: &&Observation| clauses.iter().all(|clause| clause.holds(seen));
    let (inside, outside): (Vec<&Observation>, Vec<&Observation>) =
        experiments.seen.iter().partition(inside);
    if clauses.is_empty() || outside.iter().any(|seen| seen.failed) {
        return Ok(None);
    }
    let tried = |feature: &Feature| {
        let values = || experiments.seen.iter().filter_map(|seen| value(feature, seen));
        Some(format!("{} from {} to {}", feature.name, values().min()?, values().max()?))
    };
    let features = experiments.problem.pitfalls().features.iter();
    let ranges: Vec<String> =
        features.filter(|one| one.range().is_some()).filter_map(tried).collect();
    let lengths = || experiments.seen.iter().map(|seen| seen.input.len());
    let least = lengths().min().unwrap_or(0);
    let most = lengths().max().unwrap_or(0);
    Ok(Some(NoteKind::Condition.note(format!(
        "Every failure in a sample came when {}: it failed {} of {} inputs like that, and none of \
         {} others. The sample had {}, and it may fail other inputs too.",
        clauses.iter().map(Clause::to_string).collect::<Vec<_>>().join(" and "),
        inside.iter().filter(|seen| seen.failed).count(),
        inside.len(),
        outside.len(),
        [vec![format!("{least} to {most} bytes")], ranges].concat().join(", "),
    ))))
}

/// Fresh inputs, with some of their features set.
fn conforming<'a>(
    experiments: &mut Experiments<'a, '_>,
    count: u64,
    values: Vec<(&'a Feature, i64)>,
) -> impl Iterator<Item = String> + use<'a> {
    let problem = experiments.problem;
    experiments.new_inputs(count).into_iter().filter_map(move |input| {
        values.iter().try_fold(input, |input, (feature, value)| {
            with_feature(problem, feature, &input, *value)
        })
    })
}

fn explore(experiments: &mut Experiments<'_, '_>, first: &Observation) -> Result<()> {
    let problem = experiments.problem;
    let settable = || {
        problem.pitfalls().features.iter().filter_map(|feature| Some((feature, feature.range()?)))
    };
    if failing(&experiments.seen).len() < SEEDS {
        // The header is what a rare failure most likely depends on.
        let header = first.input.lines().next().unwrap_or("").split(' ').count();
        let values = settable()
            .take(header)
            .filter_map(|(feature, _)| Some((feature, value(feature, first)?)));
        let inputs = conforming(experiments, 60, values.collect());
        observe(experiments, inputs)?;
    }
    let mut seeds = failing(&experiments.seen);
    seeds.sort_by_key(|seed| seed.input.len());
    // From the smallest up, so that both ends of each feature are tried.
    let step = (seeds.len() / SEEDS).max(1);
    let varied = seeds.iter().step_by(step).take(SEEDS).flat_map(|seed| {
        settable().flat_map(move |(feature, range)| {
            let now = value(feature, seed).unwrap_or(0);
            let least = *range.start();
            let values = [
                now - 1,
                now + 1,
                now - 2,
                now + 2,
                now + 4,
                now + 8,
                now / 2,
                2 * now + 1,
                least,
                least + 1,
                least + 2,
            ];
            values
                .into_iter()
                .filter_map(move |value| with_feature(problem, feature, &seed.input, value))
        })
    });
    observe(experiments, varied)?;
    settable().try_for_each(|(feature, range)| find_least(experiments, feature, *range.start()))
}

/// A binary search below the least value that has failed, so that a bound can be any number.
fn find_least(experiments: &mut Experiments<'_, '_>, feature: &Feature, least: i64) -> Result<()> {
    let failures = experiments.seen.iter().filter(|seen| seen.failed);
    let lowest = failures.filter_map(|seen| Some((value(feature, seen)?, &seen.input))).min();
    let Some((mut high, seed)) = lowest.map(|(value, input)| (value, input.clone())) else {
        return Ok(());
    };
    let problem = experiments.problem;
    let mut low = least;
    while high - low > 4 && experiments.has_time() {
        // Keeping the remainder keeps the program on the same path.
        let middle = high - 4 * ((high - low) / 8).max(1);
        let input = with_feature(problem, feature, &seed, middle);
        observe(experiments, input.iter().cloned())?;
        if experiments.seen.iter().any(|seen| seen.failed && Some(&seen.input) == input.as_ref()) {
            high = middle;
        } else {
            low = middle;
        }
    }
    observe(experiments, (1..4).filter_map(|by| with_feature(problem, feature, &seed, high - by)))
        .map(drop)
}

/// The narrowest clauses on one feature that every failure meets, and that some pass does not.
fn guess<'a>(feature: &'a Feature, seen: &[Observation]) -> Vec<Clause<'a>> {
    let values: BTreeSet<i64> =
        seen.iter().filter(|seen| seen.failed).filter_map(|seen| value(feature, seen)).collect();
    let (Some(&least), Some(&most)) = (values.first(), values.last()) else { return Vec::new() };
    let shares =
        |&of: &i64| values.len() >= 3 && values.iter().all(|value| (value - least) % of == 0);
    let remainder = [4, 3, 2]
        .into_iter()
        .find(shares)
        .map(|of| Test::Remainder { of, is: least.rem_euclid(of) });
    // Needing any of something at all is no news.
    let lower =
        (least > 1 || feature.range().is_none() && least >= 0).then_some(Test::AtLeast(least));
    let tests = if least == most {
        vec![Test::Equals(least)]
    } else {
        remainder.into_iter().chain(lower).chain([Test::AtMost(most)]).collect()
    };
    let mut clauses: Vec<Clause> = Vec::new();
    for clause in tests.into_iter().map(|test| Clause { feature, test }) {
        // It must rule out something that the clauses before it let through.
        if seen
            .iter()
            .any(|seen| !clause.holds(seen) && clauses.iter().all(|earlier| earlier.holds(seen)))
        {
            clauses.push(clause);
        }
    }
    clauses
}

/// Clauses on features that can be set, each borne out by pairs of inputs that differ only in it.
fn by_setting<'a>(experiments: &mut Experiments<'a, '_>) -> Result<Vec<Clause<'a>>> {
    let problem = experiments.problem;
    let settable = problem.pitfalls().features.iter().filter(|feature| feature.range().is_some());
    let mut clauses: Vec<Clause> =
        settable.flat_map(|feature| guess(feature, &experiments.seen)).collect();
    // An upper bound that few inputs pass is only where the probes stopped.
    let beyond =
        |clause: &Clause| experiments.seen.iter().filter(|seen| !clause.holds(seen)).count();
    clauses.retain(|clause| !matches!(clause.test, Test::AtMost(most) if most > 16 || beyond(clause) * 5 < experiments.seen.len()));

    let edges = clauses.iter().filter_map(|clause| Some((clause.feature, clause.edge()?)));
    let mut edges: Vec<(&Feature, i64)> = edges.collect();
    edges.dedup_by_key(|edge| edge.0.name);
    let inputs = conforming(experiments, 120, edges);
    let mut fresh = observe(experiments, inputs)?;
    fresh.retain(|seen| clauses.iter().all(|clause| clause.holds(seen)));
    let mut inside = failing(&fresh);
    // A failure that only grows rarer toward an edge may well go on past it.
    if inside.len() < EVIDENCE || inside.len() * 6 < fresh.len() {
        return Ok(Vec::new());
    }
    inside.truncate(2 * EVIDENCE);

    let twins = |clause: Clause<'a>| {
        inside.iter().flat_map(move |seen| {
            let values = clause.outside(value(clause.feature, seen).unwrap_or(0));
            values
                .into_iter()
                .filter_map(move |value| with_feature(problem, clause.feature, &seen.input, value))
        })
    };
    let outside = observe(experiments, clauses.iter().copied().flat_map(twins))?;
    clauses.retain(|clause| {
        let passes = outside.iter().filter(|seen| !clause.holds(seen)).count();
        passes >= EVIDENCE && experiments.seen.iter().all(|seen| !seen.failed || clause.holds(seen))
    });
    Ok(clauses)
}

/// A clause on a feature that cannot be set, such as the answer. With no pairs to compare, it
/// counts only if nearly everything inside it fails.
fn by_measuring<'a>(
    experiments: &mut Experiments<'a, '_>,
    found: &Counterexample,
) -> Result<Vec<Clause<'a>>> {
    let problem = experiments.problem;
    // The failing case's own family reaches answers that small random cases do not.
    let family = |least: u32| {
        (least..30).step_by(2).filter_map(move |tenths| {
            let recipe = found.finding.origin.recipe()?;
            let side = (recipe.side? * tenths / 10).min(problem.profile().sides?.full);
            legal_case(problem, &recipe.with_side(side))?.input.text().ok()
        })
    };
    if failing(&experiments.seen).len() < 3 * EVIDENCE || found.finding.smallest.input().len() > 200
    {
        observe(experiments, family(6))?;
    }
    let decides = |clause: &Clause, seen: &[Observation]| {
        let (inside, outside): (Vec<&Observation>, Vec<_>) =
            seen.iter().partition(|seen| clause.holds(seen));
        let failures = inside.iter().filter(|seen| seen.failed).count();
        failures >= EVIDENCE
            && failures * 20 >= inside.len() * 19
            && outside.len() >= EVIDENCE
            && !outside.iter().any(|seen| seen.failed)
    };
    let measured = problem.pitfalls().features.iter().filter(|feature| feature.range().is_none());
    let mut guesses = measured.flat_map(|feature| guess(feature, &experiments.seen));
    // A program that fails nearly everywhere passes only on a trivial answer, which is no news.
    let is_selective = failing(&experiments.seen).len() * 10 < experiments.seen.len() * 7;
    let Some(mut clause) =
        guesses.find(|clause| is_selective && decides(clause, &experiments.seen))
    else {
        return Ok(Vec::new());
    };
    drop(guesses);

    // Between the last pass and the first failure nothing is known, so claim only up to the pass.
    let passes = experiments
        .seen
        .iter()
        .filter(|seen| !clause.holds(seen))
        .filter_map(|seen| value(clause.feature, seen));
    clause.test = match clause.test {
        Test::AtLeast(_) => Test::AtLeast(passes.max().unwrap_or(0) + 1),
        Test::AtMost(_) => Test::AtMost(passes.min().unwrap_or(0) - 1),
        other => other,
    };
    let random = experiments.new_inputs(300);
    let fresh = observe(experiments, random.into_iter().chain(family(7)))?;
    Ok(Vec::from_iter(decides(&clause, &fresh).then_some(clause)))
}
