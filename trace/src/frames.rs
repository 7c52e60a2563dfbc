//! What a trace shows, apart from how it is drawn.

/// A role in the picture. Each renderer gives it a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Outside the grid.
    Blank,
    Lost,
    Faint,
    Plain,
    Wall,
    Source,
    Danger,
    Actor,
    Reach,
    Goal,
}

/// One cell. Its label alone must tell it apart, since colour may be absent or unseen.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    pub(crate) role: Role,
    pub(crate) mark: Option<char>,
    pub(crate) number: Option<u16>,
    /// What is being added to the number.
    pub(crate) share: Option<u16>,
}

impl Tile {
    pub(crate) const BLANK: Self =
        Self { role: Role::Blank, mark: None, number: None, share: None };

    pub(crate) const fn as_a(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(crate) const fn mark(role: Role, mark: char) -> Self {
        Self { role, mark: Some(mark), ..Self::BLANK }
    }

    pub(crate) const fn number(role: Role, number: u16) -> Self {
        Self { role, number: Some(number), ..Self::BLANK }
    }

    pub(crate) fn label(self) -> String {
        let [number, share] =
            [self.number, self.share].map(|number| number.map(|number| number.to_string()));
        let mark = String::from_iter(self.mark);
        match (number.unwrap_or_default(), share) {
            (_, Some(share)) if self.role == Role::Lost => format!("({share}{mark})"),
            (number, Some(share)) => format!("{number}+{share}{mark}"),
            (number, None) => number + &mark,
        }
    }
}

pub(crate) struct Frame {
    /// What `--frames` calls it.
    pub(crate) number: usize,
    pub(crate) caption: [String; 2],
    pub(crate) tiles: Vec<Vec<Tile>>,
    /// Whether it survives abridging.
    pub(crate) is_key: bool,
}

impl Frame {
    pub(crate) fn caption_lines(&self) -> [String; 2] {
        [format!("#{} {}", self.number, self.caption[0]), self.caption[1].clone()]
    }
}

pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) frames: Vec<Frame>,
}

/// The frames that show how an answer comes about.
pub struct Trace {
    pub(crate) title: String,
    pub(crate) legend: &'static [(Tile, &'static str)],
    pub(crate) sections: Vec<Section>,
    pub(crate) closing: Vec<String>,
    pub(crate) frame_count: usize,
    /// The rows and columns on each side of a frame that lie outside the grid.
    pub(crate) margin: usize,
}

impl Trace {
    pub(crate) fn new(title: String, legend: &'static [(Tile, &'static str)]) -> Self {
        Self { title, legend, sections: Vec::new(), closing: Vec::new(), frame_count: 0, margin: 0 }
    }

    pub(crate) fn section(&mut self, heading: impl Into<String>) {
        self.sections.push(Section { heading: heading.into(), frames: Vec::new() });
    }

    pub(crate) fn frame(&mut self, caption: [String; 2], tiles: Vec<Vec<Tile>>) -> &mut Frame {
        let frame = Frame { number: self.frame_count, caption, tiles, is_key: false };
        self.frame_count += 1;
        self.sections.last_mut().expect("a section has begun").frames.push_mut(frame)
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.sections.iter().flat_map(|section| &section.frames)
    }

    /// The number of a frame's row or column, counted from 1, unless it is in the margin.
    pub(crate) fn number(&self, index: usize, count: usize) -> Option<usize> {
        (self.margin..count - self.margin).contains(&index).then(|| index - self.margin + 1)
    }

    /// The characters in the longest label and in the longest line of a caption.
    pub(crate) fn widest(&self) -> (usize, usize) {
        let labels =
            self.frames().flat_map(|frame| frame.tiles.iter().flatten().map(|tile| tile.label()));
        let captions = self.frames().flat_map(Frame::caption_lines);
        let length = |text: String| text.chars().count();
        (labels.map(length).max().unwrap_or(0), captions.map(length).max().unwrap_or(0))
    }
}

/// A tile for each cell, from its position and contents.
pub(crate) fn tiles<T: Copy>(
    cells: &[Vec<T>],
    tile: impl Fn((usize, usize), T) -> Tile,
) -> Vec<Vec<Tile>> {
    let row = |(row, cells): (usize, &Vec<T>)| {
        cells.iter().enumerate().map(|(column, &cell)| tile((row, column), cell)).collect()
    };
    cells.iter().enumerate().map(row).collect()
}

/// Left, down, right or up, as an index, for a move to a neighbouring cell.
pub(crate) fn heading(from: (usize, usize), to: (usize, usize)) -> usize {
    [to.1 < from.1, to.0 > from.0, to.1 > from.1].iter().position(|&is| is).unwrap_or(3)
}

pub(crate) const ARROWS: [char; 4] = ['←', '↓', '→', '↑'];

/// Such as "1 minute" or "2 minutes".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
