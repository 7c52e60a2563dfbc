//! Everyday slips, recognised from what the program does.

use std::collections::HashSet;

use anyhow::Result;
use gridjudge_differential::{Comparison, LetterCase, Note, NoteKind, Spacing};

use super::probe::{Observation, Prober};
use crate::fault::{FailedRun, Fault};
use crate::runner::{Dialogue, Run};

/// What runtimes say when the stack runs out.
const OVERFLOWS: [&str; 5] = [
    "RecursionError",
    "java.lang.StackOverflowError",
    "has overflowed its stack",
    "Maximum call stack size exceeded",
    "goroutine stack exceeds",
];
/// A pattern in outputs counts only if it holds for so many different answers.
const LEAST_ANSWERS: usize = 6;
/// Ways in which an answer stands among other output.
const OTHER_OUTPUT: [fn(&str, &str) -> bool; 3] =
    [ends_with_answer, starts_with_answer, is_answer_among_words];

pub(super) fn has_answer_among_other_output(failure: &FailedRun) -> bool {
    let has = |pattern: &fn(&str, &str) -> bool| pattern(&failure.expected, &failure.run.stdout);
    failure.fault == Fault::WrongAnswer && OTHER_OUTPUT.iter().any(has)
}

/// An output that a laxer rule would take. `takes_flags` says whether the user can choose that rule.
pub(super) fn from_comparison(
    comparison: Comparison,
    failure: &FailedRun,
    takes_flags: bool,
) -> Option<Note> {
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
    let (_, fact, advice) = rules
        .into_iter()
        .find(|(rule, ..)| rule.accepts(&failure.expected, &failure.run.stdout))?;
    let text = if takes_flags {
        format!("{fact} For a judge that ignores {advice}.")
    } else {
        fact.into()
    };
    Some(NoteKind::Hint.note(text))
}

pub(super) fn from_dialogue(dialogue: &Dialogue, failure: &FailedRun) -> Option<Note> {
    if dialogue.is_deadlocked {
        return Some(NoteKind::Hint.note(
            "It was waiting, and the interactor had nothing more to say. Flush standard output after each line: \
             endl or fflush(stdout) in C++, flush=True in Python, System.out.flush() in Java.",
        ));
    }
    (failure.fault != Fault::WrongAnswer && says_overflow(&failure.run)).then(stack_overflow)
}

fn says_overflow(run: &Run) -> bool {
    OVERFLOWS.iter().any(|words| run.stderr.contains(words))
}

pub(super) fn stack_overflow() -> Note {
    NoteKind::Hint
        .note("The stack overflowed. Look for a recursion that never ends, or goes too deep.")
}

/// The slips that the counterexample shows by itself, or when it is run again in another way.
pub(super) fn from_reruns(
    prober: &mut Prober<'_, '_>,
    failure: &FailedRun,
) -> Result<Option<Note>> {
    let mut job = prober.program().job.for_answer(failure.expected.len());
    job.limits.time = job.limits.time.min(prober.time_left() / 2);
    if failure.fault != Fault::WrongAnswer && says_overflow(&failure.run) {
        return Ok(Some(stack_overflow()));
    }
    match failure.fault {
        Fault::Crash
            if failure.run.exit.signal().is_none()
                && prober.oracle.accepts(
                    &failure.input,
                    &failure.expected,
                    &failure.run.stdout,
                ) =>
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
            let run = prober.run_job(job.clone(), &failure.input)?;
            Ok(run.filter(|run| says_overflow(run) || segfaults(run)).map(|_| stack_overflow()))
        }
        _ => Ok(None),
    }
}

/// The slips that show as a pattern over many outputs.
pub(super) fn from_outputs(
    prober: &mut Prober<'_, '_>,
    failure: &FailedRun,
) -> Result<Option<Note>> {
    let wrong: Vec<&Observation> = prober.seen.iter().filter(|seen| seen.failed).collect();
    let varied =
        wrong.iter().map(|seen| &seen.expected).collect::<HashSet<_>>().len() >= LEAST_ANSWERS;
    if failure.fault != Fault::WrongAnswer || !varied {
        return Ok(None);
    }
    let always = |pattern: fn(&str, &str) -> bool| {
        pattern(&failure.expected, &failure.run.stdout)
            && wrong.iter().all(|seen| holds(pattern, seen))
    };
    if OTHER_OUTPUT.into_iter().any(always) {
        return Ok(Some(NoteKind::Hint.note(format!(
            "The right answer is there, among other output, on all {} failing inputs that were \
             tried. Remove the prompt or the debugging lines, or send them to standard error.",
            wrong.len()
        ))));
    }
    match prober.problem.pitfalls().confusable {
        Some(confusable) => from_confusable(prober, confusable),
        None => Ok(None),
    }
}

fn holds(pattern: impl Fn(&str, &str) -> bool, seen: &Observation) -> bool {
    seen.output.as_ref().is_some_and(|output| pattern(&seen.expected, output))
}

/// A program that prints or looks for a digit in place of the letter that looks like it.
fn from_confusable(
    prober: &mut Prober<'_, '_>,
    (letter, digit): (char, char),
) -> Result<Option<Note>> {
    let is_right = |expected: &str, output: &str| {
        Comparison::default().accepts(expected, &output.replace(digit, &letter.to_string()))
    };
    let wrong = prober.seen.iter().filter(|seen| seen.failed);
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
    let mut job = prober.program().job.clone();
    job.limits.time = job.limits.time.min(prober.time_left() / 4);
    // One is tried first, since this is rarely the cause.
    for range in [0..1, 1..inputs.len()] {
        let jobs: Vec<_> =
            inputs[range.clone()].iter().map(|input| (job.clone(), input.as_str())).collect();
        let mut runs = prober.run_jobs(&jobs)?.into_iter().zip(&answers[range]);
        if !runs.all(|(run, answer)| run.is_some_and(|run| is_right(answer, &run.stdout))) {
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
    Comparison::default().accepts(expected, &kept.collect::<Vec<_>>().join("\n"))
}
