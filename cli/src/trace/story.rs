//! What a trace shows, apart from how it is drawn.

/// A role in the picture. Each renderer gives it a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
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
pub(super) struct Tile {
    pub(super) ink: Ink,
    pub(super) mark: Option<char>,
    pub(super) number: Option<u16>,
}

impl Tile {
    pub(super) const fn mark(ink: Ink, mark: char) -> Self {
        Self { ink, mark: Some(mark), number: None }
    }

    pub(super) const fn number(ink: Ink, number: u16) -> Self {
        Self { ink, mark: None, number: Some(number) }
    }

    pub(super) fn label(self) -> String {
        let number = self.number.map(|number| number.to_string());
        number.unwrap_or_default().chars().chain(self.mark).collect()
    }
}

pub(super) struct Frame {
    /// What `--frames` calls it.
    pub(super) number: usize,
    pub(super) caption: [String; 2],
    pub(super) tiles: Vec<Vec<Tile>>,
    /// Whether it survives abridging.
    pub(super) is_key: bool,
}

impl Frame {
    pub(super) fn caption_lines(&self) -> [String; 2] {
        [format!("#{} {}", self.number, self.caption[0]), self.caption[1].clone()]
    }
}

pub(super) struct Chapter {
    pub(super) heading: String,
    pub(super) frames: Vec<Frame>,
}

pub(super) struct Story {
    pub(super) title: String,
    pub(super) legend: &'static [(Tile, &'static str)],
    pub(super) chapters: Vec<Chapter>,
    pub(super) closing: Vec<String>,
    pub(super) frames_told: usize,
}

impl Story {
    pub(super) fn new(title: String, legend: &'static [(Tile, &'static str)]) -> Self {
        Self { title, legend, chapters: Vec::new(), closing: Vec::new(), frames_told: 0 }
    }

    pub(super) fn chapter(&mut self, heading: impl Into<String>) {
        self.chapters.push(Chapter { heading: heading.into(), frames: Vec::new() });
    }

    pub(super) fn frame(&mut self, caption: [String; 2], tiles: Vec<Vec<Tile>>) -> &mut Frame {
        let frame = Frame { number: self.frames_told, caption, tiles, is_key: false };
        self.frames_told += 1;
        self.chapters.last_mut().expect("a chapter has begun").frames.push_mut(frame)
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.chapters.iter().flat_map(|chapter| &chapter.frames)
    }

    /// The characters in the longest label and in the longest line of a caption.
    pub(super) fn widest(&self) -> (usize, usize) {
        let labels =
            self.frames().flat_map(|frame| frame.tiles.iter().flatten().map(|tile| tile.label()));
        let captions = self.frames().flat_map(Frame::caption_lines);
        let length = |text: String| text.chars().count();
        (labels.map(length).max().unwrap_or(0), captions.map(length).max().unwrap_or(0))
    }
}

/// A tile for each cell, from its position and contents.
pub(super) fn tiles<T: Copy>(
    cells: &[Vec<T>],
    tile: impl Fn((usize, usize), T) -> Tile,
) -> Vec<Vec<Tile>> {
    let row = |(row, cells): (usize, &Vec<T>)| {
        cells.iter().enumerate().map(|(column, &cell)| tile((row, column), cell)).collect()
    };
    cells.iter().enumerate().map(row).collect()
}

/// Left, down, right or up, as an index, for a move to a neighbouring cell.
pub(super) fn heading(from: (usize, usize), to: (usize, usize)) -> usize {
    [to.1 < from.1, to.0 > from.0, to.1 > from.1].iter().position(|&is| is).unwrap_or(3)
}

pub(super) const ARROWS: [char; 4] = ['←', '↓', '→', '↑'];

/// Such as "1 minute" or "2 minutes".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
