//! What `check` found for one problem.

use std::fmt;
use std::path::PathBuf;

use gridjudge_differential::{
    Author, Checked, Difference, Finding, Origin, Problem, fits_screen, keep_input,
    stored_difference,
};

use gridjudge_formats::Test;

use crate::style::{BAD, GOOD, printable};
use crate::{output, replay};

pub(super) struct Report<'a> {
    pub(super) problem: &'a Problem,
    pub(super) checked: Checked,
    has_tests: bool,
    /// The file that holds a shrunk input too long to show.
    pub(super) kept: Option<PathBuf>,
    /// The answer file that is wrong, and where.
    wrong_answer: Option<(PathBuf, Difference)>,
}

impl<'a> Report<'a> {
    pub(super) fn new(problem: &'a Problem, checked: Checked, tests: &[Test]) -> Self {
        let mut kept = None;
        let mut wrong_answer = None;
        match &checked.finding {
            Some(Finding { origin: Origin::Test(path), smallest, .. })
                if smallest.actual.source == Author::Stored =>
            {
                let file = tests
                    .iter()
                    .find(|test| test.input == *path)
                    .and_then(|test| test.answer.clone());
                wrong_answer =
                    file.zip(stored_difference(&smallest.expected.text(), &smallest.actual.text()));
            }
            Some(finding) if !fits_screen(&finding.smallest.input) => {
                match keep_input(&finding.smallest.input) {
                    Ok(path) => kept = Some(path),
                    Err(error) => {
                        output::warning(&format!("cannot save the shrunk input: {error}"))
                    }
                }
            }
            _ => {}
        }
        Self { problem, checked, has_tests: !tests.is_empty(), kept, wrong_answer }
    }

    pub(super) fn place(&self) -> Option<String> {
        let (file, Difference { line, column }) = self.wrong_answer.as_ref()?;
        Some(format!("{}: line {line}, column {column}", file.display()))
    }

    /// A command that prints the answer of the method under suspicion.
    pub(super) fn replay(&self, Finding { origin, smallest, .. }: &Finding) -> String {
        let is_stored = smallest.actual.source == Author::Stored;
        let method = if is_stored { &smallest.expected.source } else { &smallest.actual.source };
        let solve =
            format!("{} solve {} --with {method}", self.problem.program(), self.problem.name);
        match (&self.kept, origin) {
            (Some(path), _) => replay::from_file(path, &solve),
            (None, Origin::Test(path)) if is_stored => replay::from_file(path, &solve),
            _ => replay::feed(&smallest.input, origin, &solve),
        }
    }
}

impl fmt::Display for Report<'_> {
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
