//! What `check` found for one problem.

use std::fmt;
use std::path::PathBuf;

use gridjudge_harness::{
    Answer, Case, Checked, Difference, Finding, Origin, Problem, fits_screen, stored_difference,
};

use crate::style::{BAD, GOOD, printable};
use crate::{output, replay};

pub(super) struct Report {
    pub(super) problem: &'static Problem,
    pub(super) checked: Checked,
    has_tests: bool,
    /// The file that holds a shrunk input too long to show.
    pub(super) kept: Option<PathBuf>,
    /// The answer file that is wrong, and where.
    wrong_answer: Option<(PathBuf, Difference)>,
}

impl Report {
    pub(super) fn new(problem: &'static Problem, checked: Checked, tests: &[Case]) -> Self {
        let (mut kept, mut wrong_answer) = (None, None);
        match &checked.finding {
            Some(Finding { smallest, .. }) if smallest.actual.method == Answer::STORED => {
                let (expected, stored) = (smallest.expected.text(), smallest.actual.text());
                let is_it = |test: &&Case| {
                    test.input == smallest.input && test.stored_output.as_ref() == Some(&stored)
                };
                let file = tests.iter().find(is_it).and_then(|test| test.answer_file.clone());
                wrong_answer = file.zip(stored_difference(&expected, &stored));
            }
            Some(finding) if !fits_screen(&finding.smallest.input) => {
                let warn =
                    |error: &_| output::warning(&format!("cannot save the shrunk input: {error}"));
                kept = finding.keep_input().inspect_err(warn).ok();
            }
            _ => {}
        }
        Self { problem, checked, has_tests: !tests.is_empty(), kept, wrong_answer }
    }

    pub(super) fn is_finding(&self) -> bool {
        self.checked.finding.is_some()
    }

    pub(super) fn place(&self) -> Option<String> {
        let (file, Difference { line, column }) = self.wrong_answer.as_ref()?;
        Some(format!("{}: line {line}, column {column}", file.display()))
    }

    /// A command that prints the answer of the method under suspicion.
    pub(super) fn replay(&self, Finding { origin, smallest, .. }: &Finding) -> String {
        let is_stored = smallest.actual.method == Answer::STORED;
        let method = if is_stored { smallest.expected.method } else { smallest.actual.method };
        let solve =
            format!("{} solve {} --with {method}", self.problem.program(), self.problem.name);
        match (&self.kept, origin) {
            (Some(path), _) => replay::from_file(path, &solve),
            (None, Origin::File(path)) if is_stored => replay::from_file(path, &solve),
            _ => replay::feed(&smallest.input, origin, &solve),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Checked { agreed, skipped, tests, left_out, finding, .. } = &self.checked;
        let style = if finding.is_some() { BAD } else { GOOD };
        write!(f, "{style}{:10}{style:#} {agreed} agreed", self.problem.name)?;
        if self.has_tests {
            write!(f, " ({tests} from --tests)")?;
        }
        write!(
            f,
            ", {skipped} skipped{}",
            if *skipped > 0 { " (too costly for any reference)" } else { "" }
        )?;
        if *left_out > 0 {
            write!(f, ", {left_out} of the usual cases left out by --seconds")?;
        }
        writeln!(f)?;
        let Some(finding) = finding else { return Ok(()) };
        f.write_str(&printable(&finding.to_string()))?;
        if let Some(place) = self.place() {
            writeln!(f, "The stored answer is wrong at {}.", printable(&place))?;
        }
        writeln!(f, "Replay: {}", self.replay(finding))
    }
}
