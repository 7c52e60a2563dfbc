//! The one comparator of outputs.

/// Where two outputs part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

/// The first place where two outputs differ, apart from CRLF, trailing blanks and trailing blank
/// lines.
///
/// ```
/// use gridjudge_harness::{Difference, first_difference};
///
/// assert_eq!(first_difference("O.\n..\n", "O. \r\n..\r\n\r\n"), None);
/// assert_eq!(first_difference("O.\n..\n", "O.\n.O"), Some(Difference { line: 2, column: 2 }));
/// ```
pub fn first_difference(expected: &str, actual: &str) -> Option<Difference> {
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    for line in 1.. {
        let (wanted, found) = match (expected.next(), actual.next()) {
            (None, None) => break,
            (wanted, found) => (wanted.unwrap_or(""), found.unwrap_or("")),
        };
        if wanted != found {
            let alike = wanted.chars().zip(found.chars()).take_while(|(a, b)| a == b).count();
            return Some(Difference { line, column: alike + 1 });
        }
    }
    None
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').map(|line| line.trim_end_matches([' ', '\t', '\r']))
}
