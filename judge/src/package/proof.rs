//! Trying a reference, a checker and an interactor on the first cases, before any verdict rests on them.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use gridjudge_differential::{Case, Checker, Oracle, ProblemError, Purpose, Schedule};

use super::Package;
use super::checker::CheckerProgram;
use super::interactor::InteractorProgram;
use super::tool::{IO_ADVICE, Tool};
use crate::runner::Job;

/// A reference that has printed nothing for this long, or on all the usual cases, never will.
const SILENT_TIME: Duration = Duration::from_secs(10);
/// A checker must reject something on one of so many cases that have an answer.
const CHECKER_CASES: usize = 20;
/// So many cases may have a defect before the proof is over.
const MOST_DEFECTS: usize = 20;

/// It runs only as many cases as it needs, which is usually one.
pub(super) fn prove(package: &Package, seed: u64) -> Result<()> {
    // A contest's validators end with statuses that no broken program gives by chance.
    if package.is_contest() {
        return Ok(());
    }
    if let Some(interactor) = &package.interactor {
        return prove_interactor(package, interactor, seed);
    }
    let is_official = package.profile.has_official_tests;
    if is_official && package.checker.is_none() {
        return Ok(());
    }
    let reference =
        if is_official { "the answer file".into() } else { package.reference()?.to_string() };
    let oracle = Oracle::new(package, 0);
    let mut unproved = package.checker.as_ref();
    let mut silent = 0;
    let mut printed = 0;
    let start = Instant::now();
    for (index, case) in sound_cases(package, seed)?.enumerate() {
        let mut case = case?;
        if index == 0 && !is_official {
            ensure_no_named_files(package.reference()?, &case.input)?;
        }
        // An answer file that is empty shows that silence is meant.
        let is_silence_meant = case.answer.as_ref().is_some_and(|stored| stored.trim().is_empty());
        case.answer.take_if(|_| !is_official);
        let case = oracle.answered(case)?;
        match case.answer {
            None => {}
            Some(answer) if answer.trim().is_empty() && !is_silence_meant => silent += 1,
            Some(answer) => {
                printed += 1;
                if let Some(checker) = unproved
                    && is_proved(checker, &reference, &case.input, &answer)
                        .with_context(|| case.origin.to_string())?
                {
                    unproved = None;
                }
            }
        }
        let is_done = printed > 0 && unproved.is_none();
        if is_done || printed == CHECKER_CASES || start.elapsed() > SILENT_TIME {
            break;
        }
    }

    let message = match unproved {
        _ if printed == 0 && silent > 0 => {
            format!("no verdict: {reference} printed nothing on any of {silent} cases. {IO_ADVICE}")
        }
        Some(checker) if printed > 0 => format!(
            "no verdict: {} rejected no empty or garbled output on the first {printed} cases. {} A \
             checker that only defines a function, as DMOJ's do, is not supported.",
            checker.tool,
            checker.advice()
        ),
        _ => return Ok(()),
    };
    bail!(ProblemError { message, input: None })
}

fn prove_interactor(package: &Package, interactor: &InteractorProgram, seed: u64) -> Result<()> {
    let oracle = Oracle::new(package, 0);
    let mut tried = 0;
    for case in sound_cases(package, seed)?.take(CHECKER_CASES) {
        let case = oracle.answered(case?)?;
        if interactor.rejects_nonsense(&case.input, &case.answer.unwrap_or_default())? {
            return Ok(());
        }
        tried += 1;
    }
    // One that only passes words on leaves the verdict to the checker.
    if tried == 0 || package.checker.is_some() {
        return Ok(());
    }
    let message = format!(
        "no verdict: {} accepted silence and nonsense on the first {tried} cases. It must end with status 1 or 2 \
         to reject, or leave that to a --checker.",
        interactor.tool
    );
    bail!(ProblemError { message, input: None })
}

/// A reference that reads a file which is not there prints nothing, or answers an empty input.
fn ensure_no_named_files(reference: &Tool, input: &str) -> Result<()> {
    let plain = reference.job(Purpose::Case)?;
    if plain.files.is_some() {
        return Ok(());
    }
    let output = |job: &Job| {
        let run = reference.program()?.run(job, input)?;
        anyhow::Ok(run.exit.failure().is_none().then_some(run.stdout))
    };
    for files in reference.possible_files() {
        let without = output(&plain)?;
        let with = output(&Job { files: Some(files.clone()), ..plain.clone() })?;
        // It may choose among several right answers at random, so each run is repeated.
        if with.is_some()
            && with != without
            && output(&Job { files: Some(files.clone()), ..plain.clone() })? == with
            && output(&plain)? == without
        {
            bail!(
                "no verdict: {reference} uses named files in place of the standard streams; add --io {files}"
            );
        }
    }
    Ok(())
}

/// It is an error if the checker does not accept the reference's own answer.
fn is_proved(checker: &CheckerProgram, reference: &str, input: &str, answer: &str) -> Result<bool> {
    let uses_testlib = checker.tool.uses_testlib();
    let advised = |mut error: ProblemError| {
        if !uses_testlib && !error.message.contains(&checker.advice()) {
            error.message = format!("{}\n{}", error.message.trim_end(), checker.advice());
        }
        error
    };
    match checker.objection(input, answer, answer) {
        Ok(None) => {}
        Ok(Some(reason)) => {
            let message =
                format!("{} rejects the answer of {reference} itself. {reason}", checker.tool);
            bail!(advised(ProblemError::on(input, message)));
        }
        Err(error) => bail!(advised(error.downcast()?)),
    }
    if uses_testlib {
        return Ok(true);
    }
    for output in garbled(answer) {
        // To crash on an output is not to reject it.
        if let Some(Some(_)) = ProblemError::tolerated(checker.objection(input, answer, &output))? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Wrong outputs. Most are shaped like the answer, for a checker that can parse nothing else.
fn garbled(answer: &str) -> [String; 4] {
    let shifted = |character: char| match character {
        '9' => '1',
        'z' => 'a',
        'Z' => 'A',
        _ if character.is_ascii_alphanumeric() => char::from(character as u8 + 1),
        _ => character,
    };
    let alike = |character: char| if character.is_ascii_digit() { '1' } else { character };
    [
        answer.chars().map(shifted).collect(),
        String::new(),
        answer.chars().map(alike).collect(),
        "garbled\n".into(),
    ]
}

/// The cases without a defect. Too many with one are an error, so a broken generator is named at once.
fn sound_cases(package: &Package, seed: u64) -> Result<impl Iterator<Item = Result<Case>>> {
    let mut defects = 0;
    let cases = Schedule::new(package, seed).cases(|_| true)?;
    Ok(cases.filter_map(move |case| match case {
        Ok(Case { defect: Some(defect), .. }) => {
            defects += 1;
            (defects > MOST_DEFECTS).then(|| Err(defect.into()))
        }
        case => Some(case),
    }))
}
