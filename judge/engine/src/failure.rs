//! What one run of a program amounts to.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Result;
use gridjudge_formats::{Comparison, Fault};
use gridjudge_languages::errors::{OUT_OF_MEMORY, says};
use gridjudge_runner::{Limits, Run};

use crate::case::{Case, Expected};
use crate::data::Data;

/// A failure with a longer output is not run again for the notes, since each run would hold one more.
const LONG_OUTPUT_BYTES: usize = 16 << 20;

/// Limits come first, since a program that breaks one is killed and so also looks crashed. It does not
/// look at the output.
pub(crate) fn fault_of(run: &Run, limits: Limits) -> Option<Fault> {
    if run.breach.is_some() {
        Some(Fault::Crash)
    } else if run.overflowed {
        Some(Fault::Output)
    } else if run.memory > limits.memory || !run.succeeded() && says(&run.stderr, OUT_OF_MEMORY) {
        Some(Fault::Memory)
    } else if run.time > limits.time {
        Some(Fault::Time)
    } else {
        (!run.succeeded()).then_some(Fault::Crash)
    }
}

/// A program's failure on one case. It is cheap to clone.
#[derive(Clone)]
pub struct FailedRun {
    /// How it failed.
    pub fault: Fault,
    /// The case, as the program got it.
    pub case: Case,
    /// What the program did.
    pub run: Arc<Run>,
    /// Why a checker or an interactor rejects the output, if it says.
    pub reason: String,
    /// It decides the order of a set of strings in Python.
    pub(crate) hash_seed: u32,
}

impl FailedRun {
    /// Reads the case's files, which may be gone when the failure is shown.
    pub(crate) fn new(
        fault: Fault,
        case: &Case,
        run: Run,
        reason: String,
        hash_seed: u32,
    ) -> Result<Self> {
        let mut case = Case { input: Data::Memory(case.input.bytes()?), ..case.clone() };
        if let Expected::Official(answer)
        | Expected::Claimed(answer)
        | Expected::Reference(answer) = &mut case.expected
        {
            *answer = Data::Memory(answer.bytes()?);
        }
        Ok(Self { fault, case, run: Arc::new(run), reason, hash_seed })
    }

    /// The input.
    pub fn input(&self) -> &[u8] {
        in_memory(&self.case.input)
    }

    /// The right answer, if there is one to be had.
    pub fn answer(&self) -> Option<&[u8]> {
        self.case.expected.answer().map(in_memory)
    }

    /// The input, with U+FFFD for bytes that are not UTF-8.
    pub fn input_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.input())
    }

    /// The same for the answer. It is empty if there is none.
    pub fn answer_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.answer().unwrap_or_default())
    }

    /// The rule for comparing outputs that it breaks, if that is how it failed.
    pub fn broken_comparison(&self) -> Option<Comparison> {
        self.case.rule.comparison().filter(|_| self.fault == Fault::WrongAnswer)
    }

    /// Whether the case's rule takes this output.
    pub(crate) fn would_accept(&self, output: &[u8]) -> bool {
        let Case { input, expected, rule, .. } = &self.case;
        expected.answer().is_some_and(|answer| rule.accepts(input, answer, output))
    }

    pub(crate) fn has_long_output(&self) -> bool {
        self.run.stdout.len().max(self.answer().map_or(0, <[u8]>::len)) > LONG_OUTPUT_BYTES
    }
}

fn in_memory(data: &Data) -> &[u8] {
    let Data::Memory(bytes) = data else { unreachable!("a failure has read its files") };
    bytes
}
