//! Keeping what was grown with the builds. What depended on time is tried again at each use.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use gridjudge_formats::TimeLimit;
use gridjudge_languages::HOOKS;
use gridjudge_runner::interrupt;

use super::growth::Growth;
use super::steps;
use super::vet::Vetter;
use crate::problem::Judged;
use crate::programs::parts::Parts;
use crate::programs::tool::{self, Tool};

/// Raise this when a change here would grow something else.
const VERSION: u32 = 5;

/// The problem's reference must have been built.
pub(crate) fn kept_or_grown(parts: &Parts, problem: &dyn Judged) -> Result<Growth> {
    let Some(validator) = parts.validators.all.first().map(|validator| &validator.tool) else {
        return Ok(Growth::none("there is no validator"));
    };
    if parts.interactor.is_some() {
        return Ok(Growth::none("the problem is interactive"));
    }
    if !validator.uses_testlib() {
        return Ok(Growth::none("the validator does not use testlib"));
    }
    tool::build(parts.tools());
    let memo = validator.builder.memo(
        recipe(parts),
        parts.tools().flat_map(Tool::files).chain(parts.test_files()).collect(),
    );
    let kept = memo.load().and_then(|text| serde_json::from_str::<Growth>(&text).ok());
    let growth = match kept {
        Some(kept)
            if kept.too_slow.is_empty()
                || Vetter::new(parts, &kept.sizes)?.are_too_slow(&kept.too_slow)? =>
        {
            Ok(kept)
        }
        _ => steps::grow(parts, problem, validator).and_then(|growth| {
            // A build that was interrupted looks like one that failed, and an obstacle may be removed.
            interrupt::check()?;
            if growth.obstacle.is_none()
                && !parts.tools().any(|tool| tool.was_starved.load(Relaxed))
            {
                memo.store(&serde_json::to_string(&growth)?);
            }
            Ok(growth)
        }),
    };
    (parts.show)("");
    growth
}

/// What decides the result, apart from the contents of files.
fn recipe(parts: &Parts) -> impl std::hash::Hash {
    let generators: Vec<&str> = parts.generators.iter().map(|one| one.name.as_str()).collect();
    let time = if let TimeLimit::Stated(time) = parts.limits.time { Some(time) } else { None };
    let files = parts
        .reference()
        .and_then(Tool::program)
        .ok()
        .and_then(|program| program.job.files.clone());
    let deciding = (
        parts.checker.as_ref().map(|checker| checker.style.to_string()),
        format!("{:?}", parts.rule.comparison()),
    );
    // Only the programs that build here have a say.
    let builds: Vec<_> =
        parts.tools().map(|tool| (tool.language().name(), tool.unbuilt().is_none())).collect();
    (
        VERSION,
        HOOKS,
        generators,
        (time, parts.limits.memory, parts.allowances),
        files,
        deciding,
        parts.growing,
        builds,
    )
}
