//! A disagreement after shrinking, and how it is shown.

use std::fmt;
use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

use super::case::{Case, Origin};
use super::differential::{Answer, Disagreement, Oracle};
use super::output::first_difference;
use super::panics::naming;
use super::shrink::shrink_case;

/// The bytes of candidates that shrinking may try: a few seconds of work at any size.
const SHRINK_BYTES: usize = 40_000_000;
/// What any candidate counts as, however short.
const CANDIDATE_BYTES: usize = 2000;

/// Whether a text is small enough to put on a screen.
pub fn fits_screen(text: &str) -> bool {
    text.len() <= 1500 && text.bytes().filter(|&byte| byte == b'\n').count() <= 36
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
    pub(crate) fn shrink(
        oracle: &Oracle<'_>,
        case: Case,
        first: Disagreement,
        on_attempt: &dyn Fn(),
    ) -> Self {
        let label = format!("an input that was being shrunk from {}", case.origin);
        let examine = |input: &str| naming(&label, input, || oracle.examine(input, None).err());
        // A stored answer is about one input only.
        let first = match first.actual.method {
            Answer::STORED => match examine(&case.input) {
                Some(found) => *found,
                None => return Self { origin: case.origin, smallest: first, cut_short: false },
            },
            _ => first,
        };
        let (mut smallest, mut spent) = (first.clone(), 0);
        let (origin, _) = shrink_case(oracle.problem, case.origin, &case.input, |input| {
            spent += (oracle.problem.cost)(input).max(CANDIDATE_BYTES);
            if spent > SHRINK_BYTES {
                return Break(());
            }
            on_attempt();
            let found = examine(input).filter(|found| found.actual.method == first.actual.method);
            Continue(found.is_some_and(|found| {
                if (input.len(), input) < (smallest.input.len(), &smallest.input) {
                    smallest = *found;
                }
                true
            }))
        });
        Self { origin, smallest, cut_short: spent > SHRINK_BYTES }
    }

    /// Writes the smallest input to a new file in the folder for temporary files, and leaves it.
    ///
    /// # Errors
    ///
    /// The file cannot be written.
    pub fn keep_input(&self) -> io::Result<PathBuf> {
        let mut file =
            tempfile::Builder::new().prefix("counterexample-").suffix(".in").tempfile()?;
        file.write_all(self.smallest.input.as_bytes())?;
        Ok(file.keep()?.1)
    }

    /// The report for a test or a fuzz target to panic with.
    pub(crate) fn report(&self) -> String {
        let input = &self.smallest.input;
        let replay = if fits_screen(input) {
            format!("{input:?}")
        } else {
            match self.keep_input() {
                Ok(path) => format!("the text of {}", path.display()),
                Err(error) => {
                    format!("{}; the shrunk input could not be saved: {error}", self.origin)
                }
            }
        };
        format!("{self}To replay, call {} on {replay}", self.smallest.actual.method)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Disagreement { input, expected, actual } = &self.smallest;
        writeln!(f, "{} and {} disagree on {}", expected.method, actual.method, self.origin)?;
        if self.cut_short {
            writeln!(f, "Shrinking stopped at its limit, so a smaller input may fail too.")?;
        }
        if fits_screen(input) {
            writeln!(f, "--- input\n{}", input.trim_end())?;
        } else {
            let header: String =
                input.chars().take(60).take_while(|&letter| letter != '\n').collect();
            writeln!(f, "--- input, shrunk to {} bytes\n{header}\n…", input.len())?;
        }
        let texts = [expected.text(), actual.text()];
        let place = first_difference(&texts[0], &texts[1])
            .filter(|_| !texts.iter().all(|text| fits_screen(text)));
        for (answer, text) in [expected, actual].into_iter().zip(&texts) {
            let Some(place) = place.filter(|_| answer.output.is_ok()) else {
                writeln!(f, "--- {}\n{}", answer.method, text.trim_end())?;
                continue;
            };
            let skipped = place.column.saturating_sub(40);
            let line = text.lines().nth(place.line - 1).unwrap_or("");
            let part: String = line.chars().skip(skipped).take(80).collect();
            writeln!(
                f,
                "--- {}, line {} from column {}\n{part}",
                answer.method,
                place.line,
                skipped + 1
            )?;
        }
        Ok(())
    }
}

/// The same as `Display`, so that `unwrap` shows the report and not a megabyte of input.
impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Finding {}
