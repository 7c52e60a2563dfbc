//! How a disagreement between functions is shown.

use std::fmt;

use crate::files::keep_input;
use crate::finding::Finding;
use crate::oracle::Disagreement;
use crate::output::{Difference, first_difference, fits_screen};
use crate::solver::Answer;

/// Of a long line, so many characters are shown.
const COLUMNS: usize = 80;

impl Finding {
    /// A line that says how to see the failure again. A long input is kept in a file for that.
    pub(crate) fn replay(&self) -> String {
        let Disagreement { input, actual, .. } = &self.smallest;
        let call = format!("To replay, call {} on", actual.source);
        if fits_screen(input) {
            return format!("{call} {input:?}");
        }
        match keep_input(input) {
            Ok(path) => format!("{call} the text of {}", path.display()),
            Err(error) => {
                format!("{call} {}; the shrunk input could not be saved: {error}", self.origin)
            }
        }
    }
}

/// The input and both answers, or the part of each that fits a screen.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Disagreement { input, expected, actual, is_by_checker } = &self.smallest;
        writeln!(f, "{} and {} disagree on {}", expected.source, actual.source, self.origin)?;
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

        let place = if fits_screen(expected.text()) && fits_screen(actual.text()) {
            None
        } else if *is_by_checker {
            // Where two outputs first differ, both may still be right.
            return write_starts(f, [expected, actual]);
        } else {
            first_difference(&expected.text(), &actual.text())
        };
        write_answer(f, expected, place)?;
        write_answer(f, actual, place)
    }
}

/// The same as `Display`, so that `unwrap` shows the report and not a megabyte of input.
impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Finding {}

/// All of an answer, or else its line around this place.
fn write_answer(
    f: &mut fmt::Formatter<'_>,
    answer: &Answer,
    place: Option<Difference>,
) -> fmt::Result {
    let (Ok(text), Some(place)) = (&answer.output, place) else {
        return writeln!(f, "--- {}\n{}", answer.source, answer.text().trim_end());
    };
    let skipped = place.column.saturating_sub(COLUMNS / 2);
    let line = text.lines().nth(place.line - 1).unwrap_or("");
    let part: String = line.chars().skip(skipped).take(COLUMNS).collect();
    writeln!(f, "--- {}, line {} from column {}\n{part}", answer.source, place.line, skipped + 1)
}

fn write_starts(f: &mut fmt::Formatter<'_>, answers: [&Answer; 2]) -> fmt::Result {
    for answer in answers {
        let text = answer.text();
        let start: String = text.lines().next().unwrap_or("").chars().take(COLUMNS).collect();
        writeln!(f, "--- {}, the start of {} bytes\n{start}", answer.source, text.len())?;
    }
    Ok(())
}
