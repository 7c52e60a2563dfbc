//! Trying a reference, a checker and an interactor on the first cases, before any verdict rests on them.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use gridjudge_differential::Order;
use gridjudge_formats::{Comparison, Proof};
use gridjudge_runner::Job;

use crate::case::{Case, Expected};
use crate::cases;
use crate::data::Data;
use crate::error::ProblemError;
use crate::note::{Note, NoteKind};
use crate::problem::{Judged, Purpose};
use crate::programs::checker::CheckerProgram;
use crate::programs::interactor::InteractorProgram;
use crate::programs::parts::Parts;
use crate::programs::tool::{IO_ADVICE, Tool};
use crate::rule::Checker;

/// A reference that has printed nothing for this long, or on all the usual cases, never will.
const SILENT_TIME: Duration = Duration::from_secs(10);
/// A checker must reject something on one of so many cases that have an answer.
const CHECKER_CASES: usize = 20;
/// So many cases may have a defect before the proof is over.
const MOST_DEFECTS: usize = 20;

/// It runs only as many cases as it needs, which is usually one. Returns a note if the checker let a
/// garbled output pass.
pub(super) fn prove(problem: &dyn Judged, parts: &Parts, seed: u64) -> Result<Option<Note>> {
    if let Some(interactor) = &parts.interactor {
        return prove_interactor(problem, parts, interactor, seed).map(|()| None);
    }
    let mut unproved = parts.checker.as_ref().filter(|checker| checker.proof == Proof::Needed);
    let mut source = String::from("the answer file");
    let mut leniency = None;
    let mut silent = 0;
    let mut printed = 0;
    let start = Instant::now();
    for (index, case) in sound_cases(problem, seed)?.enumerate() {
        let mut case = case?;
        if case.is_official() && unproved.is_none() {
            break;
        }
        // An answer file that is empty shows that silence is meant.
        let is_silence_meant = case.expected.answer().map(is_blank).transpose()? == Some(true);
        if !case.is_official() {
            source = parts.reference()?.to_string();
            if index == 0 {
                ensure_no_named_files(parts.reference()?, &case.input)?;
            }
            case.expected = Expected::Computed;
        }
        let case = cases::answered(problem, case.as_on_unix()?.unwrap_or(case))?;
        match case.expected.answer() {
            None => {}
            Some(answer) if is_blank(answer)? && !is_silence_meant => silent += 1,
            Some(answer) => {
                printed += 1;
                if let Some(checker) = unproved {
                    let trial = try_checker(checker, &source, &case, answer)
                        .with_context(|| case.origin.to_string())?;
                    unproved = unproved.filter(|_| !trial.has_rejected);
                    leniency = leniency.or(trial.leniency);
                }
            }
        }
        if printed > 0 && unproved.is_none()
            || printed == CHECKER_CASES
            || start.elapsed() > SILENT_TIME
        {
            break;
        }
    }

    let message = match unproved {
        _ if printed == 0 && silent > 0 => {
            format!("no verdict: {source} printed nothing on any of {silent} cases. {IO_ADVICE}")
        }
        Some(checker) if printed > 0 => format!(
            "no verdict: {} rejected no empty or garbled output on the first {printed} cases. {} A \
             checker that only defines a function, as DMOJ's do, is not supported.",
            checker.tool,
            checker.advice()
        ),
        _ => return Ok(leniency),
    };
    bail!(ProblemError { message, input: None })
}

fn is_blank(answer: &Data) -> Result<bool> {
    Ok(answer.size() < 1 << 10 && answer.bytes()?.trim_ascii().is_empty())
}

fn prove_interactor(
    problem: &dyn Judged,
    parts: &Parts,
    interactor: &InteractorProgram,
    seed: u64,
) -> Result<()> {
    let mut tried = 0;
    for case in sound_cases(problem, seed)?.take(if interactor.proof == Proof::Needed {
        CHECKER_CASES
    } else {
        0
    }) {
        let case = cases::answered(problem, case?)?;
        if interactor
            .rejects_nonsense(&case.input, &case.expected.answer().cloned().unwrap_or_default())?
        {
            return Ok(());
        }
        tried += 1;
    }
    // One that only passes words on leaves the verdict to the checker.
    if tried == 0 || parts.checker.is_some() {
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
fn ensure_no_named_files(reference: &Tool, input: &Data) -> Result<()> {
    let plain = reference.job(Purpose::Case)?;
    if plain.files.is_some() {
        return Ok(());
    }
    let output = |job: &Job| {
        let run = reference.program()?.run(job, input)?;
        anyhow::Ok(run.succeeded().then_some(run.stdout))
    };
    for files in reference.builder.possible_files() {
        let with_files = Job { files: Some(files.clone()), ..plain.clone() };
        let (without, with) = (output(&plain)?, output(&with_files)?);
        // It may choose among several right answers at random, so each run is repeated.
        if with.is_some()
            && with != without
            && output(&with_files)? == with
            && output(&plain)? == without
        {
            bail!(
                "no verdict: {reference} uses named files in place of the standard streams; add --io {files}"
            );
        }
    }
    Ok(())
}

/// What a checker made of the garbled outputs for one case.
struct CheckerTrial {
    has_rejected: bool,
    leniency: Option<Note>,
}

/// It is an error if the checker does not accept the answer itself.
fn try_checker(
    checker: &CheckerProgram,
    source: &str,
    case: &Case,
    answer: &Data,
) -> Result<CheckerTrial> {
    let uses_testlib = checker.tool.uses_testlib();
    let advised = |mut error: ProblemError| {
        if !uses_testlib && !error.message.contains(&checker.advice()) {
            error.message = format!("{}\n{}", error.message.trim_end(), checker.advice());
        }
        error
    };
    let right = answer.bytes()?;
    match checker.ruling(&case.input, answer, &right) {
        Ok(Ok(_)) => {}
        Ok(Err(reason)) => {
            let message =
                format!("{} rejects the answer of {source} itself. {reason}", checker.tool);
            bail!(advised(ProblemError::on(&case.input, message)));
        }
        Err(error) => bail!(advised(error.downcast()?)),
    }

    let mut trial = CheckerTrial { has_rejected: uses_testlib, leniency: None };
    for garble in GARBLINGS {
        let output = garble(&right);
        if Comparison::default().accepts(&*right, &output) {
            continue;
        }
        // To crash on an output is neither to reject it nor to accept it.
        match ProblemError::tolerated(checker.ruling(&case.input, answer, &output))? {
            Some(Err(_)) => trial.has_rejected = true,
            Some(Ok(_)) if trial.leniency.is_none() => {
                let start = |text: &[u8]| {
                    String::from_utf8_lossy(&text[..text.len().min(40)]).trim_end().to_owned()
                };
                let text = format!(
                    "When it was tried, {} accepted the garbled output {:?} on {}, where the answer starts {:?}. \
                     If that output is wrong, the checker may pass wrong programs too.",
                    checker.tool,
                    start(&output),
                    case.origin,
                    start(&right)
                );
                trial.leniency = Some(NoteKind::Checker.note(text).about(case.visibility));
            }
            _ => {}
        }
    }
    Ok(trial)
}

/// Makes a wrong output from the answer.
type Garbling = fn(&[u8]) -> Vec<u8>;

/// Most keep the shape of the answer, for a checker that can parse nothing else.
const GARBLINGS: [Garbling; 4] = [
    |answer| answer.iter().map(|&byte| shifted(byte)).collect(),
    |_| Vec::new(),
    |answer| answer.iter().map(|&byte| if byte.is_ascii_digit() { b'1' } else { byte }).collect(),
    |_| b"garbled\n".into(),
];

fn shifted(byte: u8) -> u8 {
    match byte {
        b'9' => b'1',
        b'z' => b'a',
        b'Z' => b'A',
        _ => byte + u8::from(byte.is_ascii_alphanumeric()),
    }
}

/// The cases without a defect. Too many with one are an error, so a broken generator is named at once.
fn sound_cases(problem: &dyn Judged, seed: u64) -> Result<impl Iterator<Item = Result<Case>>> {
    let mut defects = 0;
    let stages = cases::stages(problem, Order::usual(problem, seed), &[])?;
    Ok(stages.into_iter().flat_map(|stage| stage.into_cases()).filter_map(move |case| match case {
        Ok(Case { expected: Expected::Defective(defect), .. }) => {
            defects += 1;
            (defects > MOST_DEFECTS).then(|| Err(defect.into()))
        }
        case => Some(case),
    }))
}
