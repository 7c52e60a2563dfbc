//! Everyday slips, recognised from what the program does.

use std::collections::HashSet;

use crate::note::{Note, NoteKind};
use crate::rule::Rule;
use anyhow::Result;
use gridjudge_formats::{Comparison, LetterCase, Spacing};
use gridjudge_languages::errors::{STACK_OVERFLOW, says};

use super::experiments::{Experiments, Observation};
use crate::failure::FailedRun;
use gridjudge_formats::Fault;
use gridjudge_runner::{Dialogue, Run, Stall};

/// A pattern in outputs counts only if it holds for so many different answers.
const LEAST_ANSWERS: usize = 6;
/// Ways in which an answer stands among other output.
const OTHER_OUTPUT: [fn(&str, &str) -> bool; 3] =
    [ends_with_answer, starts_with_answer, is_answer_among_words];

pub(super) fn has_answer_among_other_output(failure: &FailedRun) -> bool {
    let has =
        |pattern: &fn(&str, &str) -> bool| pattern(&failure.answer_text(), &failure.run.text());
    failure.fault == Fault::WrongAnswer && OTHER_OUTPUT.iter().any(has)
}

/// An output that a laxer rule would take.
pub(super) fn from_comparison(failure: &FailedRun) -> Option<Note> {
    let comparison = failure.broken_comparison()?;
    let any_blanks = Comparison { spacing: Spacing::Words, ..comparison };
    let any_case = Comparison { case: LetterCase::Ignored, ..comparison };
    let both = Comparison { case: LetterCase::Ignored, ..any_blanks };
    let rules = [
        (any_blanks, "Only the blanks differ.", "them, add --compare words"),
        (any_case, "Only the letter case differs.", "it, add --ignore-case"),
        (
            both,
            "Only the blanks and the letter case differ.",
            "them, add --compare words --ignore-case",
        ),
    ];
    let (_, fact, advice) = rules.into_iter().find(|(rule, ..)| {
        rule.accepts(failure.answer().unwrap_or_default(), &failure.run.stdout)
    })?;
    let text = if let Rule::Chosen(_) = *failure.case.rule {
        format!("{fact} For a judge that ignores {advice}.")
    } else {
        fact.into()
    };
    Some(NoteKind::Hint.note(text))
}

pub(super) fn from_dialogue(dialogue: &Dialogue, failure: &FailedRun) -> Option<Note> {
    if dialogue.stall == Some(Stall::Endless) {
        let seconds = failure.run.time.as_secs_f64();
        return Some(NoteKind::Hint.note(format!("It was still talking to the interactor after {seconds:.0} s on the clock, and was stopped.")));
    }
    if dialogue.stall == Some(Stall::Deadlock) {
        return Some(NoteKind::Hint.note(
            "It was waiting, and the interactor had nothing more to say. Flush standard output after each line: \
             endl or fflush(stdout) in C++, flush=True in Python, System.out.flush() in Java.",
        ));
    }
    (failure.fault != Fault::WrongAnswer && says_overflow(&failure.run)).then(stack_overflow)
}

fn says_overflow(run: &Run) -> bool {
    says(&run.stderr, STACK_OVERFLOW)
}

pub(super) fn stack_overflow() -> Note {
    NoteKind::Hint
        .note("The stack overflowed. Look for a recursion that never ends, or goes too deep.")
}

/// The slips that the counterexample shows by itself, or when it is run again in another way.
pub(super) fn from_reruns(
    experiments: &mut Experiments<'_, '_>,
    failure: &FailedRun,
) -> Result<Option<Note>> {
    let mut job = experiments.program().job.for_answer(failure.answer().map_or(0, <[u8]>::len));
    job.limits.time = job.limits.time.min(experiments.time_left() / 2);
    if failure.fault != Fault::WrongAnswer && says_overflow(&failure.run) {
        return Ok(Some(stack_overflow()));
    }
    match failure.fault {
        Fault::Crash
            if failure.run.exit.signal().is_none() && failure.would_accept(&failure.run.stdout) =>
        {
            let exit = failure.run.exit.failure().unwrap_or_default();
            Ok(Some(NoteKind::Hint.note(format!(
                "The output is right, but the program then ends with {exit}. A judge wants 0."
            ))))
        }
        Fault::Memory => {
            // If half the memory is too little for the stack alone, the stack is what took it.
            job.stack = job.limits.memory / 2;
            for word in
                job.command.iter_mut().filter(|word| word.as_encoded_bytes().starts_with(b"-Xss"))
            {
                *word = format!("-Xss{}m", (job.stack >> 22).clamp(1, 512)).into();
            }
            let segfaults = |run: &Run| {
                run.exit.signal() == Some(libc::SIGSEGV) && run.memory <= job.limits.memory
            };
            let run = experiments.run_job(job.clone(), &failure.case.input)?;
            Ok(run.filter(|run| says_overflow(run) || segfaults(run)).map(|_| stack_overflow()))
        }
        _ => Ok(None),
    }
}

/// The slips that show as a pattern over many outputs.
pub(super) fn from_outputs(
    experiments: &mut Experiments<'_, '_>,
    failure: &FailedRun,
) -> Result<Option<Note>> {
    let wrong: Vec<&Observation> = experiments.seen.iter().filter(|seen| seen.failed).collect();
    let varied =
        wrong.iter().map(|seen| &seen.expected).collect::<HashSet<_>>().len() >= LEAST_ANSWERS;
    if failure.fault != Fault::WrongAnswer || !varied {
        return Ok(None);
    }
    let always = |pattern: fn(&str, &str) -> bool| {
        pattern(&failure.answer_text(), &failure.run.text())
            && wrong.iter().all(|seen| holds(pattern, seen))
    };
    if OTHER_OUTPUT.into_iter().any(always) {
        return Ok(Some(NoteKind::Hint.note(format!(
            "The right answer is there, among other output, on all {} failing inputs that were \
             tried. Remove the prompt or the debugging lines, or send them to standard error.",
            wrong.len()
        ))));
    }
    match experiments.problem.pitfalls().confusable {
        Some(confusable) => from_confusable(experiments, confusable),
        None => Ok(None),
    }
}

fn holds(pattern: impl Fn(&str, &str) -> bool, seen: &Observation) -> bool {
    seen.output.as_ref().is_some_and(|output| pattern(&seen.expected, output))
}

/// A program that prints or looks for a digit in place of the letter that looks like it.
fn from_confusable(
    experiments: &mut Experiments<'_, '_>,
    (letter, digit): (char, char),
) -> Result<Option<Note>> {
    let is_right = |expected: &str, output: &str| {
        Comparison::default().accepts(expected, output.replace(digit, &letter.to_string()))
    };
    let wrong = experiments.seen.iter().filter(|seen| seen.failed);
    let with_digit =
        wrong.clone().filter(|seen| seen.expected.contains(letter) && holds(is_right, seen));
    if with_digit.count() >= LEAST_ANSWERS {
        let text = format!("It prints the digit {digit} where the answer has the letter {letter}.");
        return Ok(Some(NoteKind::Hint.note(text)));
    }

    // A program that looks for the digit is right once it is given the digit.
    let with_letter = wrong.filter(|seen| seen.input.contains(letter)).take(2 * LEAST_ANSWERS);
    let (inputs, answers): (Vec<String>, Vec<String>) = with_letter
        .map(|seen| (seen.input.replace(letter, &digit.to_string()), seen.expected.clone()))
        .unzip();
    if inputs.len() < LEAST_ANSWERS {
        return Ok(None);
    }
    let mut job = experiments.program().job.clone();
    job.limits.time = job.limits.time.min(experiments.time_left() / 4);
    // One is tried first, since this is rarely the cause.
    for range in [0..1, 1..inputs.len()] {
        let jobs: Vec<_> = inputs[range.clone()]
            .iter()
            .map(|input| (job.clone(), input.as_str().into()))
            .collect();
        let mut runs = experiments.run_jobs(&jobs)?.into_iter().zip(&answers[range]);
        if !runs.all(|(run, answer)| run.is_some_and(|run| is_right(answer, &run.text()))) {
            return Ok(None);
        }
    }
    Ok(Some(NoteKind::Hint.note(format!(
        "It is right when the input has the digit {digit} for the letter {letter}, so it looks for the wrong one."
    ))))
}

/// Whether this character could be part of an answer like `expected`.
fn continues(expected: &str, letter: char) -> bool {
    let is_number = expected.trim().parse::<i128>().is_ok();
    if is_number {
        letter.is_ascii_digit() || letter == '-'
    } else {
        !letter.is_whitespace() && expected.contains(letter)
    }
}

fn ends_with_answer(expected: &str, output: &str) -> bool {
    let before = output.trim_end().strip_suffix(expected.trim_end());
    before.is_some_and(|before| !before.ends_with(|letter| continues(expected, letter)))
}

fn starts_with_answer(expected: &str, output: &str) -> bool {
    let after = output.trim_start().strip_prefix(expected.trim_end());
    after.is_some_and(|after| after.starts_with(char::is_whitespace))
}

/// Whether the answer is what remains without the lines that have a word in them.
fn is_answer_among_words(expected: &str, output: &str) -> bool {
    let kept = output.lines().filter(|line| {
        !line.contains(|letter: char| letter.is_lowercase() || "=:".contains(letter))
    });
    Comparison::default().accepts(expected, kept.collect::<Vec<_>>().join("\n"))
}
