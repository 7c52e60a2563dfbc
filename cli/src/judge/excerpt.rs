//! Bounded, harmless views of what a program or a compiler wrote.

use gridjudge_differential::Difference;
use gridjudge_formats::{Comparison, LetterCase, Spacing};
use gridjudge_runner::Dialogue;

use crate::style::{BAD, printable};

const LINES: usize = 36;
const COLUMNS: usize = 160;

/// How the blanks of an output are shown.
#[derive(Clone, Copy)]
enum Blanks {
    AsTheyAre,
    /// Each becomes one mark, so that no place moves.
    Marked,
}

/// The right answer and an output. With a rule, each is marked where it first breaks that rule.
pub(super) fn pair(expected: &[u8], actual: &[u8], rule: Option<Comparison>) -> [String; 2] {
    let Some(rule) = rule.filter(|_| !actual.is_empty()) else {
        return [expected, actual].map(|text| around(text, None, Blanks::AsTheyAre));
    };
    // The two may break their lines differently, so each has its own place.
    let expected_place = rule.first_difference(actual, expected);
    let actual_place = rule.first_difference(expected, actual);

    let lax = Comparison { spacing: Spacing::Words, case: LetterCase::Ignored, ..rule };
    let any_case = Comparison { case: LetterCase::Ignored, ..rule };
    if lax.accepts(expected, actual) && !any_case.accepts(expected, actual) {
        return [
            around(expected, expected_place, Blanks::Marked),
            around(actual, actual_place, Blanks::Marked),
        ];
    }
    let is_number = |text: &[u8]| {
        str::from_utf8(text.trim_ascii())
            .is_ok_and(|word| word.is_empty() || word.parse::<f64>().is_ok())
    };
    [
        around(expected, expected_place.filter(|_| !is_number(expected)), Blanks::AsTheyAre),
        around(
            actual,
            actual_place.filter(|_| !is_number(expected) || !is_number(actual)),
            Blanks::AsTheyAre,
        ),
    ]
}

/// An output around its first difference, with a mark under that place. It may be huge, so nothing is copied.
fn around(text: &[u8], difference: Option<Difference>, blanks: Blanks) -> String {
    let Difference { line, column } = difference.unwrap_or(Difference { line: 1, column: 1 });
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let count = lines.clone().count().max(line);
    let shown = if count <= LINES { 0..count } else { line.saturating_sub(3)..count.min(line + 2) };
    let skipped = if column > COLUMNS { column - COLUMNS / 2 } else { 0 };

    let mut excerpt = omitted(shown.start);
    for (index, bytes) in
        shown.clone().zip(lines.skip(shown.start).chain([&b""[..]].into_iter().cycle()))
    {
        excerpt += &clipped(letters(bytes, blanks), skipped);
        if difference.is_some() && index + 1 == line {
            let before: String = letters(bytes, blanks).take(column - 1).skip(skipped).collect();
            let width = console::measure_text_width(&printable(&before));
            let indent = " ".repeat(width + usize::from(skipped > 0));
            excerpt += &format!("{indent}{BAD}^ line {line}, column {column}{BAD:#}\n");
        }
    }
    excerpt + &omitted(count - shown.end)
}

/// The characters of a line. Its end is left out, unless blanks are marked.
fn letters(line: &[u8], blanks: Blanks) -> impl Iterator<Item = char> {
    let line = match blanks {
        Blanks::AsTheyAre => {
            line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line)
        }
        Blanks::Marked => line,
    };
    let letters = line
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().first().map(|_| '\u{fffd}')));
    letters.map(move |letter| match (blanks, letter) {
        (Blanks::Marked, ' ') => '·',
        (Blanks::Marked, '\t') => '→',
        (Blanks::Marked, '\r') => '␍',
        (Blanks::Marked, '\n') => '↵',
        _ => letter,
    })
}

/// Each line after the name of who said it. Of a long dialogue, the end matters most.
pub(super) fn dialogue(dialogue: &Dialogue) -> String {
    const FIRST_LINES: usize = 6;
    let turns = dialogue.turns();
    let lines: Vec<_> =
        turns.iter().flat_map(|turn| turn.text.lines().map(|line| (turn.from, line))).collect();
    let show = |part: &[(_, &str)]| {
        part.iter()
            .map(|(from, line)| format!("{:8} {}", format!("{from}:"), clipped(line.chars(), 0)))
            .collect::<String>()
    };
    let last = &lines[lines.len().saturating_sub(LINES - FIRST_LINES)..];
    match lines.len() {
        0 => "(nothing)\n".into(),
        _ if dialogue.is_cut => format!("[many more lines]\n{}", show(last)),
        1..=LINES => show(&lines),
        count => show(&lines[..FIRST_LINES]) + &omitted(count - LINES) + &show(last),
    }
}

pub(super) fn start(text: &str) -> String {
    let shown: String = text.lines().take(LINES).map(|line| clipped(line.chars(), 0)).collect();
    shown + &omitted(text.lines().skip(LINES).count())
}

pub(super) fn first_line(text: &[u8]) -> String {
    let line = text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    clipped(letters(line, Blanks::AsTheyAre), 0).trim_end().to_owned()
}

pub(super) fn end(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let (hidden, shown) = lines.split_at(lines.len().saturating_sub(LINES / 2));
    let last = |line: &&str| clipped(line.chars(), line.chars().count().saturating_sub(COLUMNS));
    omitted(hidden.len()) + &shown.iter().map(last).collect::<String>()
}

fn clipped(line: impl Iterator<Item = char>, skipped: usize) -> String {
    let mut characters = line.skip(skipped);
    let shown: String = characters.by_ref().take(COLUMNS).collect();
    let ellipsis = |cut| if cut { "…" } else { "" };
    format!(
        "{}{}{}\n",
        ellipsis(skipped > 0),
        printable(&shown),
        ellipsis(characters.next().is_some())
    )
}

fn omitted(lines: usize) -> String {
    if lines == 0 { String::new() } else { format!("[{lines} more lines]\n") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(text: &str, line: usize, column: usize) -> String {
        anstream::adapter::strip_str(&around(
            text.as_bytes(),
            Some(Difference { line, column }),
            Blanks::AsTheyAre,
        ))
        .to_string()
    }

    #[test]
    fn the_mark_stands_under_the_difference_even_past_the_end() {
        assert_eq!(plain("O.\n.O\n", 2, 2), "O.\n.O\n ^ line 2, column 2\n");
        assert_eq!(plain("", 1, 1), "\n^ line 1, column 1\n");
    }

    #[test]
    fn a_large_output_shows_only_what_surrounds_the_difference() {
        let row = format!("{}O{}\n", ".".repeat(189), ".".repeat(10));
        let shown = plain(&row.repeat(200), 100, 190);
        let lines: Vec<&str> = shown.lines().collect();
        assert_eq!((lines.len(), lines[0], lines[7]), (8, "[97 more lines]", "[98 more lines]"));
        let place = |line: &str, mark| line.chars().position(|letter| letter == mark);
        assert_eq!(place(lines[3], 'O'), place(lines[4], '^'));
    }
}
