//! Reading text in the plainest way: as words, wherever the lines break.

use crate::Refusal;

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split_whitespace()
}

pub(crate) fn number<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<usize, Refusal> {
    let number = words.next().and_then(|word| word.parse::<u32>().ok());
    number.map(|number| number as usize).ok_or(Refusal::Malformed)
}

/// All remaining letters, in upper case.
pub(crate) fn letters<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = char> {
    words.collect::<String>().to_ascii_uppercase().into_bytes().into_iter().map(char::from)
}

pub(crate) fn grid<T: Clone>(
    rows: usize,
    columns: usize,
    cells: impl Iterator<Item = Option<T>>,
) -> Result<Vec<Vec<T>>, Refusal> {
    let mut known = Vec::new();
    for cell in cells {
        known.push(cell.ok_or(Refusal::Malformed)?);
    }
    if known.is_empty() || rows.checked_mul(columns) != Some(known.len()) {
        return Err(Refusal::Malformed);
    }
    Ok(known.chunks(columns).map(<[T]>::to_vec).collect())
}
