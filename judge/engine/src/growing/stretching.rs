//! The inputs that come from stretching the generators.

use std::cmp::Reverse;

use anyhow::Result;

use super::reads::{HookedValidator, Reads};
use super::samples::Samples;
use super::search::MOST_GROWN_BYTES;
use super::shape::{Group, Making, Scale, Shape};
use super::sizes::Size;
use super::stretch::{Stretch, Stretcher};
use crate::programs::generator::Generator;

/// A seed chooses among a generator's modes, of which some may not stretch. So many are tried.
const SEEDS: u64 = 6;

/// Each generator gives a large input, and more where those in `backwards` fall short.
pub(super) fn groups(
    generators: &[&Generator],
    validator: HookedValidator<'_>,
    samples: &Samples,
    sizes: &[Size],
    backwards: &[Group],
) -> Result<Vec<Group>> {
    let mut reached = Vec::new();
    for group in backwards.iter().filter(|group| group.scale != Scale::Small) {
        if let Making::Backwards(plan) = &group.shapes[0].making {
            reached.push(validator.dry_run(plan, MOST_GROWN_BYTES)?);
        }
    }
    let inner: Vec<&Size> = sizes.iter().filter(|size| !size.counts_cases).collect();
    let needs_variety = !reached.iter().any(|reads| inner.iter().all(|size| size.is_near(reads)));

    let mut groups = Vec::new();
    for generator in generators {
        let stretcher = Stretcher::new(generator, validator, samples, sizes);
        let found = largest(&stretcher, &inner, if needs_variety { 2 } else { 1 })?;
        for (index, (stretch, reads)) in found.into_iter().enumerate() {
            let name = format!("stretched-{}", groups.len() + 1);
            let about = format!("the sizes that {} reaches with its draws raised", generator.name);
            let mut shapes = vec![shape(&name, &about, generator, stretch.clone())];
            if needs_variety && index == 0 {
                for (is_greatest, end) in [(true, "greatest"), (false, "least")] {
                    let name = format!("{name}-{end}");
                    let about = format!("{about}, and its other draws at their {end}");
                    let held = stretcher.held(&stretch, is_greatest)?;
                    shapes.extend(held.map(|held| shape(&name, &about, generator, held)));
                }
            }
            groups.push(Group { scale: Scale::Large, shapes });
            reached.push(reads);
        }

        for size in sizes {
            if reached.iter().any(|reads| size.is_near(reads)) {
                continue;
            }
            let stretcher = Stretcher::new(generator, validator, samples, sizes);
            let Some((stretch, reads)) = alone(&stretcher, size)? else { continue };
            let name = format!("stretched-{}", groups.len() + 1);
            let about = format!(
                "{} as great as {} makes it, with the other sizes small",
                size.name, generator.name
            );
            let scale = if size.counts_cases { Scale::ManyCases } else { Scale::Large };
            groups.push(Group { scale, shapes: vec![shape(&name, &about, generator, stretch)] });
            reached.push(reads);
        }
    }
    Ok(groups)
}

/// So many stretches, those that come nearest to the bounds.
fn largest(
    stretcher: &Stretcher<'_>,
    sizes: &[&Size],
    count: usize,
) -> Result<Vec<(Stretch, Reads)>> {
    let near = |reads: &Reads| sizes.iter().filter(|size| size.is_near(reads)).count();
    let mut found = Vec::new();
    for seed in 0..SEEDS {
        found.extend(stretcher.stretch(seed)?);
        if found.iter().filter(|(_, reads)| near(reads) == sizes.len()).count() == count {
            break;
        }
    }
    found.sort_by_key(|(_, reads)| Reverse((near(reads), reads.length)));
    found.truncate(count);
    Ok(found)
}

fn alone(stretcher: &Stretcher<'_>, size: &Size) -> Result<Option<(Stretch, Reads)>> {
    for seed in 0..SEEDS {
        let found = stretcher.stretch_one(seed, size)?;
        if found.as_ref().is_some_and(|(_, reads)| size.is_near(reads)) {
            return Ok(found);
        }
    }
    Ok(None)
}

fn shape(name: &str, about: &str, generator: &Generator, stretch: Stretch) -> Shape {
    Shape::new(name, about, Making::Stretched(generator.name.clone(), stretch))
}
