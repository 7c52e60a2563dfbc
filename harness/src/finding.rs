//! The core's findings, in the released types.

use std::path::PathBuf;
use std::{fmt, io};

use gridjudge_differential::{self as differential, Report, Source};

use crate::{Failure, Origin, Problem};

/// What one method made of an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The method's name, [`Answer::STORED`] or [`Answer::OWN`].
    pub method: &'static str,
    /// Its output.
    pub output: Result<String, Failure>,
}

impl Answer {
    /// Stands for the method when the answer is a `.out` file.
    pub const STORED: &'static str = "stored";
    /// Stands for the method when the answer is from a caller's own function.
    pub const OWN: &'static str = gridjudge_problems::OWN;

    /// The output, or a line that says why there is none.
    pub fn text(&self) -> String {
        self.in_core().text()
    }

    fn in_core(&self) -> differential::Answer {
        let source = match self.method {
            Self::STORED => Source::Stored,
            name => Source::Method(name.to_owned()),
        };
        differential::Answer { source, output: self.output.clone().map_err(Into::into) }
    }
}

pub(crate) fn name(problem: &Problem, source: &Source) -> &'static str {
    let Source::Method(name) = source else { return Answer::STORED };
    let mut names = problem.solvers.iter().chain(problem.references).map(|method| method.name);
    names.find(|known| known == name).unwrap_or(Answer::OWN)
}

/// An input and two answers to it that differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disagreement {
    /// The input.
    pub input: String,
    /// The more trusted answer: a reference's, where one could afford the input.
    pub expected: Answer,
    /// The other.
    pub actual: Answer,
}

impl Disagreement {
    pub(crate) fn of(problem: &Problem, found: differential::Disagreement) -> Self {
        let [expected, actual] = [found.expected, found.actual].map(|answer| Answer {
            method: name(problem, &answer.source),
            output: answer.output.map_err(Into::into),
        });
        Self { input: found.input, expected, actual }
    }

    pub(crate) fn in_core(&self) -> differential::Disagreement {
        let (expected, actual) = (self.expected.in_core(), self.actual.in_core());
        differential::Disagreement { input: self.input.clone(), expected, actual }
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "--- input\n{}", self.input.trim_end())?;
        for answer in [&self.expected, &self.actual] {
            writeln!(f, "--- {}\n{}", answer.method, answer.text().trim_end())?;
        }
        Ok(())
    }
}

/// A failing case, shrunk. It displays with its input and both answers.
#[derive(Clone)]
#[non_exhaustive]
pub struct Finding {
    /// The smallest failing case that has a name, or a command that makes it.
    pub origin: Origin,
    /// The smallest failing input found.
    pub smallest: Disagreement,
    /// Whether shrinking ran out of its budget, so that a smaller input may fail too.
    pub cut_short: bool,
}

impl Finding {
    pub(crate) fn of(
        problem: &Problem,
        found: differential::Finding<differential::Disagreement>,
    ) -> Self {
        let smallest = Disagreement::of(problem, found.smallest);
        Self { origin: Origin::from(&*found.named.origin), smallest, cut_short: found.cut_short }
    }

    /// Writes the smallest input to a new file in the folder for temporary files, and leaves it.
    ///
    /// # Errors
    ///
    /// The file cannot be written.
    pub fn keep_input(&self) -> io::Result<PathBuf> {
        differential::keep_input(&self.smallest.input)
    }

    pub(crate) fn with_report<T>(&self, read: impl FnOnce(Report<'_>) -> T) -> T {
        let smallest = &self.smallest.in_core();
        read(Report { origin: &self.origin, smallest, cut_short: self.cut_short })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_report(|report| report.fmt(f))
    }
}

/// The same as `Display`, so that `unwrap` shows the report and not a megabyte of input.
impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Finding {}
