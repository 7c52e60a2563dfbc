//! The ways of breaking an input at one place.

use arbitrary::Unstructured;
use gridjudge_differential::draw;

use super::sheet::Sheet;

#[derive(Clone, Copy, PartialEq)]
enum Damage {
    /// A character stands in place of an item's last.
    Stray,
    /// It stands in place of as many bytes as it has, so the row keeps its length.
    StrayOfSameLength,
    StrayBefore,
    /// A number is out of range, or a letter is there once too often.
    Value,
    ExtraItem,
    MissingItem,
    ExtraRow,
    MissingRow,
    /// The tornado's centre has sand, or Mecho's map lacks one of its letters.
    Rule,
}

/// Some are repeated, to be likelier.
const DAMAGES: &[Damage] = {
    use Damage::*;
    &[
        Stray,
        Stray,
        StrayOfSameLength,
        StrayBefore,
        Value,
        Value,
        ExtraItem,
        MissingItem,
        ExtraRow,
        MissingRow,
        Rule,
    ]
};

/// Returns the line at or after which the input is now wrong.
pub(super) fn apply(sheet: &mut Sheet, source: &mut Unstructured<'_>) -> usize {
    use Damage::*;
    let damage = draw::one_of(source, DAMAGES);
    let stray = stray(source, sheet.letters);
    let [choice] = draw::bytes(source);
    let (line, item) = sheet.place(source, None);
    let has_letters = sheet.has_letters(line);
    let gap = if has_letters { "" } else { " " };
    let pick = |choices: &[&str]| choices[usize::from(choice) % choices.len()].to_owned();

    let text = &sheet.lines[line].text;
    let (line, range, new) = match damage {
        StrayOfSameLength if item.start + stray.len() <= text.len() => {
            (line, item.start..item.start + stray.len(), stray)
        }
        StrayBefore => (line, item.start..item.start, stray),
        Value if !has_letters => (line, item.clone(), out_of_range(&text[item], line == 0, choice)),
        Value if sheet.letters.contains('M') => (line, item, pick(&["M", "D", "m"])),
        ExtraItem => (line, item.end..item.end, format!("{gap}{}", &text[item])),
        MissingItem => (line, item.start.saturating_sub(gap.len())..item.end, String::new()),
        ExtraRow => {
            sheet.lines.push(sheet.lines[line].clone());
            return sheet.lines.len() - 1;
        }
        MissingRow => {
            sheet.lines.remove(line.max(1));
            return sheet.lines.len() - 1;
        }
        Rule if sheet.letters.is_empty() => {
            let middle = sheet.lines.len() / 2;
            (middle, sheet.items(middle).swap_remove(middle - 1), pick(&["1", "256", "1000"]))
        }
        Rule if sheet.letters.contains('M') => {
            let letter = pick(&["M", "D", "H"]);
            sheet.lines.iter_mut().for_each(|line| line.text = line.text.replace(&letter, "G"));
            return line;
        }
        _ => (line, item.end - 1..item.end, stray),
    };
    sheet.lines[line].text.replace_range(range, &new);
    line
}

/// The choices that make [`apply`] do each damage, with each of its values, near the end of the last row.
pub(super) fn each_near_the_end() -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for (index, damage) in DAMAGES.iter().enumerate() {
        if DAMAGES[..index].contains(damage) {
            continue;
        }
        let values = match damage {
            Damage::Value => 8,
            Damage::Rule => 3,
            _ => 1,
        };
        all.extend((0..values).map(|value| vec![index as u8, b'?', 0, value, 1, 0, 0, 3, 0, 250]));
    }
    all
}

/// Any ASCII character, or one whose low bits are those of a legal one. It is never legal itself.
fn stray(source: &mut Unstructured<'_>, letters: &str) -> String {
    let [code] = draw::bytes(source);
    let base = draw::one_of(source, &[0, 0, 0, 0, 0, 0x80, 0x100, 0xff00]);
    let stray = char::from_u32(base + u32::from(code % 128))
        .expect("it is below the surrogates or above them");
    let is_legal = letters.contains(stray.to_ascii_uppercase())
        || stray.is_ascii_digit() && letters.is_empty();
    if is_legal || stray.is_whitespace() { "?".into() } else { stray.into() }
}

/// Some of these are legal once they have been cut to their last digits, or to 16 or 32 bits.
fn out_of_range(number: &str, is_in_header: bool, choice: u8) -> String {
    let value: i128 = number.parse().expect("a clean input has a number there");
    let values = if is_in_header {
        [
            0,
            10_001,
            1_000_000_001,
            value + 65_536,
            value + (1 << 32),
            value + (1 << 64),
            -value,
            value + 1,
        ]
    } else {
        [
            1001,
            9999,
            10_000 + value,
            value + 65_536,
            value + (1 << 32),
            value + (1 << 64),
            -1 - value,
            1024 + value,
        ]
    };
    values[usize::from(choice) % values.len()].to_string()
}
