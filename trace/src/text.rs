//! A trace as text, with frames side by side where they fit.

use anstyle::{AnsiColor, Style};

use crate::frames::{Frame, Role, Tile, Trace};

const WIDTH: usize = 80;
const GAP: usize = 3;
const HEADING: Style = Style::new().bold();
const NUMBERS: Style = Style::new().dimmed();

impl Trace {
    /// Text for a terminal, with ANSI styles that can be stripped with no loss of meaning.
    pub fn text(&self) -> String {
        let mut text = format!("{HEADING}{}{HEADING:#}\n", self.title);
        let legend =
            self.legend.iter().map(|&(tile, meaning)| format!("{} {meaning}", painted(tile, 0)));
        text += &(legend.collect::<Vec<_>>().join("  ") + "\n");

        let (label_width, caption_width) = self.widest();
        for section in &self.sections {
            text += &format!("\n{HEADING}{}{HEADING:#}\n", section.heading);
            let tiles = &section.frames[0].tiles;
            let gutter = (tiles.len() - 2 * self.margin).to_string().len() + 1;
            let grid_width = gutter + tiles[0].len() * (label_width + 1);
            let width = grid_width.max(caption_width) + GAP;
            let lines = |frame: &Frame| {
                let grid = self
                    .grid(frame, gutter, label_width)
                    .into_iter()
                    .map(|line| line + &" ".repeat(width - grid_width));
                frame
                    .caption_lines()
                    .map(|line| format!("{line:width$}"))
                    .into_iter()
                    .chain(grid)
                    .collect()
            };
            for frames in section.frames.chunks(((WIDTH + GAP) / width).max(1)) {
                let frames: Vec<Vec<String>> = frames.iter().map(lines).collect();
                text.push('\n');
                for index in 0..frames[0].len() {
                    let line: String = frames.iter().map(|lines| lines[index].as_str()).collect();
                    if !line.trim_end().is_empty() {
                        text += &format!("{}\n", line.trim_end());
                    }
                }
            }
        }
        format!("{text}\n{}\n", self.closing.join("\n"))
    }

    /// The column numbers and the numbered rows, all equally wide.
    fn grid(&self, frame: &Frame, gutter: usize, label_width: usize) -> Vec<String> {
        let (rows, columns) = (frame.tiles.len(), frame.tiles[0].len());
        let number = |number: Option<usize>, width: usize| match number {
            Some(number) => format!("{NUMBERS}{number:width$}{NUMBERS:#} "),
            None => " ".repeat(width + 1),
        };
        let header = |part: fn(usize) -> Option<usize>| {
            let numbers = (0..columns)
                .map(|column| number(self.number(column, columns).and_then(part), label_width));
            " ".repeat(gutter + 1) + &numbers.collect::<String>()
        };
        // Where a column is one character wide, the tens go on a line of their own.
        let mut lines = match label_width {
            1 => vec![
                header(|number| (number >= 10).then_some(number / 10)),
                header(|number| Some(number % 10)),
            ],
            _ => vec![header(Some)],
        };
        for (row, tiles) in frame.tiles.iter().enumerate() {
            let labels = tiles.iter().map(|&tile| painted(tile, label_width) + " ");
            lines.push(
                number(self.number(row, rows), gutter - 1) + " " + &labels.collect::<String>(),
            );
        }
        lines.iter_mut().for_each(|line| _ = line.pop());
        lines
    }
}

fn painted(tile: Tile, width: usize) -> String {
    let style = match tile.role {
        Role::Faint => Style::new().dimmed(),
        Role::Blank | Role::Plain | Role::Wall => Style::new(),
        Role::Source => AnsiColor::Yellow.on_default().bold().invert(),
        Role::Danger | Role::Lost => AnsiColor::Yellow.on_default().bold(),
        Role::Actor => AnsiColor::Cyan.on_default().bold().invert(),
        Role::Reach => AnsiColor::Cyan.on_default(),
        Role::Goal => AnsiColor::Magenta.on_default().bold().invert(),
    };
    format!("{style}{:>width$}{style:#}", tile.label())
}
