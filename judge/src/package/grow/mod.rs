//! Growing legal inputs at a problem's limits. Its validator knows the limits, and its generators know
//! the structure. Both must use testlib, whose reads and draws can be hooked.
//!
//! ```text
//! steps       the order of all that follows
//! samples     what small inputs keep to, at each place where the validator reads
//! sizes       which of those places are sizes, and their bounds
//! backwards   inputs that the validator makes up itself, by plans that `search` finds
//! stretching  inputs from the generators, with the draws raised that `stretch` finds
//! vet         which of all those can be trusted
//! ```

mod backwards;
mod plan;
mod reads;
mod samples;
mod search;
mod shape;
mod sizes;
mod steps;
mod stretch;
mod stretching;

mod vet;

use std::path::absolute;

use anyhow::{Context, Result, bail};
use gridjudge_differential::{AnyProblem, Bound, Purpose};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Package;
use super::tool::{self, Tool};
use crate::{build, interrupt};
use reads::HookedValidator;
pub(super) use shape::Shape;
use sizes::Size;

/// What was grown is kept with the builds. Raise this when a change here would grow something else.
const VERSION: u32 = 4;

/// All that was grown for one problem.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Growth {
    pub(super) shapes: Vec<Shape>,
    /// The name of each legal input that is not used, and the reason.
    pub(super) dropped: Vec<(String, String)>,
    /// Why nothing could be tried, if so.
    pub(super) obstacle: Option<String>,
    sizes: Vec<Size>,
}

impl Growth {
    /// Grows a package's inputs, unless they were kept. Its reference must have been built.
    pub(super) fn of(package: &Package) -> Result<Self> {
        let Some(validator) = package.validators.0.first().map(|validator| &validator.tool) else {
            return Ok(Self::none("there is no validator"));
        };
        if package.interactor.is_some() {
            return Ok(Self::none("the problem is interactive"));
        }
        if !validator.uses_testlib() {
            return Ok(Self::none("the validator does not use testlib"));
        }
        tool::build(&Vec::from_iter(tools(package)));
        let text = validator.builder.kept_text(recipe(package), sources(package)?, || {
            let growth = steps::grow(package, validator);
            package.show("");
            // A build that was interrupted looks like one that failed, and an obstacle may be removed.
            interrupt::check()?;
            let growth = growth?;
            Ok((serde_json::to_string(&growth)?, growth.obstacle.is_none()))
        })?;
        Ok(serde_json::from_str(&text)?)
    }

    fn none(obstacle: &str) -> Self {
        Self { obstacle: Some(obstacle.into()), ..Self::default() }
    }

    pub(super) fn shape(&self, name: &str) -> Option<&Shape> {
        self.shapes.iter().find(|shape| shape.name == name)
    }

    pub(super) fn bounds(&self) -> Vec<Bound> {
        let bound = |size: &Size| Bound {
            name: size.name.clone(),
            limit: size.bound.unwrap_or_default().unsigned_abs(),
            reached: 0,
        };
        self.sizes.iter().map(bound).collect()
    }

    /// The greatest value that an input has for each size.
    pub(super) fn measure(&self, package: &Package, input: &str) -> Result<Vec<u64>> {
        let reads = hooked_validator(package)?.measure(input)?;
        Ok(self.sizes.iter().map(|size| reads.greatest(size.place).max(0).unsigned_abs()).collect())
    }
}

impl Shape {
    /// Its input, or one like it with no size over `side`. That is legal, but no reference has tried it.
    pub(super) fn input(&self, package: &Package, side: Option<u32>) -> Result<String> {
        let most = side.map_or(i64::MAX, i64::from);
        let making = self.making.with_sizes(|size| size.min(most));
        let name = &self.name;
        let input = making.input(package, hooked_validator(package)?)?;
        match input {
            Some(input) if xxh3_64(input.as_bytes()) == self.hash => Ok(input),
            _ if side.is_none() => bail!("the grown input {name} could not be made again"),
            Some(input) if package.refusal(&input, Purpose::Candidate)?.is_none() => Ok(input),
            _ => bail!("the grown input {name} is not legal with no size over {most}"),
        }
    }
}

fn hooked_validator(package: &Package) -> Result<HookedValidator<'_>> {
    let validator =
        package.validators.0.first().and_then(|validator| HookedValidator::of(&validator.tool));
    validator.context("the validator no longer builds with gridjudge's hooks")
}

/// What decides the result, apart from the contents of files.
fn recipe(package: &Package) -> impl std::hash::Hash {
    let generators: Vec<&str> = package.generators.iter().map(|one| one.name.as_str()).collect();
    let limits = package.profile.limits;
    let files = package.references.first().and_then(|tool| tool.builder.settings.files.clone());
    let checker_style = package.checker.as_ref().map(|checker| checker.style.to_string());
    let is_folder = package.folder.is_some();
    let settings = (
        limits.time,
        limits.memory,
        files.map(|files| files.to_string()),
        checker_style,
        is_folder,
    );
    // Only the programs that build here have a say.
    let builds: Vec<bool> = tools(package).map(|tool| tool.unbuilt().is_none()).collect();
    (VERSION, build::hooks(), generators, settings, builds)
}

fn tools(package: &Package) -> impl Iterator<Item = &Tool> {
    package.generator_tools().chain(package.judging_tools()).chain(&package.references)
}

fn sources(package: &Package) -> Result<Vec<std::path::PathBuf>> {
    let mut paths = Vec::new();
    for tool in tools(package) {
        paths.push(absolute(tool.path())?);
        paths.extend(tool.program().map(|program| program.uses.clone()).unwrap_or_default());
    }
    for test in &package.fixed {
        paths.push(absolute(&test.input)?);
    }
    paths.sort();
    paths.dedup();
    Ok(paths)
}
