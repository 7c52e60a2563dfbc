//! Running a generator on a seed, or on choices. In the `languages` crate, `draws.py` is the other
//! side for Python, and `draws.h` for testlib.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use gridjudge_differential::{Choice, Drawn, Recording};
use gridjudge_formats::Role;
use gridjudge_runner::interrupt;
use serde::{Deserialize, Serialize};

use super::hooks::{self, Hooked};
use super::tool::Tool;
use crate::data::Data;
use crate::error::ProblemError;
use crate::problem::Purpose;

/// What stands for the seed among a generator's arguments.
const SEED: &str = "{seed}";
/// The variable that tells `clock.c` how far to shift the clock.
const CLOCK_SHIFT: &str = "GRIDJUDGE_CLOCK_SHIFT";
/// A generator that gives one input for so many seeds may not depend on its seed.
const OTHER_SEEDS: u64 = 30;

/// A program that prints inputs, and its arguments.
pub(crate) struct Generator {
    /// As a recipe names it.
    pub(crate) name: String,
    /// One program may serve with several lists of arguments.
    pub(crate) tool: Arc<Tool>,
    pub(crate) arguments: Vec<String>,
}

/// What a Python generator reads from standard input, since its warm process takes no arguments.
#[derive(Serialize)]
struct Request {
    seed: u64,
    arguments: Vec<String>,
    /// The places in `sys.argv` that hold the seed.
    seed_places: Vec<usize>,
    /// Whether its choices are printed after the input.
    records: bool,
    /// The choices to make, in place of random ones.
    choices: Option<Vec<u64>>,
}

/// What a testlib generator reports.
#[derive(Deserialize)]
struct Draws {
    choices: String,
}

/// What a generator's output depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dependence {
    Seed,
    /// The clock, say.
    Chance,
    Nothing,
}

impl Generator {
    pub(crate) fn generate(&self, seed: u64, purpose: Purpose) -> Result<String> {
        let request = self.request(seed);
        if self.takes_requests() {
            return self.ask(&request, purpose);
        }
        let mut job = self.tool.job(purpose)?;
        let shift = seed % (1 << 20);
        let is_seeded = self.tool.role == Role::Generator;
        if is_seeded {
            job = job.with_arguments(&request.arguments).with(CLOCK_SHIFT, shift);
        }
        let nothing = Data::default();
        let run = if is_seeded && self.tool.uses_testlib() {
            // As `warm.c` reads it.
            let words = format!("{CLOCK_SHIFT}={shift}\0{}\0", request.arguments.join("\0"));
            self.tool.run_warm_or_fresh(&words.into(), &job, &nothing, purpose)?
        } else {
            self.tool.run_fresh(&job, &nothing)?
        };
        self.checked(self.tool.printed(&job, &nothing, run)?)
    }

    /// The choices behind a seed's input, if it made any that can be seen.
    pub(crate) fn record(&self, seed: u64) -> Option<Recording<'_, String>> {
        let (input, choices) = self.draw(seed, None).filter(|(_, choices)| !choices.is_empty())?;
        let replay = Box::new(move |choices: &[Choice]| self.draw(seed, Some(choices)));
        Some(Recording { input, choices, replay, is_trusted: false })
    }

    /// What it prints and draws, from its seed or else from these choices.
    fn draw(&self, seed: u64, choices: Option<&[Choice]>) -> Option<Drawn<String>> {
        let values = choices.map(|choices| choices.iter().map(|choice| choice.value).collect());
        let (input, drawn) = if self.takes_requests() {
            self.draw_in_python(seed, values)?
        } else {
            self.draw_in_testlib(seed, values)?
        };
        let choice = |word: &str| match word.strip_prefix('.') {
            Some(digits) => digits.parse().ok().map(Choice::fraction),
            None => word.parse().ok().map(Choice::integer),
        };
        let choices = drawn.split_whitespace().map(choice).collect::<Option<_>>()?;
        Some((input, choices))
    }

    fn draw_in_python(&self, seed: u64, choices: Option<Vec<u64>>) -> Option<(String, String)> {
        let request = Request { records: true, choices, ..self.request(seed) };
        let printed = self.ask(&request, Purpose::Candidate).ok()?;
        let [before, drawn, after] = printed.split('\0').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((format!("{before}{after}"), drawn.into()))
    }

    fn draw_in_testlib(&self, seed: u64, choices: Option<Vec<u64>>) -> Option<(String, String)> {
        if self.tool.role != Role::Generator {
            return None;
        }
        let mode = if choices.is_some() { "replay" } else { "record" };
        let given: Vec<String> = choices.iter().flatten().map(u64::to_string).collect();
        let time = self.tool.job(Purpose::Candidate).ok()?.limits.time;
        let hooked = Hooked::of(&self.tool)?;
        let run =
            hooked.run(mode, &self.arguments_for(seed), &given.join(" ").into(), time).ok()?;
        let Draws { choices } = hooks::report(&run)?;
        run.succeeded().then(|| Some((String::from_utf8(run.stdout).ok()?, choices)))?
    }

    pub(crate) fn arguments_for(&self, seed: u64) -> Vec<String> {
        self.request(seed).arguments
    }

    /// `input` is what it gave for this seed before.
    pub(crate) fn dependence(&self, seed: u64, input: &str) -> Result<Dependence> {
        if self.generate(seed, Purpose::Report)? != input {
            return Ok(Dependence::Chance);
        }
        let differs = |seed| self.generate(seed, Purpose::Case).map(|again| again != input);
        let varies = (1..=OTHER_SEEDS).any(|step| differs(seed.wrapping_add(step)).unwrap_or(true));
        // A clock in seconds may not have moved yet.
        if !varies || self.tool.reads_clock() {
            interrupt::sleep(Duration::from_millis(1050))?;
        }
        if differs(seed)? {
            return Ok(Dependence::Chance);
        }
        Ok(if varies { Dependence::Seed } else { Dependence::Nothing })
    }

    fn ask(&self, request: &Request, purpose: Purpose) -> Result<String> {
        let line = serde_json::to_string(request)?.into();
        let job = self.tool.job(purpose)?;
        let run = self.tool.run(&job, &line, purpose)?;
        self.checked(self.tool.printed(&job, &line, run)?)
    }

    fn takes_requests(&self) -> bool {
        self.tool.language().is_python() && self.tool.role == Role::Generator
    }

    /// The seed goes last, unless an argument has a place for it.
    fn request(&self, seed: u64) -> Request {
        let mut words = self.arguments.clone();
        if !words.iter().any(|word| word.contains(SEED)) {
            words.push(SEED.into());
        }
        let seed_places =
            (1..=words.len()).filter(|place| words[place - 1].contains(SEED)).collect();
        let arguments = words.iter().map(|word| word.replace(SEED, &seed.to_string())).collect();
        Request { seed, arguments, seed_places, records: false, choices: None }
    }

    fn checked(&self, input: Vec<u8>) -> Result<String> {
        let refusal = |bytes: Vec<u8>| {
            ProblemError::on(
                &bytes.into(),
                format!("{} printed bytes that are not UTF-8", self.tool),
            )
        };
        Ok(String::from_utf8(input).map_err(|error| refusal(error.into_bytes()))?)
    }
}
