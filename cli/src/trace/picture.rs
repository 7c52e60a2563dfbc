//! A story as one self-contained SVG.

use anyhow::{Result, ensure};
use svg::node::element::{Group, Rectangle, Text, Title};
use svg::{Document, Node};

use super::story::{Ink, Story, Tile};

/// How every picture starts.
pub(super) const SIGNATURE: &str = "<!-- gridjudge trace -->\n";

/// About as wide as the text of a blog.
const PAGE: usize = 800;
const MARGIN: usize = 16;
const LINE: usize = 18;
const TILE: usize = 20;
/// A generous width for one character, since the reader's font is unknown.
const CHARACTER: usize = 8;
/// Browsers crawl on more than this.
const MOST_TILES: usize = 150_000;

pub(super) fn render(story: &Story) -> Result<String> {
    let tiles: usize = story.frames().map(|frame| frame.tiles.len() * frame.tiles[0].len()).sum();
    ensure!(tiles <= MOST_TILES, "{tiles} cells are too many for one SVG; choose fewer --frames");
    let mut page = Page { drawing: Group::new(), x: MARGIN, y: MARGIN, row_height: 0, width: 0 };

    page.line(&story.title, "bold");
    for &(tile, meaning) in story.legend {
        let (x, y) = page.place(TILE + 4 + meaning.len() * CHARACTER, TILE);
        page.tile(tile, x, y, TILE);
        page.drawing.append(text(meaning, x + TILE + 6, y));
    }
    let (label_width, caption_width) = story.widest();
    let tile_width = TILE.max(label_width * CHARACTER + 6);
    for chapter in &story.chapters {
        page.line(&chapter.heading, "bold");
        for frame in &chapter.frames {
            let width = (frame.tiles[0].len() * tile_width).max(caption_width * CHARACTER);
            let (x, y) = page.place(width, frame.tiles.len() * TILE + 2 * LINE + 4);
            for (index, line) in frame.caption_lines().iter().enumerate() {
                page.drawing.append(text(line, x, y + index * LINE));
            }
            for (row, tiles) in frame.tiles.iter().enumerate() {
                for (column, &tile) in tiles.iter().enumerate() {
                    page.tile(
                        tile,
                        x + column * tile_width,
                        y + 2 * LINE + 4 + row * TILE,
                        tile_width,
                    );
                }
            }
        }
    }
    story.closing.iter().for_each(|line| page.line(line, "normal"));

    let (width, height) = (page.width + MARGIN, page.y + MARGIN);
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("font-family", "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace")
        .set("font-size", 13)
        .add(Title::new(&story.title))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#fff"))
        .add(page.drawing);
    Ok(format!("{SIGNATURE}{document}\n"))
}

/// Lays out boxes like words on a page.
struct Page {
    drawing: Group,
    x: usize,
    y: usize,
    row_height: usize,
    width: usize,
}

impl Page {
    /// The top-left corner for a box of this size.
    fn place(&mut self, width: usize, height: usize) -> (usize, usize) {
        if self.x + width > PAGE - MARGIN {
            self.end_row();
        }
        let corner = (self.x, self.y);
        self.width = self.width.max(self.x + width);
        self.x += width + MARGIN;
        self.row_height = self.row_height.max(height + MARGIN);
        corner
    }

    fn end_row(&mut self) {
        (self.x, self.y, self.row_height) = (MARGIN, self.y + self.row_height, 0);
    }

    fn line(&mut self, line: &str, weight: &str) {
        self.end_row();
        self.drawing.append(text(line, MARGIN, self.y).set("font-weight", weight));
        self.width = self.width.max(MARGIN + line.chars().count() * CHARACTER);
        self.y += LINE + 6;
    }

    /// Blue against orange, and light against dark, read under every common colour blindness.
    fn tile(&mut self, tile: Tile, x: usize, y: usize, width: usize) {
        let (background, foreground) = match tile.ink {
            Ink::Faint => ("#f2f2f2", "#767676"),
            Ink::Plain => ("#e0e0e0", "#000"),
            Ink::Wall => ("#a0a0a0", "#333"),
            Ink::Source => ("#b34e00", "#fff"),
            Ink::Danger => ("#f7c35c", "#000"),
            Ink::Actor => ("#0062a3", "#fff"),
            Ink::Reach => ("#b5dcf5", "#000"),
            Ink::Goal => ("#000", "#fff"),
        };
        let square = Rectangle::new().set("x", x).set("y", y).set("fill", background);
        self.drawing.append(square.set("width", width - 1).set("height", TILE - 1));
        let label = text(&tile.label(), x + width / 2, y).set("fill", foreground);
        self.drawing.append(label.set("text-anchor", "middle"));
    }
}

fn text(content: &str, x: usize, top: usize) -> Text {
    Text::new(content).set("x", x).set("y", top + 14)
}
