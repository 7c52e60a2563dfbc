//! Which frames are shown.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, ensure};

use super::story::Story;

/// A chapter with more frames than this is abridged.
const LONG: usize = 25;

/// Ranges of frame numbers.
#[derive(Clone)]
pub(crate) struct Selection(Vec<RangeInclusive<usize>>);

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| match part.trim().split_once('-') {
            _ if part == "all" => Some(0..=usize::MAX),
            Some((first, "")) => Some(first.parse().ok()?..=usize::MAX),
            Some((first, last)) => Some(first.parse().ok()?..=last.parse().ok()?),
            None => part.trim().parse().ok().map(|only| only..=only),
        };
        let ranges = text.split(',').map(|part| range(part).filter(|range| !range.is_empty()));
        ranges.collect::<Option<_>>().map(Self).ok_or("expected all, or a list such as 0,4-7,20-")
    }
}

/// Keeps the chosen frames. With no choice, a long chapter keeps its ends, its key frames and a few
/// in between.
pub(super) fn apply(selection: Option<&Selection>, story: &mut Story) -> Result<()> {
    let (told, last) = (story.frames_told, story.frames_told - 1);
    for range in selection.iter().flat_map(|selection| &selection.0) {
        ensure!(*range.start() <= last, "there is no frame {}; the last is {last}", range.start());
    }
    for chapter in &mut story.chapters {
        let (first, count) = (chapter.frames[0].number, chapter.frames.len());
        chapter.frames.retain(|frame| match selection {
            Some(Selection(ranges)) => ranges.iter().any(|range| range.contains(&frame.number)),
            None => {
                let index = frame.number - first;
                let inner = 3..count.saturating_sub(3);
                count <= LONG || frame.is_key || !inner.contains(&index) || index % (count / 4) == 0
            }
        });
    }
    story.chapters.retain(|chapter| !chapter.frames.is_empty());
    let shown = story.frames().count();
    if selection.is_none() && shown < told {
        story
            .closing
            .push(format!("Abridged to {shown} frames. Choose from 0-{last} with --frames."));
    }
    Ok(())
}
