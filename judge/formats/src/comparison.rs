//! Comparing an output with a right answer, where no checker decides.

use gridjudge_differential::output::{Difference, first_wrong_piece, mismatch, pieces};
use strum::{Display, EnumString, VariantNames};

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
/// use gridjudge_differential::Difference;
/// use gridjudge_formats::Comparison;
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
    pub fn accepts(&self, expected: impl AsRef<[u8]>, actual: impl AsRef<[u8]>) -> bool {
        self.first_difference(expected, actual).is_none()
    }

    /// The first place in `actual` where it differs from `expected`.
    pub fn first_difference(
        &self,
        expected: impl AsRef<[u8]>,
        actual: impl AsRef<[u8]>,
    ) -> Option<Difference> {
        let (expected, actual) = (expected.as_ref(), actual.as_ref());
        if expected == actual && self.tolerance.is_none() {
            return None;
        }
        let compare = |wanted: &[u8], found: &[u8]| self.mismatch(wanted, found);
        let place =
            first_wrong_piece(self.pieces(expected), (actual, self.pieces(actual)), compare)?;
        // Where every blank counts, an output that is too short goes wrong at its very end.
        let is_short = self.spacing == Spacing::Exact && expected.starts_with(actual);
        Some(if is_short { Difference::at(actual, actual.len()) } else { place })
    }

    /// The parts that are compared one by one. Where the spacing is exact, each blank is one too.
    fn pieces<'a>(&self, text: &'a [u8]) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
        match self.spacing {
            Spacing::Boj if self.tolerance.is_none() => Box::new(pieces(text)),
            Spacing::Boj | Spacing::Words => {
                Box::new(text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()))
            }
            Spacing::Exact => {
                Box::new(text.chunk_by(|one, next| {
                    !one.is_ascii_whitespace() && !next.is_ascii_whitespace()
                }))
            }
        }
    }

    /// The offset in a piece at which it goes wrong, if it does.
    fn mismatch(&self, wanted: &[u8], found: &[u8]) -> Option<usize> {
        let texts = || str::from_utf8(wanted).ok().zip(str::from_utf8(found).ok());
        if let Some(is_close) = self.tolerance.and_then(|tolerance| {
            texts().and_then(|(wanted, found)| tolerance.allows(wanted, found))
        }) {
            return (!is_close).then_some(0);
        }
        let at = mismatch(wanted, found)?;
        let lower = |text: &str| text.chars().flat_map(char::to_lowercase).collect::<String>();
        let is_same = match self.case {
            LetterCase::Counts => return Some(at),
            LetterCase::Ignored => {
                texts().is_some_and(|(wanted, found)| lower(wanted) == lower(found))
            }
            LetterCase::IgnoredInAscii => false,
        };
        mismatch(&wanted.to_ascii_lowercase(), &found.to_ascii_lowercase()).filter(|_| !is_same)
    }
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
    fn bytes_that_are_not_utf8_are_told_apart() {
        for case in [LetterCase::Counts, LetterCase::Ignored, LetterCase::IgnoredInAscii] {
            let rule = Comparison { case, ..Comparison::default() };
            assert!(
                rule.accepts(b"\xb0\xf5\n", b"\xb0\xf5") && !rule.accepts(b"\xb0\xf5", b"\xb0\xf6")
            );
        }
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
