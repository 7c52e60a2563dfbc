//! Mecho: the best wait with a way home, then why one more minute fails.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use gridjudge_naive::Position;
use gridjudge_naive::mecho::{Cell, Forest};

use crate::frames::{ARROWS, Role, Tile, Trace, counted, heading, tiles};

const TREE: Tile = Tile::mark(Role::Wall, 'T');
const GRASS: Tile = Tile::mark(Role::Faint, '.');
const HIVE: Tile = Tile::mark(Role::Source, 'H');
const BEES: Tile = Tile::mark(Role::Danger, '*');
const BEAR: Tile = Tile::mark(Role::Actor, 'M');
const REACH: Tile = Tile::mark(Role::Reach, 'o');
const HOME: Tile = Tile::mark(Role::Goal, 'D');
const LEGEND: &[(Tile, &str)] = &[
    (BEAR, "the bear"),
    (REACH, "he could be here"),
    (HOME, "home"),
    (HIVE, "hive"),
    (BEES, "bees"),
    (TREE, "tree"),
    (GRASS, "grass"),
];

pub(crate) fn frames(input: &str, answer: &str) -> Result<Trace> {
    let start = Forest::parse(input)?;
    let speed = counted(start.speed(), "step");
    let mut trace = Trace::new(format!("Mecho, at {speed} a minute"), LEGEND);
    let best = answer.trim().parse::<usize>().ok();
    if let Some(wait) = best {
        add_escape(&mut trace, &start, wait)?;
    }
    add_failure(&mut trace, start, best.map_or(0, |wait| wait + 1))?;
    trace.closing.push(format!("The answer is {}.", answer.trim()));
    Ok(trace)
}

fn add_escape(trace: &mut Trace, start: &Forest, wait: usize) -> Result<()> {
    trace.section(format!("He eats for {} and gets home", counted(wait, "minute")));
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
    let arrows = |mut tiles: Vec<Vec<Tile>>, first_minute: usize| {
        for pair in way_back.windows(2).filter(|pair| arrivals[&pair[0]].1 >= first_minute) {
            let (to, from) = (pair[0], pair[1]);
            tiles[from.0][from.1] = Tile::mark(Role::Actor, ARROWS[heading(from, to)]);
        }
        tiles
    };
    let last = minutes.len() - 1;
    for (minute, forest) in minutes[..last].iter().enumerate() {
        let reached = |at: &Position| arrivals.get(at).is_none_or(|arrival| arrival.1 <= minute);
        let bear = way_back.iter().copied().find(reached);
        let frame = trace.frame(caption(minute, doing(minute, wait)), draw(forest, bear));
        frame.is_key = (wait..=wait + 1).contains(&minute);
    }
    // He is home before the bees move in this minute, so they are drawn where they were.
    trace.frame(caption(last, "gets home"), arrows(draw(&minutes[last - 1], Some(home)), last));
    trace.frame(
        ["his route".into(), counted(way_back.len() - 1, "step")],
        arrows(draw(start, None), 0),
    );
    Ok(())
}

fn add_failure(trace: &mut Trace, mut forest: Forest, wait: usize) -> Result<()> {
    trace.section(match wait {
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
        trace.frame(caption(minute, doing), draw(&before, eating.then_some(bear)));
        if let Some((_, reason)) = ending {
            trace.closing.push(format!("At minute {minute} the bees {reason}."));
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
