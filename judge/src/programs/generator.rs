//! Running a generator on a seed, or a Python one on choices. `warm/draws.py` is the other side.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::{Choice, Drawn};

use super::tool::{Purpose, Role, Tool};
use crate::blame::blame;
use crate::runner::Job;

/// A generator that gives one input for so many seeds may not depend on its seed.
const OTHER_SEEDS: u64 = 30;

/// The job, and its standard input. A warm process takes no arguments, so Python reads the seed.
fn job(generator: &Tool, seed: u64, purpose: Purpose) -> Result<(Job, String)> {
    let mut job = generator.job(purpose)?;
    if generator.role == Role::Single {
        return Ok((job, String::new()));
    } else if generator.is_python() {
        return Ok((job, seed.to_string()));
    }
    job.command.push(seed.to_string().into());
    Ok((job.with("GRIDJUDGE_CLOCK_SHIFT", seed % (1 << 20)), String::new()))
}

pub(super) fn generate(generator: &Tool, seed: u64, purpose: Purpose) -> Result<String> {
    if !generator.is_python() || generator.role == Role::Single {
        return afresh(generator, seed);
    }
    text(generator, generator.output(&seed.to_string(), purpose)?)
}

pub(super) fn afresh(generator: &Tool, seed: u64) -> Result<String> {
    let (job, request) = job(generator, seed, Purpose::Case)?;
    text(generator, generator.printed(&job, &request, generator.run_afresh(&job, &request)?)?)
}

fn text(generator: &Tool, input: String) -> Result<String> {
    match input.contains(char::REPLACEMENT_CHARACTER) {
        true => Err(blame(format!("{generator} printed bytes that are not UTF-8"), &input)),
        false => Ok(input),
    }
}

/// What a Python generator prints and draws, from its seed or else from these choices.
pub(super) fn draw(generator: &Tool, seed: u64, choices: Option<&[Choice]>) -> Option<Drawn> {
    let request = match choices {
        None => format!("{seed} record"),
        Some(choices) => {
            let values = choices.iter().map(|choice| format!(" {}", choice.value));
            format!("{seed} replay{}", values.collect::<String>())
        }
    };
    let printed = generator.output(&request, Purpose::Trial).ok()?;
    let [before, drawn, after] = printed.split('\0').collect::<Vec<_>>()[..] else { return None };
    let choice = |word: &str| match word.strip_prefix('.') {
        Some(digits) => digits.parse().ok().map(Choice::fraction),
        None => word.parse().ok().map(Choice::integer),
    };
    Some((format!("{before}{after}"), drawn.split_whitespace().map(choice).collect::<Option<_>>()?))
}

/// What a generator's output depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dependence {
    Seed,
    /// The clock, say.
    Chance,
    Nothing,
}

/// `input` is what it gave for this seed before.
pub(super) fn dependence(generator: &Tool, seed: u64, input: &str) -> Result<Dependence> {
    let differs = |seed| generate(generator, seed, Purpose::Case).map(|again| again != input);
    if afresh(generator, seed)? != input {
        return Ok(Dependence::Chance);
    }
    let varies = (1..=OTHER_SEEDS).any(|step| differs(seed.wrapping_add(step)).unwrap_or(true));
    // A clock in seconds may not have moved yet.
    if !varies || generator.reads_clock() {
        thread::sleep(Duration::from_millis(1050));
    }
    Ok(match (differs(seed)?, varies) {
        (true, _) => Dependence::Chance,
        (false, true) => Dependence::Seed,
        (false, false) => Dependence::Nothing,
    })
}
