//! The inputs that come from running a validator backwards: which sizes, and which kinds of value.

use anyhow::Result;

use super::plan::{Fill, Plan, Relation, Rule};
use super::reads::Kind;
use super::search::Search;
use super::shape::{Group, Making, Scale, Shape};
use super::sizes::Size;

/// A plan is first made legal with every size at this, which is quick and still shows most conditions.
const TRIAL_SIZE: i64 = 40;
const SMALL_SIZE: i64 = 5;
/// A statement that gives a bound on the number of test cases seldom gives a greater one. A validator
/// may have made a greater one up, so that many cases get only small values.
const FEW_CASES: i64 = 100;
/// So many sizes may get an input of their own, when all cannot be great at once.
const MOST_RIVALS: usize = 3;

/// Each kind of value, with its name and what it means.
const KINDS: [(Fill, &str, &str); 6] = [
    (Fill::Greatest, "greatest", "every value at its greatest"),
    (Fill::Least, "least", "every value at its least"),
    (Fill::Rising, "rising", "rising values"),
    (Fill::Falling, "falling", "falling values"),
    (Fill::Path, "path", "edges that form a path"),
    (Fill::Star, "star", "edges that form a star"),
];

/// Fills in the bounds that only a condition sets, and returns the groups of shapes to try.
pub(super) fn groups(
    search: &Search<'_>,
    sizes: &mut [Size],
    literals: &[i64],
) -> Result<Vec<Group>> {
    let Some(base) = legal_base(search, sizes)? else { return Ok(Vec::new()) };
    for size in sizes.iter_mut().filter(|size| size.bound.is_none()) {
        size.bound = hidden_bound(search, &base, size.place, literals)?;
    }
    search.start_again();
    let mut groups = large(search, &base, sizes)?;
    search.start_again();
    groups.extend(small(search, &base)?);
    Ok(groups)
}

/// A legal plan with small sizes: the same for each, or else those of a sample.
fn legal_base(search: &Search<'_>, sizes: &[Size]) -> Result<Option<Plan>> {
    let samples = search.samples;
    let mut even = samples.plan();
    let mut sampled = even.clone();
    let longest = samples.each.iter().max_by_key(|reads| reads.length);
    for size in sizes {
        let place = samples.place(size.place);
        let as_size = |cap| {
            move |rule: &mut Rule| {
                rule.fill = Fill::Greatest;
                rule.is_size = true;
                rule.cap = cap;
                rule.partner = None;
                rule.ties.retain(|tie| tie.other != place.number);
            }
        };
        let trial = match size.bound {
            _ if size.counts_cases => 1,
            Some(bound) if sizes.len() <= 3 => bound.min(TRIAL_SIZE),
            Some(bound) => bound.min(TRIAL_SIZE / 4),
            None => place.greatest,
        };
        let own = longest.and_then(|reads| reads.place(size.place)).unwrap_or(place);
        even = even.with(size.place, as_size(trial));
        sampled = sampled.with(size.place, as_size(if size.counts_cases { 1 } else { own.first }));
    }
    match search.mend(&even)? {
        None if sampled != even => search.mend(&sampled),
        mended => Ok(mended),
    }
}

/// The number in the validator's source that is legal here, while those just above it are not.
fn hidden_bound(
    search: &Search<'_>,
    base: &Plan,
    place: usize,
    literals: &[i64],
) -> Result<Option<i64>> {
    let least = base.with_sizes(|_| 1);
    let start = if search.is_legal(&least.with(place, |rule| rule.cap = base.rules[&place].cap))? {
        &least
    } else {
        base
    };
    let at = |cap| search.dry_run(&start.with(place, |rule| rule.cap = cap));
    for &literal in
        literals.iter().filter(|&&literal| literal >= search.samples.place(place).greatest)
    {
        let above = at(literal + 2)?;
        if !above.is_legal && !above.is_too_long {
            let is_bound = at(literal)?.is_legal || at(literal - 1)?.is_legal;
            return Ok(is_bound.then_some(literal));
        }
    }
    Ok(None)
}

fn large(search: &Search<'_>, base: &Plan, sizes: &[Size]) -> Result<Vec<Group>> {
    let bounded = sizes.iter().filter(|size| size.bound.is_some());
    let (cases, inner): (Vec<&Size>, Vec<&Size>) = bounded.partition(|size| size.counts_cases);
    let cases = cases.first().copied();
    if cases.is_none() && inner.is_empty() {
        return Ok(Vec::new());
    }
    let few_cases =
        cases.map(|size| Size { bound: size.bound.min(Some(FEW_CASES)), ..size.clone() });

    let mut main = raise_each(search, base, &inner)?;
    if let Some(few) = few_cases.as_ref().filter(|_| inner.is_empty()) {
        main = search.raise(&main, &[few])?;
    }
    let sizes_text =
        if cases.is_some() && !inner.is_empty() { "one huge case" } else { "the greatest sizes" };
    let mut shapes = vec![shape("random", &format!("{sizes_text}, with random values"), &main)];
    for (fill, name, about) in KINDS {
        let filled = filled(search, base, &main, fill)?;
        if filled != main {
            shapes.push(shape(name, &format!("{sizes_text}, with {about}"), &filled));
        }
    }
    let modest = with_small_values(search, &main);
    shapes.push(shape(
        "small-values",
        &format!("{sizes_text}, with values as small as the generators'"),
        &modest,
    ));
    let mut groups = vec![Group { scale: Scale::Large, shapes }];

    // Sizes may trade against each other, as under a bound on their product.
    search.start_again();
    let reached = search.dry_run(&main)?;
    let rivals = inner.iter().filter(|size| {
        Some(reached.greatest(size.place)) < size.bound.map(|bound| bound - bound / 4)
    });
    for (index, size) in rivals.take(MOST_RIVALS).enumerate() {
        let least = base.with_sizes(|_| 1);
        let start = if search.is_legal(&least)? { &least } else { base };
        let plan = raise_each(search, &search.raise(start, &[size])?, &inner)?;
        if search.dry_run(&plan)?.greatest(size.place) > reached.greatest(size.place) {
            let about = format!(
                "{} at its greatest, with the other sizes as great as that allows",
                size.name
            );
            let shapes = vec![shape(&format!("lopsided-{}", index + 1), &about, &plan)];
            groups.push(Group { scale: Scale::Large, shapes });
        }
    }

    if let Some(cases) = cases {
        search.start_again();
        groups.extend(many_cases(search, base, cases, &inner)?);
    }
    Ok(groups)
}

fn many_cases(
    search: &Search<'_>,
    base: &Plan,
    cases: &Size,
    inner: &[&Size],
) -> Result<Option<Group>> {
    let is_few = cases.bound <= Some(FEW_CASES);
    if is_few && inner.is_empty() {
        return Ok(None);
    }
    let mut starts =
        vec![base.with_sizes(|_| 1), base.with_sizes(|cap| cap.min(SMALL_SIZE)), base.clone()];
    if !is_few {
        let modest: Vec<Plan> = starts.iter().map(|plan| with_small_values(search, plan)).collect();
        starts = modest;
    }
    for start in starts {
        let Some(start) = search.mend(&start)? else { continue };
        let most_cases = search.raise(&start, &[cases])?;
        let tiny: Vec<Size> = inner
            .iter()
            .map(|&size| Size { bound: size.bound.min(Some(SMALL_SIZE)), ..size.clone() })
            .collect();
        let (plan, about) = if is_few {
            (
                raise_each(search, &most_cases, inner)?,
                "the most cases, each as large as that allows",
            )
        } else {
            (
                search.raise(&most_cases, &Vec::from_iter(&tiny))?,
                "the most cases, each of them tiny",
            )
        };
        return Ok(Some(Group {
            scale: Scale::ManyCases,
            shapes: vec![shape("many-cases", about, &plan)],
        }));
    }
    Ok(None)
}

/// Together, and then each alone.
fn raise_each(search: &Search<'_>, plan: &Plan, sizes: &[&Size]) -> Result<Plan> {
    let mut plan = search.raise(plan, sizes)?;
    if sizes.len() > 1 {
        for size in sizes {
            plan = search.raise(&plan, &[size])?;
        }
    }
    Ok(plan)
}

fn small(search: &Search<'_>, base: &Plan) -> Result<Vec<Group>> {
    let mut shapes = Vec::new();
    let tiniest = base.with_sizes(|_| i64::MIN);
    let starts = [tiniest, base.with_sizes(|_| 1), base.with_sizes(|_| 2)];
    for start in starts {
        let least = filled(search, &start, &start, Fill::Least)?;
        if search.is_legal(&least)? {
            shapes.push(shape(
                "smallest",
                "the least sizes, with every value at its least",
                &least,
            ));
            break;
        }
    }
    let small =
        search.mend(&base.with_sizes(|cap| cap.min(SMALL_SIZE)))?.unwrap_or_else(|| base.clone());
    for (fill, name, about) in &KINDS[..2] {
        let plan = filled(search, &small, &small, *fill)?;
        shapes.push(shape(&format!("small-{name}"), &format!("small sizes, with {about}"), &plan));
    }
    for seed in 1..=3 {
        let random = Plan { seed, ..small.clone() };
        let ends = filled(search, &random, &random, Fill::Ends)?;
        shapes.push(shape(
            &format!("small-ends-{seed}"),
            "small sizes, with each value at one of its bounds",
            &ends,
        ));
        shapes.push(shape(
            &format!("small-random-{seed}"),
            "small sizes, with values from their whole range",
            &random,
        ));
    }
    Ok(vec![Group { scale: Scale::Small, shapes }])
}

/// A plan with one kind of value at every place where that is legal at the sizes of `trial`.
fn filled(search: &Search<'_>, trial: &Plan, plan: &Plan, fill: Fill) -> Result<Plan> {
    let at_trial_sizes = |other: &Plan| {
        let mut other = other.clone();
        for (place, rule) in other.rules.iter_mut().filter(|(_, rule)| rule.is_size) {
            rule.cap = trial.rules[place].cap;
        }
        other
    };
    let places = &search.samples.places;
    let everywhere = places
        .iter()
        .fold(plan.clone(), |plan, place| with_fill(&plan, place.number, place.kind, fill));
    if everywhere == *plan || search.is_legal(&at_trial_sizes(&everywhere))? {
        return Ok(everywhere);
    }
    let mut plan = plan.clone();
    for place in places {
        let other = with_fill(&plan, place.number, place.kind, fill);
        if other != plan && search.is_legal(&at_trial_sizes(&other))? {
            plan = other;
        }
    }
    Ok(plan)
}

/// Changes the fill of one place, unless that would break something that the samples keep.
fn with_fill(plan: &Plan, place: usize, kind: Kind, fill: Fill) -> Plan {
    let is_for_edges = matches!(fill, Fill::Path | Fill::Star);
    // The widest range, from the least to the greatest, is the one that costs most.
    let starts_range = plan.second_of(place).is_some_and(|second| {
        let is_end = |relation| matches!(relation, Relation::AtLeast | Relation::Greater);
        second.ties.iter().any(|tie| tie.other == place && is_end(tie.relation))
    });
    plan.with(place, |rule| match (rule.fill, fill) {
        _ if kind == Kind::Text && !is_for_edges => rule.letter_fill = fill,
        _ if rule.is_size => {}
        (Fill::Tree, _) if is_for_edges => rule.fill = fill,
        _ if is_for_edges => {}
        (Fill::Random, Fill::Greatest) if starts_range => rule.fill = Fill::Least,
        (Fill::Random, _) | (Fill::Distinct, Fill::Rising | Fill::Falling) => rule.fill = fill,
        _ => {}
    })
}

/// Values that need no room for order or distinctness stay within the range of the samples.
fn with_small_values(search: &Search<'_>, plan: &Plan) -> Plan {
    let mut plan = plan.clone();
    for (&number, rule) in &mut plan.rules {
        let place = search.samples.place(number);
        let has_fixed_bound = search.samples.has_fixed_bound(place);
        if !rule.is_size && rule.fill == Fill::Random && place.kind != Kind::Text && has_fixed_bound
        {
            rule.floor = rule.floor.max(place.least);
            rule.cap = rule.cap.min(place.greatest);
        }
    }
    plan
}

fn shape(name: &str, about: &str, plan: &Plan) -> Shape {
    Shape::new(name, about, Making::Backwards(plan.clone()))
}
