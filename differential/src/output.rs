//! Comparing outputs.

/// Whether a text is small enough to put on a screen.
pub fn fits_screen(text: impl AsRef<[u8]>) -> bool {
    let text = text.as_ref();
    text.len() <= 1500 && text.iter().filter(|&&byte| byte == b'\n').count() <= 36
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
    /// The place of the character that has the byte at this offset.
    pub fn at(text: &[u8], offset: usize) -> Self {
        let line_start =
            text[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = text[..line_start].iter().filter(|&&byte| byte == b'\n').count() + 1;
        let starts_character = |at: &usize| text.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
        Self { line, column: (line_start..=offset).filter(starts_character).count().max(1) }
    }
}

/// The lines of an output, without the blanks at the end of each and at the end of the whole.
pub fn trimmed_lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    fn trimmed(text: &[u8]) -> &[u8] {
        &text[..text.iter().rposition(|byte| !b" \t\r\n".contains(byte)).map_or(0, |last| last + 1)]
    }
    trimmed(output).split_inclusive(|&byte| byte == b'\n').map(trimmed)
}

/// What BOJ's rule compares: the pieces of those lines between single spaces, empty ones included.
pub fn pieces(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    trimmed_lines(output).flat_map(|line| line.split(|&byte| byte == b' '))
}

/// The first place in `actual` where its pieces differ from the wanted ones. `compare` gives the
/// offset in a piece at which it goes wrong, if it does.
pub fn first_wrong_piece<'a>(
    mut wanted: impl Iterator<Item = &'a [u8]>,
    (actual, found): (&'a [u8], impl Iterator<Item = &'a [u8]>),
    compare: impl Fn(&[u8], &[u8]) -> Option<usize>,
) -> Option<Difference> {
    for piece in found {
        if let Some(at) = wanted.next().map_or(Some(0), |wanted| compare(wanted, piece)) {
            return Some(Difference::at(
                actual,
                piece.as_ptr().addr() - actual.as_ptr().addr() + at,
            ));
        }
    }
    wanted.next().map(|_| Difference { line: trimmed_lines(actual).count() + 1, column: 1 })
}

/// The first offset at which two pieces differ.
pub fn mismatch(wanted: &[u8], found: &[u8]) -> Option<usize> {
    (wanted != found)
        .then(|| wanted.iter().zip(found).take_while(|(one, other)| one == other).count())
}

/// The first place in `actual` where it differs from `expected` by BOJ's rule. Blanks at the end of a
/// line or of the output do not count, and one space and one line end count alike.
pub(crate) fn first_difference(expected: &str, actual: &str) -> Option<Difference> {
    let (expected, actual) = (expected.as_bytes(), actual.as_bytes());
    (expected != actual)
        .then(|| first_wrong_piece(pieces(expected), (actual, pieces(actual)), mismatch))?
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
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
