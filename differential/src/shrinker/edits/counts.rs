//! Cutting lines, words and columns, and lowering the number that counted them.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use super::text::{Offer, Place, Text, spans};
use crate::shrinker::steps::places;

/// In a text of up to so many lines, a count may stand on any.
const FEW_LINES: usize = 24;
const MOST_COUNTS: usize = 48;
/// A line with more words than this is a list, though it may start with its own length.
const HEADER_WORDS: usize = 5;

/// The numbers that may count something, and their values.
pub(super) fn counts(text: &Text<'_>) -> Vec<(Place, usize)> {
    let lines = &text.lines;
    let size: usize = (0..lines.len()).map(|line| text.width(line) + 1).sum();
    let is_header = |line: usize| {
        let differs =
            |other: usize| lines.get(other).is_some_and(|other| other.len() != lines[line].len());
        let is_before_string = line + 1 < lines.len() && text.number((line + 1, 0)).is_none();
        lines[line].len() <= HEADER_WORDS
            && (line < 3
                || lines.len() <= FEW_LINES
                || differs(line - 1)
                || differs(line + 1)
                || is_before_string)
    };
    let words = text.places(0..lines.len()).filter(|place| place.1 < HEADER_WORDS);
    let numbers =
        words.filter_map(|place| Some((place, usize::try_from(text.number(place)?).ok()?)));
    let counts = numbers.filter(|&((line, word), count)| {
        (1..=size).contains(&count) && (is_header(line) || word + 1 + count == lines[line].len())
    });
    counts.take(MOST_COUNTS).collect()
}

/// What one count may count.
#[derive(Default, PartialEq)]
struct Layout {
    /// The first line of each block that has a line for each item.
    blocks: Vec<usize>,
    /// The lines that have a word or a letter for each.
    rows: Vec<usize>,
    /// Whether the items follow the count on its own line.
    is_inline: bool,
    /// Whether each row holds the numbers up to the count, and must go on doing so.
    is_permutation: bool,
}

fn layouts(text: &Text<'_>, (line, word): Place, count: usize) -> Vec<Layout> {
    let next = line + 1;
    let end = text.lines.len();
    let wide: Vec<usize> = (next..end).filter(|&line| text.width(line) == count).collect();
    let run = wide.iter().zip(0..).take_while(|&(&line, step)| line == wide[0] + step).count();
    let of_rows = |rows: &[usize]| Layout { rows: rows.into(), ..Layout::default() };
    let of_blocks = |blocks: Vec<usize>| Layout { blocks, ..Layout::default() };

    let mut layouts = Vec::new();
    if word + 1 + count == text.lines[line].len() {
        layouts.push(Layout { is_inline: true, ..Layout::default() });
    }
    if run >= count {
        layouts.push(Layout { blocks: vec![wide[0]], ..of_rows(&wide[..count]) });
    }
    if run > 0 {
        layouts.extend([&wide[..run], &wide[..1], &wide[..], &wide[wide.len() - 1..]].map(of_rows));
        let mut values: Vec<_> =
            text.places(wide[0]..wide[0] + 1).map(|at| text.number(at)).collect();
        values.sort_unstable();
        if values.into_iter().eq((1..=count as i128).map(Some)) {
            layouts.push(Layout { is_permutation: true, ..of_rows(&wide[..run]) });
        }
    }
    // A block may follow the count, a list, or the block of another count, or it may end the file.
    let others = (0..word).filter_map(|other| usize::try_from(text.number((line, other))?).ok());
    let starts = [0, 1].into_iter().chain(others).map(|skipped| next.saturating_add(skipped));
    let starts = starts.chain(end.checked_sub(count)).filter(|&start| start >= next && start < end);
    // A tree has one edge fewer than its count.
    layouts.extend(
        starts.filter(|start| start + count <= end + 1).map(|start| of_blocks(vec![start])),
    );
    if next + 2 * count <= end {
        layouts.push(of_blocks(vec![next, next + count]));
    }
    layouts.dedup();
    layouts
}

impl Layout {
    fn cut(&self, text: &mut Text<'_>, (line, word): Place, span: &Range<usize>) {
        if self.is_inline {
            text.lines[line].drain(word + 1 + span.start..word + 1 + span.end);
        }
        for &row in &self.rows {
            text.cut_columns(row, span);
            if self.is_permutation {
                text.rank(&Vec::from_iter(text.places(row..row + 1)), 1);
            }
        }
        for start in self.blocks.iter().rev() {
            // In a block that is one short, the span ends where the text does.
            let end = text.lines.len().min(start + span.end);
            text.lines.drain(end.saturating_sub(span.len()).max(*start)..end);
        }
    }
}

pub(super) fn cut_items(text: &Text<'_>, offer: Offer<'_>) -> ControlFlow<()> {
    for (place, count) in counts(text) {
        let layouts = layouts(text, place, count);
        for span in spans(count) {
            for layout in &layouts {
                offer(&|text| {
                    text.set(place, count - span.len());
                    layout.cut(text, place, &span);
                })?;
            }
        }
    }
    Continue(())
}

/// For layouts that were not guessed: any one line or word after a count.
pub(super) fn cut_one_anywhere(text: &Text<'_>, offer: Offer<'_>) -> ControlFlow<()> {
    for (place, count) in counts(text).into_iter().take(HEADER_WORDS) {
        for line in (place.0 + 1..text.lines.len()).take(FEW_LINES) {
            offer(&|text| {
                text.set(place, count - 1);
                text.lines.remove(line);
            })?;
            for word in
                places(0..text.lines[line].len()).filter(|_| text.lines[line].len() >= count)
            {
                offer(&|text| {
                    text.set(place, count - 1);
                    text.lines[line].remove(word);
                })?;
            }
        }
    }
    Continue(())
}

/// Lines and words that nothing counts.
pub(super) fn cut_uncounted(text: &Text<'_>, offer: Offer<'_>) -> ControlFlow<()> {
    for span in spans(text.lines.len()) {
        offer(&|text| drop(text.lines.drain(span.clone())))?;
    }
    for line in (0..text.lines.len()).take(FEW_LINES).filter(|&line| text.lines[line].len() > 1) {
        for span in spans(text.lines[line].len()) {
            offer(&|text| text.cut_columns(line, &span))?;
        }
    }
    Continue(())
}
