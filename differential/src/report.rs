//! How a disagreement is shown.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::comparison::first_difference;
use crate::finding::Finding;
use crate::oracle::Disagreement;
use crate::output::fits_screen;

/// Writes an input to a new file in the folder for temporary files, and leaves it.
///
/// # Errors
///
/// The file cannot be written.
pub fn keep_input(input: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("counterexample-").suffix(".in").tempfile()?;
    file.write_all(input.as_bytes())?;
    Ok(file.keep()?.1)
}

/// It displays with the input and both answers, or with the part of each that fits a screen.
pub struct Report<'a> {
    /// How to get the failing input, or the one that it was shrunk from.
    pub origin: &'a dyn fmt::Display,
    /// The smallest failure.
    pub smallest: &'a Disagreement,
    /// Whether shrinking ran out of its budget.
    pub cut_short: bool,
}

impl Finding<Disagreement> {
    /// How it is shown.
    pub fn report(&self) -> Report<'_> {
        Report { origin: &self.named.origin, smallest: &self.smallest, cut_short: self.cut_short }
    }
}

impl Report<'_> {
    /// A line that says how to see the failure again. A long input is kept in a file for that.
    pub fn replay(&self) -> String {
        let Disagreement { input, actual, .. } = self.smallest;
        let input = match (!fits_screen(input)).then(|| keep_input(input)) {
            None => format!("{input:?}"),
            Some(Ok(path)) => format!("the text of {}", path.display()),
            Some(Err(error)) => {
                format!("{}; the shrunk input could not be saved: {error}", self.origin)
            }
        };
        format!("To replay, call {} on {input}", actual.source)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Disagreement { input, expected, actual } = self.smallest;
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
        let texts = [expected.text(), actual.text()];
        let place = first_difference(&texts[0], &texts[1])
            .filter(|_| !texts.iter().all(|text| fits_screen(text)));
        for (answer, text) in [expected, actual].into_iter().zip(&texts) {
            let Some(place) = place.filter(|_| answer.output.is_ok()) else {
                writeln!(f, "--- {}\n{}", answer.source, text.trim_end())?;
                continue;
            };
            let skipped = place.column.saturating_sub(40);
            let line = text.lines().nth(place.line - 1).unwrap_or("");
            let part: String = line.chars().skip(skipped).take(80).collect();
            writeln!(
                f,
                "--- {}, line {} from column {}\n{part}",
                answer.source,
                place.line,
                skipped + 1
            )?;
        }
        Ok(())
    }
}
