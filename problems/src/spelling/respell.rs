//! The ways of writing an input that make no difference.

use std::ops::Range;

use arbitrary::Unstructured;
use gridjudge_differential::draw;

use super::sheet::Sheet;

const BLANKS: [&str; 8] = [" ", " ", " ", "\t", "\u{a0}", "\u{3000}", "\u{b}", "\u{c}"];
/// The greater ones take a line or a column past 8 and 16 bits.
const COUNTS: [usize; 8] = [1, 1, 1, 2, 7, 300, 70_000, 70_000];

#[derive(Clone, Copy, PartialEq)]
enum Way {
    LowerCase,
    /// Only one of the letters is in lower case.
    LowerLetter,
    LineEnd(&'static str),
    /// Each with this line end.
    BlankLines(&'static str),
    /// Blanks before a line's first item, which move any error on that line.
    Indent,
    BlanksBefore,
    BlanksAfter,
    /// Another blank stands for a space.
    OtherBlank,
    LeadingZeros,
    ByteOrderMark,
    NoFinalNewline,
}

/// Some are repeated, to be likelier.
const WAYS: &[Way] = {
    use Way::*;
    &[
        LowerLetter,
        LowerLetter,
        LowerLetter,
        LowerCase,
        LineEnd("\r\n"),
        LineEnd("\r"),
        BlankLines("\n"),
        BlankLines("\r\n"),
        BlankLines("\r"),
        Indent,
        Indent,
        BlanksBefore,
        BlanksBefore,
        BlanksAfter,
        BlanksAfter,
        OtherBlank,
        LeadingZeros,
        ByteOrderMark,
        NoFinalNewline,
    ]
};

/// Respells the input in one way, everywhere or at one place. That is often at or just before the
/// line that is broken, where it moves the error.
pub(super) fn apply(sheet: &mut Sheet, source: &mut Unstructured<'_>, broken: Option<usize>) {
    use Way::*;
    let way = draw::one_of(source, WAYS);
    let is_everywhere = draw::one_of(source, &[false, false, true]);
    let blank = draw::one_of(source, &BLANKS);
    let count = draw::one_of(source, &COUNTS);
    let letter = draw::one_of(source, &Vec::from_iter(sheet.letters.chars().chain(['O'])));
    let near =
        draw::one_of(source, &[None, broken, broken, broken.map(|line| line.saturating_sub(1))]);
    let (line, item) = sheet.place(source, near);

    match way {
        ByteOrderMark => sheet.start = "\u{feff}",
        NoFinalNewline => sheet.lines.last_mut().expect("there is a header").end.clear(),
        LowerLetter if !is_everywhere => {
            if let Some((line, at)) = sheet.find(letter, line, item.start) {
                sheet.lines[line].text[at..=at].make_ascii_lowercase();
            }
        }
        _ if is_everywhere => {
            for line in 0..sheet.lines.len() {
                let items = sheet.items(line);
                respell(sheet, line, &items, way, blank, letter);
            }
        }
        LeadingZeros => respell(sheet, line, &[item], way, &"0".repeat(count), letter),
        _ => respell(sheet, line, &[item], way, &blank.repeat(count), letter),
    }
}

/// The choices that make [`apply`] use each way everywhere, and lower each letter by itself.
pub(super) fn each_everywhere(sheet: &Sheet) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for (index, way) in WAYS.iter().enumerate() {
        if WAYS[..index].contains(way) {
            continue;
        }
        let letters = if *way == Way::LowerLetter { sheet.letters.len() } else { 1 };
        all.extend((0..letters).map(|letter| vec![index as u8, 2, 0, 0, letter as u8]));
    }
    all
}

/// `filling` is what is added beside each of these items.
fn respell(
    sheet: &mut Sheet,
    line: usize,
    items: &[Range<usize>],
    way: Way,
    filling: &str,
    letter: char,
) {
    let has_letters = sheet.has_letters(line);
    let line = &mut sheet.lines[line];
    let mut text = String::new();
    let mut done = 0;
    let mut insert = |at: usize, filling: &str| {
        text.extend([&line.text[done..at], filling]);
        done = at;
    };
    match way {
        Way::Indent => insert(0, filling),
        Way::BlanksBefore => items.iter().for_each(|item| insert(item.start, filling)),
        Way::BlanksAfter => items.iter().for_each(|item| insert(item.end, filling)),
        Way::LeadingZeros if !has_letters => {
            let zeros = if filling.starts_with('0') { filling } else { "0" };
            items.iter().for_each(|item| insert(item.start, zeros));
        }
        _ => {}
    }
    line.text = text + &line.text[done..];

    match way {
        Way::LowerCase => line.text.make_ascii_lowercase(),
        Way::LowerLetter => {
            line.text = line.text.replace(letter, &letter.to_ascii_lowercase().to_string())
        }
        Way::OtherBlank => line.text = line.text.replacen(' ', filling, items.len()),
        Way::LineEnd(end) => line.end = line.end.replace("\r\n", "\n").replace(['\r', '\n'], end),
        // Each blank of the filling gets a line, and each space leaves that line empty.
        Way::BlankLines(end) => {
            line.end.extend(filling.chars().map(|blank| format!("{blank}{end}").replace(' ', "")))
        }
        _ => {}
    }
}
