//! Mecho: the best wait with a way home, then why one more minute fails.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use gridjudge_naive::Position;
use gridjudge_naive::mecho::{Cell, Forest};

use super::story::{ARROWS, Ink, Story, Tile, counted, heading, tiles};

const TREE: Tile = Tile::mark(Ink::Wall, 'T');
const GRASS: Tile = Tile::mark(Ink::Faint, '.');
const HIVE: Tile = Tile::mark(Ink::Source, 'H');
const BEES: Tile = Tile::mark(Ink::Danger, '*');
const BEAR: Tile = Tile::mark(Ink::Actor, 'M');
const REACH: Tile = Tile::mark(Ink::Reach, 'o');
const HOME: Tile = Tile::mark(Ink::Goal, 'D');
const LEGEND: &[(Tile, &str)] = &[
    (BEAR, "the bear"),
    (REACH, "he could be here"),
    (HOME, "home"),
    (HIVE, "hive"),
    (BEES, "bees"),
    (TREE, "tree"),
    (GRASS, "grass"),
];

pub(super) fn tell(input: &str, answer: &str) -> Result<Story> {
    let start = Forest::parse(input)?;
    let speed = counted(start.speed(), "step");
    let mut story = Story::new(format!("Mecho, at {speed} a minute"), LEGEND);
    let best = answer.trim().parse::<usize>().ok();
    if let Some(wait) = best {
        tell_escape(&mut story, &start, wait)?;
    }
    tell_failure(&mut story, start, best.map_or(0, |wait| wait + 1))?;
    story.closing.push(format!("The answer is {}.", answer.trim()));
    Ok(story)
}

fn tell_escape(story: &mut Story, start: &Forest, wait: usize) -> Result<()> {
    story.chapter(format!("He eats for {} and gets home", counted(wait, "minute")));
    let mut minutes = vec![start.clone()];
    // For each cell he can reach: from where, and in which minute.
    let mut arrivals = HashMap::new();
    let mut forest = start.clone();
    while !forest.has(Cell::BearAtHome) {
        let minute = minutes.len();
        arrivals
            .extend(forest.step(minute <= wait).into_iter().map(|(from, to)| (to, (from, minute))));
        ensure!(minutes.last() != Some(&forest), "the simulation contradicts the answer");
        minutes.push(forest.clone());
    }

    let home = forest.find(&[Cell::BearAtHome])[0];
    let way_back =
        std::iter::successors(Some(home), |to| arrivals.get(to).map(|arrival| arrival.0));
    let way_back: Vec<Position> = way_back.collect();
    for (minute, forest) in minutes.iter().enumerate() {
        let reached = |at: &Position| arrivals.get(at).is_none_or(|arrival| arrival.1 <= minute);
        let bear = way_back.iter().copied().find(reached);
        let doing = if bear == Some(home) { "gets home" } else { doing(minute, wait) };
        let frame = story.frame(caption(minute, doing), draw(forest, bear));
        frame.is_key = (wait..=wait + 1).contains(&minute);
    }

    let mut route = draw(start, None);
    for pair in way_back.windows(2) {
        let (to, from) = (pair[0], pair[1]);
        route[from.0][from.1] = Tile::mark(Ink::Actor, ARROWS[heading(from, to)]);
    }
    story.frame(["his route".into(), counted(way_back.len() - 1, "step")], route);
    Ok(())
}

fn tell_failure(story: &mut Story, mut forest: Forest, wait: usize) -> Result<()> {
    story.chapter(match wait {
        0 => "He fails even if he leaves at once".into(),
        _ => format!("If he eats for {}, he fails", counted(wait, "minute")),
    });
    let bear = forest.find(&[Cell::Bear])[0];
    let first = wait.saturating_sub(1);
    for _ in 0..first {
        forest.step(true);
    }
    for minute in first.. {
        let before = forest.clone();
        forest.step(minute < wait);
        let ending = if !before.has(Cell::Bear) && minute <= wait {
            Some(("is caught", "reach him while he eats"))
        } else if !before.has(Cell::Bear) {
            Some(("is caught", "take every cell that he could be on"))
        } else if minute >= wait && (is_shut(&before) || before == forest) {
            Some(("is cut off", "and the trees leave him no way home"))
        } else {
            None
        };
        let doing = ending.map_or(doing(minute, wait), |ending| ending.0);
        let eating = minute <= wait && before.has(Cell::Bear);
        story.frame(caption(minute, doing), draw(&before, eating.then_some(bear)));
        if let Some((_, reason)) = ending {
            story.closing.push(format!("At minute {minute} the bees {reason}."));
            break;
        }
        ensure!(!forest.has(Cell::BearAtHome), "the simulation contradicts the answer");
    }
    Ok(())
}

/// Whether no cell next to the home is free, which spares the frames of a hopeless wander.
fn is_shut(forest: &Forest) -> bool {
    let home = forest.find(&[Cell::Home])[0];
    let free = forest.find(&[Cell::Grass, Cell::Bear]);
    free.iter().all(|at| at.0.abs_diff(home.0) + at.1.abs_diff(home.1) > 1)
}

fn doing(minute: usize, wait: usize) -> &'static str {
    match minute {
        0 => "the start",
        _ if minute <= wait => "eats",
        _ => "walks",
    }
}

fn caption(minute: usize, doing: &str) -> [String; 2] {
    [format!("minute {minute}"), doing.into()]
}

fn draw(forest: &Forest, bear: Option<Position>) -> Vec<Vec<Tile>> {
    tiles(forest.cells(), |at, cell| match cell {
        _ if bear == Some(at) => BEAR,
        Cell::Tree => TREE,
        Cell::Grass => GRASS,
        Cell::Hive => HIVE,
        Cell::Bees => BEES,
        Cell::Bear => REACH,
        Cell::Home | Cell::BearAtHome => HOME,
    })
}
