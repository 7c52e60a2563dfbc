//! Comparing outputs.

/// Whether a text is small enough to put on a screen.
pub fn fits_screen(text: &str) -> bool {
    text.len() <= 1500 && text.bytes().filter(|&byte| byte == b'\n').count() <= 36
}

/// Where two outputs part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

impl Difference {
    pub(crate) fn at(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        Self { line: before.matches('\n').count() + 1, column }
    }
}

/// The first place where an answer file is wrong. It may be as untidy as an input: any line ends,
/// blank lines, blanks between letters, lower case and leading zeros make no difference.
///
/// ```
/// use gridjudge_differential::{Difference, stored_difference};
///
/// assert_eq!(stored_difference("O.\n..\n", "\ro .\r\r. ."), None);
/// assert_eq!(stored_difference("12\n", "\n 1 2"), Some(Difference { line: 2, column: 2 }));
/// ```
pub fn stored_difference(expected: &str, stored: &str) -> Option<Difference> {
    if expected.split_ascii_whitespace().eq(stored.split_ascii_whitespace()) {
        return None;
    }
    let stored = stored.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut lines = stored.split(['\n', '\r']).zip(1..).filter(|(text, _)| !text.trim().is_empty());
    let mut last = 0;
    for wanted in expected.lines().filter(|line| !line.trim().is_empty()) {
        let Some((found, line)) = lines.next() else {
            return Some(Difference { line: last + 1, column: 1 });
        };
        if let Some(at) = line_difference(wanted, found) {
            return Some(Difference { line, column: found[..at].chars().count() + 1 });
        }
        last = line;
    }
    lines.next().map(|(_, line)| Difference { line, column: 1 })
}

/// Compares a line of numbers by their values, and any other letter by letter.
fn line_difference(wanted: &str, found: &str) -> Option<usize> {
    let number = |word: &str| word.parse::<i128>().ok().filter(|_| !word.starts_with('+'));
    let items = |line: &str| -> Vec<(usize, Option<i128>)> {
        if wanted.split_whitespace().all(|word| number(word).is_some()) {
            return line
                .split_whitespace()
                .map(|word| (offset(line, word), number(word)))
                .collect();
        }
        let letters = line.char_indices().filter(|(_, letter)| !letter.is_whitespace());
        letters.map(|(at, letter)| (at, Some(letter.to_ascii_uppercase() as i128))).collect()
    };
    let right = items(wanted);
    let given = items(found);
    let alike = right.iter().zip(&given).take_while(|(a, b)| a.1 == b.1).count();
    let end = (alike < right.len()).then(|| found.trim_end().len());
    given.get(alike).map(|item| item.0).or(end)
}

/// Where a slice of `text` starts.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
