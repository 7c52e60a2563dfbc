//! A story as text, with frames side by side where they fit.

use anstyle::{AnsiColor, Style};

use super::story::{Frame, Ink, Story, Tile};
use crate::terminal::HEADING;

const WIDTH: usize = 80;
const GAP: usize = 3;

pub(super) fn render(story: &Story) -> String {
    let mut text = format!("{HEADING}{}{HEADING:#}\n", story.title);
    let legend =
        story.legend.iter().map(|&(tile, meaning)| format!("{} {meaning}", painted(tile, 0)));
    text += &(legend.collect::<Vec<_>>().join("  ") + "\n");

    let (label_width, caption_width) = story.widest();
    for chapter in &story.chapters {
        text += &format!("\n{HEADING}{}{HEADING:#}\n", chapter.heading);
        let grid_width = chapter.frames[0].tiles[0].len() * (label_width + 1) - 1;
        let width = grid_width.max(caption_width) + GAP;
        let lines = |frame: &Frame| -> Vec<String> {
            let rows = frame.tiles.iter().map(|row| {
                let labels: Vec<String> =
                    row.iter().map(|&tile| painted(tile, label_width)).collect();
                labels.join(" ") + &" ".repeat(width - grid_width)
            });
            frame
                .caption_lines()
                .map(|line| format!("{line:width$}"))
                .into_iter()
                .chain(rows)
                .collect()
        };
        for frames in chapter.frames.chunks(((WIDTH + GAP) / width).max(1)) {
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
    format!("{text}\n{}\n", story.closing.join("\n"))
}

fn painted(tile: Tile, width: usize) -> String {
    let style = match tile.ink {
        Ink::Faint => Style::new().dimmed(),
        Ink::Plain | Ink::Wall => Style::new(),
        Ink::Source => AnsiColor::Yellow.on_default().bold().invert(),
        Ink::Danger => AnsiColor::Yellow.on_default().bold(),
        Ink::Actor => AnsiColor::Cyan.on_default().bold().invert(),
        Ink::Reach => AnsiColor::Cyan.on_default(),
        Ink::Goal => AnsiColor::Magenta.on_default().bold().invert(),
    };
    format!("{style}{:>width$}{style:#}", tile.label())
}
