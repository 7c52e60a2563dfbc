//! Inferring from samples how a problem's inputs are divided into lines.
//!
//! ```text
//! 3 2        one line of 2 words
//! 5 8 1      one line of as many words as the first word of block 0
//! 1 2        as many lines as the second word of block 0, each of 2 words
//! 2 3
//! ```

use std::collections::BTreeMap;

/// A layout has at most so many blocks, and so many are looked at in all.
const MOST_BLOCKS: usize = 6;
const MOST_TRIES: usize = 3000;
/// So many words at the start of a line may be counts.
const COUNTS: usize = 4;
/// A line that always has more words than this, and as many as a count says, is taken to follow the count.
const FEW_WORDS: usize = 4;
const MOST_COMMANDS: usize = 12;

type Rows<'a> = [Vec<&'a str>];

/// The blocks of an input, or of each of its test cases.
#[derive(Clone)]
pub(super) struct Layout {
    /// Whether a first line counts the test cases.
    has_cases: bool,
    blocks: Vec<Block>,
}

/// Lines that are alike.
#[derive(Clone)]
struct Block {
    height: Height,
    width: Width,
}

/// A word of an earlier block of one line, and what is taken from it.
#[derive(Clone, Copy)]
struct Count {
    block: usize,
    word: usize,
    less: usize,
}

#[derive(Clone, Copy)]
enum Height {
    One,
    Counted(Count),
    ToTheEnd,
}

#[derive(Clone)]
enum Width {
    Fixed(usize),
    Counted(Count),
    /// This word of the line counts those after it.
    Own(usize),
    /// The first word is a command, which decides.
    ByCommand(BTreeMap<String, usize>),
}

/// How far some blocks have got in an input.
#[derive(Clone)]
struct Cursor<'a> {
    rest: &'a Rows<'a>,
    /// The first line of each block so far.
    headers: Vec<&'a [&'a str]>,
}

pub(super) fn rows(input: &str) -> Vec<Vec<&str>> {
    input.lines().map(|line| line.split_whitespace().collect()).collect()
}

/// The shortest layouts that all the samples fit. A longer one would only spell out their first lines.
pub(super) fn infer(samples: &[String]) -> Vec<Layout> {
    let samples: Vec<_> = samples.iter().map(|sample| rows(sample)).collect();
    let mut found = Vec::new();
    for has_cases in [false, true] {
        let start =
            |rows| Cursor::new(<[_]>::get(rows, usize::from(has_cases)..).unwrap_or_default());
        let cursors: Vec<Cursor<'_>> = samples.iter().map(|rows| start(rows)).collect();
        let mut most_blocks = MOST_BLOCKS;
        let mut open = vec![(Layout { has_cases, blocks: Vec::new() }, cursors)];
        let mut next = 0;
        while let Some((layout, cursors)) = open.get(next).filter(|_| next < MOST_TRIES).cloned() {
            next += 1;
            if layout.blocks.len() > most_blocks {
                break;
            }
            if !layout.blocks.is_empty() && samples.iter().all(|rows| layout.fits(rows)) {
                most_blocks = layout.blocks.len();
                found.push(layout);
            } else if layout.blocks.len() < most_blocks && open.len() < MOST_TRIES {
                for (block, after) in next_blocks(&layout, &cursors) {
                    let blocks = [layout.blocks.clone(), vec![block]].concat();
                    open.push((Layout { has_cases, blocks }, after));
                }
            }
        }
    }
    found
}

/// Each block that every sample could have next, and where that leaves them.
fn next_blocks<'a>(layout: &Layout, cursors: &[Cursor<'a>]) -> Vec<(Block, Vec<Cursor<'a>>)> {
    let mut counts = Vec::new();
    for (block, earlier) in layout.blocks.iter().enumerate() {
        if let (Height::One, Width::Fixed(words)) = (earlier.height, &earlier.width) {
            for word in 0..COUNTS.min(*words) {
                counts.extend([0, 1].map(|less| Count { block, word, less }));
            }
        }
    }
    let mut heights = vec![Height::One];
    heights.extend(counts.iter().copied().map(Height::Counted));
    heights.extend((!layout.has_cases).then_some(Height::ToTheEnd));

    let mut blocks = Vec::new();
    for height in heights {
        let lines: Option<Vec<&Rows<'_>>> =
            cursors.iter().map(|cursor| cursor.lines(height)).collect();
        let lines: Vec<&Vec<&str>> = lines.into_iter().flatten().flatten().collect();
        let Some(first) = lines.first() else { continue };
        let mut widths: Vec<Width> = counts.iter().copied().map(Width::Counted).collect();
        widths.extend((0..COUNTS).map(Width::Own));
        widths.push(Width::Fixed(first.len()));
        widths.extend(by_command(&lines));

        let before = blocks.len();
        for width in widths {
            let is_explained = blocks.len() > before;
            if is_explained && matches!(width, Width::Fixed(words) if words > FEW_WORDS) {
                continue;
            }
            let block = Block { height, width };
            let after: Option<Vec<_>> =
                cursors.iter().map(|cursor| cursor.clone().after(&block)).collect();
            blocks.extend(after.map(|after| (block, after)));
        }
    }
    blocks
}

fn by_command(lines: &[&Vec<&str>]) -> Option<Width> {
    let mut widths = BTreeMap::new();
    for line in lines {
        widths.insert((*line.first()?).to_owned(), line.len());
    }
    let varies = lines.iter().any(|line| line.len() != lines[0].len());
    let has_few = widths.len() <= MOST_COMMANDS.min(lines.len() / 4);
    (varies && has_few).then_some(Width::ByCommand(widths))
}

impl Layout {
    pub(super) fn fits(&self, rows: &Rows<'_>) -> bool {
        self.rest_after(rows).is_some_and(<[_]>::is_empty)
    }

    fn rest_after<'a>(&self, rows: &'a Rows<'a>) -> Option<&'a Rows<'a>> {
        let mut rest = rows;
        let mut cases = 1;
        if self.has_cases {
            let [count] = rows.first()?[..] else { return None };
            cases = count.parse::<usize>().ok().filter(|&cases| cases < rows.len())?;
            rest = &rows[1..];
        }
        for _ in 0..cases {
            rest = self.blocks.iter().try_fold(Cursor::new(rest), Cursor::after)?.rest;
        }
        Some(rest)
    }
}

impl<'a> Cursor<'a> {
    fn new(rest: &'a Rows<'a>) -> Self {
        Self { rest, headers: Vec::new() }
    }

    fn count(&self, count: Count) -> Option<usize> {
        self.headers[count.block].get(count.word)?.parse::<usize>().ok()?.checked_sub(count.less)
    }

    fn lines(&self, height: Height) -> Option<&'a Rows<'a>> {
        match height {
            Height::One => self.rest.get(..1),
            Height::Counted(count) => self.rest.get(..self.count(count)?),
            Height::ToTheEnd => Some(self.rest),
        }
    }

    /// `None` if the next lines are not such a block.
    fn after(mut self, block: &Block) -> Option<Self> {
        let lines = self.lines(block.height)?;
        for line in lines {
            let words = match &block.width {
                Width::Fixed(words) => *words,
                Width::Counted(count) => self.count(*count)?,
                Width::Own(word) => {
                    line.get(*word)?.parse::<usize>().ok()?.checked_add(word + 1)?
                }
                Width::ByCommand(widths) => *widths.get(*line.first()?)?,
            };
            if line.len() != words {
                return None;
            }
        }
        self.headers.push(lines.first().map_or(&[], Vec::as_slice));
        self.rest = &self.rest[lines.len()..];
        Some(self)
    }
}
