//! A trace as one self-contained SVG.

use anyhow::{Result, ensure};
use svg::node::element::{Group, Rectangle, Text, Title};
use svg::{Document, Node};

use crate::frames::{Role, Tile, Trace};

/// How every SVG of a trace starts.
pub const SVG_SIGNATURE: &str = "<!-- gridjudge trace -->\n";

/// About as wide as the text of a blog.
const PAGE: usize = 800;
const MARGIN: usize = 16;
const LINE: usize = 18;
const TILE: usize = 20;
/// A generous width for one character, since the reader's font is unknown.
const CHARACTER: usize = 8;
/// Browsers crawl on more than this.
const MOST_TILES: usize = 150_000;

impl Trace {
    /// One self-contained picture.
    ///
    /// # Errors
    ///
    /// It has too many cells for a browser.
    pub fn svg(&self) -> Result<String> {
        render(self)
    }
}

fn render(trace: &Trace) -> Result<String> {
    let tiles: usize = trace.frames().map(|frame| frame.tiles.len() * frame.tiles[0].len()).sum();
    ensure!(tiles <= MOST_TILES, "{tiles} cells are too many for one SVG; choose fewer --frames");
    let mut page = Page { drawing: Group::new(), x: MARGIN, y: MARGIN, row_height: 0, width: 0 };

    page.line(&trace.title, "bold");
    for &(tile, meaning) in trace.legend {
        let width = TILE.max(tile.label().chars().count() * CHARACTER + 6);
        let (x, y) = page.place(width + 4 + meaning.len() * CHARACTER, TILE);
        page.tile(tile, x, y, width);
        page.drawing.append(text(meaning, x + width + 6, y));
    }
    let (label_width, caption_width) = trace.widest();
    let tile_width = TILE.max(label_width * CHARACTER + 6);
    for section in &trace.sections {
        page.line(&section.heading, "bold");
        for frame in &section.frames {
            let (rows, columns) = (frame.tiles.len(), frame.tiles[0].len());
            let width = (TILE + columns * tile_width).max(caption_width * CHARACTER);
            let (x, y) = page.place(width, rows * TILE + 3 * LINE);
            for (index, line) in frame.caption_lines().iter().enumerate() {
                page.drawing.append(text(line, x, y + index * LINE));
            }
            let (left, top) = (x + TILE, y + 3 * LINE);
            for column in 0..columns {
                page.number(
                    trace.number(column, columns),
                    left + column * tile_width + tile_width / 2,
                    top - LINE,
                );
            }
            for (row, tiles) in frame.tiles.iter().enumerate() {
                page.number(trace.number(row, rows), x + TILE / 2, top + row * TILE);
                for (column, &tile) in tiles.iter().enumerate() {
                    page.tile(tile, left + column * tile_width, top + row * TILE, tile_width);
                }
            }
        }
    }
    trace.closing.iter().for_each(|line| page.line(line, "normal"));

    let (width, height) = (page.width + MARGIN, page.y + MARGIN);
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("font-family", "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace")
        .set("font-size", 13)
        .add(Title::new(&trace.title))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#fff"))
        .add(page.drawing);
    Ok(format!("{SVG_SIGNATURE}{document}\n"))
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

    fn number(&mut self, number: Option<usize>, middle: usize, top: usize) {
        if let Some(number) = number {
            let label = text(&number.to_string(), middle, top).set("text-anchor", "middle");
            self.drawing.append(label.set("font-size", 10).set("fill", "#666"));
        }
    }

    /// Blue against orange, and light against dark, read under every common colour blindness.
    fn tile(&mut self, tile: Tile, x: usize, y: usize, width: usize) {
        let (background, foreground) = match tile.role {
            Role::Blank => return,
            Role::Faint => ("#f2f2f2", "#767676"),
            Role::Plain => ("#e0e0e0", "#000"),
            Role::Wall => ("#a0a0a0", "#333"),
            Role::Source => ("#b34e00", "#fff"),
            Role::Danger | Role::Lost => ("#f7c35c", "#000"),
            Role::Actor => ("#0062a3", "#fff"),
            Role::Reach => ("#b5dcf5", "#000"),
            Role::Goal => ("#000", "#fff"),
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
