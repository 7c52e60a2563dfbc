//! An input as lines that can be changed.

use std::ops::Range;

use arbitrary::Unstructured;
use gridjudge_differential::draw;

#[derive(Clone)]
pub(super) struct Sheet {
    /// The letters that a cell may be. There are none where cells are numbers.
    pub(super) letters: &'static str,
    /// What stands before the header.
    pub(super) start: &'static str,
    /// The header, and then the rows.
    pub(super) lines: Vec<Line>,
}

#[derive(Clone)]
pub(super) struct Line {
    pub(super) text: String,
    /// Its line end, and any blank lines after that.
    pub(super) end: String,
}

impl Sheet {
    pub(super) fn of(problem: &str, clean: &str) -> Self {
        let letters = match problem {
            "mecho" => "GTHMD",
            "bomberman" => ".O",
            _ => "",
        };
        Self { letters, start: "", lines: clean.lines().map(Line::new).collect() }
    }

    pub(super) fn text(&self) -> String {
        let lines = self.lines.iter().flat_map(|line| [line.text.as_str(), &line.end]);
        [self.start].into_iter().chain(lines).collect()
    }

    /// Whether the items of this line are single letters. If not, blanks separate them.
    pub(super) fn has_letters(&self, line: usize) -> bool {
        line > 0 && !self.letters.is_empty()
    }

    /// The bytes of each item of a line.
    pub(super) fn items(&self, line: usize) -> Vec<Range<usize>> {
        let mut items: Vec<Range<usize>> = Vec::new();
        for (at, letter) in
            self.lines[line].text.char_indices().filter(|(_, letter)| !letter.is_whitespace())
        {
            let end = at + letter.len_utf8();
            match items.last_mut() {
                Some(word) if word.end == at && !self.has_letters(line) => word.end = end,
                _ => items.push(at..end),
            }
        }
        items
    }

    /// A line, unless one is given, and one of its items.
    pub(super) fn place(
        &self,
        source: &mut Unstructured<'_>,
        line: Option<usize>,
    ) -> (usize, Range<usize>) {
        let line = line.unwrap_or(draw::place(source, self.lines.len()));
        let items = self.items(line);
        let item = items.get(draw::place(source, items.len().max(1)));
        (line, item.cloned().unwrap_or_default())
    }

    /// The first such letter from a place on, or else the first of all.
    pub(super) fn find(&self, letter: char, from: usize, column: usize) -> Option<(usize, usize)> {
        let text = &self.lines[from].text;
        let in_line = text[column..].find(letter).map(|at| (from, column + at));
        let mut others = (from + 1..self.lines.len()).chain(0..=from);
        in_line
            .or_else(|| others.find_map(|line| Some((line, self.lines[line].text.find(letter)?))))
    }

    /// A legal square of about this side, which repeats the cells of this one.
    pub(super) fn tiled(&self, side: usize) -> Self {
        let (side, gap) = if self.letters.is_empty() { ((side - 1) | 1, " ") } else { (side, "") };
        let side = side.max(self.lines.len()).max(self.items(1).len())
            | usize::from(self.letters.is_empty());
        let widened = |line: usize| {
            let text = self.lines[line].text.replace(['M', 'D'], "G");
            let cells: Vec<&str> =
                self.items(line).into_iter().map(|item| &text[item]).cycle().take(side).collect();
            Line::new(&cells.join(gap))
        };
        let rows: Vec<Line> = (1..self.lines.len()).map(widened).collect();

        let mut header: Vec<String> = self.lines[0].text.split(' ').map(String::from).collect();
        let sides = header.len().saturating_sub(1).max(1);
        header[..sides].fill(side.to_string());
        let lines =
            [Line::new(&header.join(" "))].into_iter().chain(rows.into_iter().cycle().take(side));
        let mut tiled = Self { lines: lines.collect(), ..*self };

        // There is one bear and one home, and the centre has no sand.
        for letter in ['M', 'D'] {
            if let Some((line, at)) = self.find(letter, 0, 0) {
                let last_copy =
                    line + (side - line) / (self.lines.len() - 1) * (self.lines.len() - 1);
                tiled.lines[last_copy].text.replace_range(at..=at, &letter.to_string());
            }
        }
        if self.letters.is_empty() {
            let centre = tiled.items(side / 2 + 1).swap_remove(side / 2);
            tiled.lines[side / 2 + 1].text.replace_range(centre, "0");
        }
        tiled
    }
}

impl Line {
    fn new(text: &str) -> Self {
        Self { text: text.into(), end: "\n".into() }
    }
}
