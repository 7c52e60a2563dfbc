//! Which frames are shown.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, ensure};

use crate::frames::Trace;

/// A section with more frames than this is abridged.
const LONG: usize = 25;

/// Ranges of frame numbers, parsed from `all` or from a list such as `0,4-7,20-`.
#[derive(Clone)]
pub struct Selection(Vec<RangeInclusive<usize>>);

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

/// Keeps the chosen frames. With no choice, a long section keeps its ends, its key frames and a few
/// in between.
pub(crate) fn apply(selection: Option<&Selection>, trace: &mut Trace) -> Result<()> {
    let (all, last) = (trace.frame_count, trace.frame_count - 1);
    for range in selection.iter().flat_map(|selection| &selection.0) {
        ensure!(*range.start() <= last, "there is no frame {}; the last is {last}", range.start());
    }
    for section in &mut trace.sections {
        let (first, count) = (section.frames[0].number, section.frames.len());
        section.frames.retain(|frame| match selection {
            Some(Selection(ranges)) => ranges.iter().any(|range| range.contains(&frame.number)),
            None => {
                let index = frame.number - first;
                let inner = 3..count.saturating_sub(3);
                count <= LONG || frame.is_key || !inner.contains(&index) || index % (count / 4) == 0
            }
        });
    }
    trace.sections.retain(|section| !section.frames.is_empty());
    let shown = trace.frames().count();
    if selection.is_none() && shown < all {
        trace
            .closing
            .push(format!("Abridged to {shown} frames. Choose from 0-{last} with --frames."));
    }
    Ok(())
}
