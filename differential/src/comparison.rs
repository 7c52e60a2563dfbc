//! Comparing an output with a right answer, where no checker decides.

use strum::{Display, EnumString, VariantNames};

use crate::output::{Difference, offset};

/// What BOJ cuts from the end of a line.
const LINE_BLANKS: [char; 3] = [' ', '\t', '\r'];
/// What it cuts from the end of an output.
const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

/// Which blanks count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Spacing {
    /// All but those at the end of a line or of the output. One space and one line end count alike.
    #[default]
    Boj,
    /// None, except that they separate words.
    Words,
    /// All of them.
    Exact,
}

/// Whether `yes` is as good as `YES`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LetterCase {
    /// It is not.
    #[default]
    Counts,
    /// It is, in any alphabet.
    Ignored,
    /// It is, for the letters A to Z alone.
    IgnoredInAscii,
}

/// The error that a number may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    /// So much, absolutely or relatively. Two integers must be equal.
    Either(f64),
    /// Kattis's rule, which makes no exception for integers. A number must be within one of the two.
    Kattis {
        /// The greatest difference.
        absolute: f64,
        /// The greatest difference, as a share of the right answer.
        relative: f64,
    },
}

/// A rule for comparing outputs. The default is BOJ's.
///
/// ```
/// use gridjudge_differential::{Comparison, Difference};
///
/// let boj = Comparison::default();
/// assert!(boj.accepts("O.\n..\n", "O. \r\n..\r\n\r\n"));
/// assert!(boj.accepts("O.\n..\n", "O. .."));
/// assert_eq!(boj.first_difference(" *\n**\n", "*\n**\n"), Some(Difference { line: 1, column: 1 }));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// Which blanks count.
    pub spacing: Spacing,
    /// Whether letter case counts.
    pub case: LetterCase,
    /// With one, blanks count only if the spacing is exact.
    pub tolerance: Option<Tolerance>,
}

impl Comparison {
    /// Whether `actual` is right, given that `expected` is.
    pub fn accepts(&self, expected: &str, actual: &str) -> bool {
        self.first_difference(expected, actual).is_none()
    }

    /// The first place in `actual` where it differs from `expected`.
    pub fn first_difference(&self, expected: &str, actual: &str) -> Option<Difference> {
        if let Some(tolerance) = self.tolerance {
            return self.first_wrong_word(tolerance, expected, actual);
        }
        if expected == actual {
            return None;
        }
        let mut wanted = self.characters(expected);
        for (at, found) in self.characters(actual) {
            if !wanted.next().is_some_and(|(_, wanted)| self.is_same(wanted, found)) {
                return Some(Difference::at(actual, at));
            }
        }
        wanted.next().map(|_| self.end_of(actual))
    }

    fn first_wrong_word(
        &self,
        tolerance: Tolerance,
        expected: &str,
        actual: &str,
    ) -> Option<Difference> {
        let exactly = Self { spacing: Spacing::Exact, tolerance: None, ..*self };
        let mut wanted = self.words(expected);
        for found in self.words(actual) {
            let is_right = |wanted| {
                tolerance.allows(wanted, found).unwrap_or_else(|| exactly.accepts(wanted, found))
            };
            if !wanted.next().is_some_and(is_right) {
                return Some(Difference::at(actual, offset(actual, found)));
            }
        }
        wanted.next().map(|_| self.end_of(actual))
    }

    /// Where the spacing is exact, each blank is a word too.
    fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let keeps_blanks = self.spacing == Spacing::Exact;
        let pieces = text.split_inclusive(|letter: char| letter.is_ascii_whitespace());
        let parts = pieces.flat_map(move |piece| {
            let (word, blank) = piece.split_at(piece.trim_ascii_end().len());
            [word, if keeps_blanks { blank } else { "" }]
        });
        parts.filter(|part| !part.is_empty())
    }

    /// Where an output that is too short should have gone on.
    fn end_of(&self, actual: &str) -> Difference {
        if self.spacing == Spacing::Exact {
            return Difference::at(actual, actual.len());
        }
        Difference { line: actual.trim_end_matches(BLANKS).lines().count() + 1, column: 1 }
    }

    fn is_same(&self, wanted: char, found: char) -> bool {
        match self.case {
            LetterCase::Counts => wanted == found,
            LetterCase::Ignored => {
                wanted == found || wanted.to_lowercase().eq(found.to_lowercase())
            }
            LetterCase::IgnoredInAscii => wanted.eq_ignore_ascii_case(&found),
        }
    }

    /// The characters that count, with their offsets. A space follows each line or word.
    fn characters<'a>(&self, text: &'a str) -> Box<dyn Iterator<Item = (usize, char)> + 'a> {
        let with_space = |part: &'a str| {
            let start = offset(text, part);
            let characters = part.char_indices().chain([(part.len(), ' ')]);
            characters.map(move |(at, character)| (start + at, character))
        };
        match self.spacing {
            Spacing::Boj => Box::new(trimmed_lines(text).flat_map(with_space)),
            Spacing::Words => Box::new(text.split_ascii_whitespace().flat_map(with_space)),
            Spacing::Exact => Box::new(text.char_indices()),
        }
    }
}

fn trimmed_lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_end_matches(BLANKS).lines().map(|line| line.trim_end_matches(LINE_BLANKS))
}

/// An output without the blanks at the end of each line and at its own end, as BOJ cuts them.
pub fn trimmed(output: &str) -> String {
    trimmed_lines(output).collect::<Vec<_>>().join("\n")
}

impl Tolerance {
    /// `None` unless both words are numbers.
    fn allows(self, expected: &str, actual: &str) -> Option<bool> {
        let right: f64 = expected.parse().ok()?;
        let given: f64 = actual.parse().ok()?;
        match self {
            Self::Either(tolerance) => {
                Some(is_close(tolerance, (expected, right), (actual, given)))
            }
            Self::Kattis { absolute, relative } => right
                .is_finite()
                .then(|| (given - right).abs() <= absolute.max(relative * right.abs())),
        }
    }
}

/// Each number comes with its spelling.
fn is_close(tolerance: f64, (expected, right): (&str, f64), (actual, given): (&str, f64)) -> bool {
    // Two decimals may differ by rounding, even if both happen to end in zeros.
    let are_decimals = expected.contains('.') && actual.contains('.');
    if !are_decimals
        && let Some(right) = integer(expected)
        && let Some(given) = integer(actual)
    {
        return right == given;
    }
    if !right.is_finite() {
        return expected == actual && !given.is_nan();
    }
    // The second term allows for the rounding of the numbers themselves.
    let error = tolerance + 4.0 * f64::EPSILON;
    (given - right).abs() <= error * right.abs().max(1.0)
}

/// The sign and the digits of an integer, however long it is.
fn integer(word: &str) -> Option<(bool, &str)> {
    let (digits, fraction) = word.split_once('.').unwrap_or((word, ""));
    let digits = digits.trim_start_matches(['+', '-']).trim_start_matches('0');
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    is_whole.then_some((word.starts_with('-') && !digits.is_empty(), digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_counts_its_own_blanks() {
        for (expected, actual, by_boj, by_words) in [
            ("1 2\n3\n", "1 2 \t\r\n3\n\n \n", true, true),
            ("1 2\n3\n", "1\n2 3", true, true),
            ("1 2\n", "1 \n2\n", true, true),
            ("", " \n\n", true, true),
            (" *\n**\n", "*\n**\n", false, true),
            ("1 2\n", "1  2\n", false, true),
            ("1 2\n", "1\t2\n", false, true),
            ("1\n2\n", "1\n\n2\n", false, true),
            ("1\n", "\n1\n", false, true),
            ("1 2\n", "12\n", false, false),
            ("1 2\n", "1\n", false, false),
            ("YES\n", "yes\n", false, false),
        ] {
            for (spacing, is_right) in
                [(Spacing::Boj, by_boj), (Spacing::Words, by_words), (Spacing::Exact, false)]
            {
                let rule = Comparison { spacing, ..Comparison::default() };
                assert_eq!(rule.accepts(expected, actual), is_right, "{spacing}: {actual:?}");
                assert_eq!(rule.accepts(actual, expected), is_right, "{spacing}: {expected:?}");
            }
        }
        let any_case = Comparison { case: LetterCase::Ignored, ..Comparison::default() };
        assert!(any_case.accepts("YES É\n", "yes é"));
        assert!(!any_case.accepts("YES\n", " yes"));
    }

    #[test]
    fn a_difference_is_placed_in_the_output_as_it_was_printed() {
        for (actual, line, column) in [("a \r\n곰x\n", 2, 2), ("a\n\n곰b", 2, 1), ("a \n", 2, 1)]
        {
            let place = Comparison::default().first_difference("a\n곰b\n", actual);
            assert_eq!(place, Some(Difference { line, column }), "{actual:?}");
        }
    }

    #[test]
    fn kattiss_tolerances_are_separate_and_cover_integers() {
        let rule = |absolute, relative, spacing| Comparison {
            spacing,
            case: LetterCase::IgnoredInAscii,
            tolerance: Some(Tolerance::Kattis { absolute, relative }),
        };
        for (rule, expected, actual, is_right) in [
            (rule(0.1, 0.0, Spacing::Words), "100 YES", "100.05\nyes", true),
            (rule(0.1, 0.0, Spacing::Words), "100", "101", false),
            (rule(0.0, 0.1, Spacing::Words), "100", "101", true),
            (rule(0.0, 0.1, Spacing::Words), "0.01", "0.02", false),
            (rule(0.1, 0.1, Spacing::Words), "1", "nan", false),
            (rule(0.1, 0.1, Spacing::Words), "É", "é", false),
            (rule(0.1, 0.1, Spacing::Exact), "1 2\n", "1.01 2\n", true),
            (rule(0.1, 0.1, Spacing::Exact), "1 2\n", "1  2\n", false),
            (rule(0.1, 0.1, Spacing::Exact), "1 2\n", "1 2", false),
        ] {
            assert_eq!(rule.accepts(expected, actual), is_right, "{expected:?} and {actual:?}");
        }
        let place = rule(0.1, 0.0, Spacing::Words).first_difference("1\n2 3", "1.01\n2.0 4");
        assert_eq!(place, Some(Difference { line: 2, column: 5 }));
    }

    #[test]
    fn tolerance_is_absolute_or_relative_and_spares_integers_and_nan() {
        let rule = Comparison { tolerance: Some(Tolerance::Either(1e-6)), ..Comparison::default() };
        let huge = "9".repeat(400);
        for (expected, actual, is_right) in [
            ("0.5 YES 3", "0.500001\nYES 3.0000001", true),
            ("0.5", "0.500002", false),
            ("1000000.0", "1000001.0", true),
            ("1234567.3", "1.234567e+06", true),
            ("0", "-0.000", true),
            ("1000000000000000000", "1000000000000000001", false),
            ("1000000000000", "1000000000001.00", false),
            (&huge, &huge, true),
            (&huge, &huge[1..], false),
            ("0.5", "nan", false),
            ("-nan", "-nan", false),
            ("1e308", "inf", false),
            ("inf", "5", false),
            ("0.5", "0.5 0.5", false),
            ("YES", "yes", false),
        ] {
            assert_eq!(rule.accepts(expected, actual), is_right, "{expected} and {actual}");
        }
    }
}
