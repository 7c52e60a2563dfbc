//! Scripts of calls on `Bees`.
//!
//! ```text
//! 2500 2490 3 text           the side of a forest of trees, and the map's row and column in it
//! both 5 3                   the form, the entries in a page of the log, the minute of the switch
//! sweep 17 clone bisect      the calls; a number is `bear_escapes` with that wait
//! 3 2
//! GMG                        the map
//! GGD
//! GGH
//! ```
//!
//! Trees around a map change nothing, so the reference looks at the map alone.

use std::collections::VecDeque;

use arbitrary::Unstructured;
use gridjudge_naive::Refusal;
use gridjudge_naive::mecho::textbook;
use gridjudge_solvers::mecho::{Bees, BrokenGuarantee, Forest, SPEED, Strategy, Switch, Unbounded};

use super::map::{self, BEAR, GRASS, HIVE, HOME, Map, TREE};
use super::{generate, large};
use crate::failure::OrFailure;
use crate::grid::{Grid, Region};
use crate::script::{enter, entry, head, huge_side, numbers, script};
use gridjudge_differential::{Failure, Method, Problem, draw};

const SOLVERS: &[Method] = &[Method::new("fast", fast)];
const REFERENCES: &[Method] = &[Method::new("textbook", reference)];

pub(crate) const NEARBY: Problem = script("mecho-calls", SOLVERS, REFERENCES, |source, side| {
    let margin = draw::number(source, 0, 70) as usize;
    write(source, side, &["cells", "tiles", "both", "cells", "both", "cheapest"], |least| {
        least + margin
    })
});

pub(crate) const ANYWHERE: Problem = script("mecho-huge", SOLVERS, REFERENCES, |source, side| {
    let outer = huge_side(source, 1);
    write(source, side, &["cheapest", "cells", "cheapest", "tiles", "both"], |least| {
        least.max(outer)
    })
});

/// Ways to break the statement's guarantees, and one to make a race as close as can be.
#[derive(Clone, Copy)]
enum Damage {
    None,
    /// Trees on all the grass next to these cells.
    Fence(u8),
    Row,
    Column,
    /// The speed at which the bear passes some hive just as its bees come out.
    Tie,
}

/// The map comes last, since it takes a byte for each cell.
fn write(
    source: &mut Unstructured<'_>,
    most_side: u32,
    forms: &[&str],
    outer: impl Fn(usize) -> usize,
) -> String {
    let corner: [u8; 6] = draw::bytes(source);
    let entry = entry(source);
    let form = draw::one_of(source, forms);
    let page = draw::one_of(source, &[1 << 20, 1 << 20, 0, 3, 20, 200]);
    let minute = draw::number(source, 0, 4 * most_side);
    let calls: [[u8; 6]; 8] = [(); 8].map(|()| draw::bytes(source));
    let count = 1 + draw::index(source, calls.len());
    let (map, speed) = damaged_map(source, most_side);

    let text = map::text(&map, speed);
    let answer = textbook::solve(&text).map_or(0, |answer| answer.trim().parse().unwrap_or(0));
    let calls = calls[..count].iter().map(|bytes| call(bytes, answer, speed));
    let (side, source) = (outer(map.rows), &mut Unstructured::new(&corner));
    // Zeros put it in the far corner, where every index is greatest.
    let [top, left] = [(); 2].map(|()| side - map.rows - draw::place(source, side - map.rows + 1));
    let calls = calls.collect::<Vec<_>>().join(" ");
    format!("{side} {top} {left} {entry}\n{form} {page} {minute}\n{calls}\n{text}")
}

fn damaged_map(source: &mut Unstructured<'_>, most_side: u32) -> (Map, u32) {
    use Damage::{Column, Fence, Row, Tie};
    let mut damages = [Damage::None; 16];
    damages[9..].copy_from_slice(&[
        Row,
        Row,
        Column,
        Column,
        Fence(HIVE),
        Fence(BEAR),
        Fence(HOME),
    ]);
    damages[8] = Tie;
    let (damage, [line]) = (draw::one_of(source, &damages), draw::bytes(source));
    let input = match draw::one_of(source, &[0, 0, 0, 0, 0, 1, 1, 3]) {
        0 => generate::generate(source, most_side),
        scale => large::generate(source, scale * most_side),
    };
    let (map, speed) = map::read(&input).expect("a generated input");
    if let Tie = damage {
        let hives: Vec<u32> =
            walk(map.clone()).filter(|seen| seen.0 == HIVE).map(|seen| seen.1).collect();
        return (map, hives[usize::from(line) % hives.len()].clamp(SPEED.min, SPEED.max));
    }
    let line = usize::from(line) % map.rows;
    let is_hit = |at: (usize, usize)| match damage {
        Damage::None | Tie => false,
        Fence(letter) => map.neighbours(at).any(|next| map[next] == letter),
        Row => at.0 == line,
        Column => at.1 == line,
    };
    let cell = |at| if map[at] == GRASS && is_hit(at) { TREE } else { map[at] };
    (Map::new(map.rows, map.columns, cell), speed)
}

fn call(bytes: &[u8; 6], answer: u32, speed: u32) -> String {
    let source = &mut Unstructured::new(&bytes[1..]);
    let wait = match bytes[0] % 16 {
        0..=2 => return "sweep".into(),
        3..=5 => return "bisect".into(),
        6 => return "clone".into(),
        7 => return "swap".into(),
        8 => return "guarantees".into(),
        9 | 10 => answer,
        11 | 12 => answer + 1,
        13 => draw::number(source, 0, answer + 2),
        14 => draw::number(source, 0, u32::MAX - 1) + u32::from(bytes[0] / 16 % 2),
        // The least wait whose time in steps passes a power of two, and so may wrap to almost none.
        _ => {
            (1_u64 << draw::one_of(source, &[32, 32, 31, 29, 24, 16])).div_ceil(speed.into()) as u32
        }
    };
    wait.to_string()
}

struct Script<'a> {
    side: usize,
    corner: (usize, usize),
    entry: &'a str,
    form: &'a str,
    calls: Vec<&'a str>,
    input: &'a str,
}

impl<'a> Script<'a> {
    fn read(script: &'a str) -> Self {
        let ([side, top, left], entry, rest) = head(script);
        let [form, calls, input] = Vec::from_iter(rest.splitn(3, '\n'))[..] else {
            panic!("a script has a form, calls and a map");
        };
        Self { side, corner: (top, left), entry, form, calls: calls.split(' ').collect(), input }
    }

    fn forest(&self) -> Result<Forest, String> {
        let (map, speed) = map::read(self.input).expect("a generated script");
        let Self { side, corner: (top, left), .. } = *self;
        let region = Region { rows: top..top + map.rows, columns: left..left + map.rows };
        let text = || map::text(&Grid::framed(side, side, TREE, &region, &map), speed);
        enter(self.entry, text, Forest::parse, || {
            let patch = Grid::new(map.rows, map.rows, |at| map::terrain(map[at]));
            let terrain = Grid::framed(side, side, map::terrain(TREE), &region, &patch);
            Forest::new(side as u32, speed, &terrain.cells)
        })
    }

    fn strategy(&self) -> Strategy {
        let [page_entries, minute] = numbers(self.form)[..] else {
            panic!("a form has two numbers")
        };
        let switch = |sweep_returns| Some(Switch { minute: minute as u32, sweep_returns });
        let switch = match self.form.split(' ').next() {
            Some("tiles") => None,
            Some("cells") => switch(false),
            Some("both") => switch(true),
            _ => return Strategy::Cheapest,
        };
        Strategy::Forced { switch, page_entries }
    }
}

fn fast(script: &str) -> Result<String, Failure> {
    let script = Script::read(script);
    let forest = script.forest()?;
    let guarantees = script.calls.contains(&"guarantees").then(|| forest.check_guarantees());
    let mut bees = match script.strategy() {
        // This is the call that users make, so no other may stand in for it.
        Strategy::Cheapest => Bees::spread(forest),
        forced => Bees::spread_by(forest, forced),
    };
    let mut other = None;
    let results = script.calls.iter().map(|&call| match call {
        "sweep" => format!("sweep {:?}\n", bees.sweep()),
        "bisect" => format!("bisect {:?}\n", bees.bisect()),
        "guarantees" => format!("guarantees {:?}\n", guarantees.expect("it was asked for")),
        "clone" | "swap" => {
            let copy = other.take().filter(|_| call == "swap").unwrap_or_else(|| bees.clone());
            other = Some(std::mem::replace(&mut bees, copy));
            String::new()
        }
        wait => format!("{wait} {}\n", bees.bear_escapes(wait.parse().expect("a wait"))),
    });
    Ok(results.collect())
}

fn reference(script: &str) -> Result<String, Failure> {
    let Script { calls, input, .. } = Script::read(script);
    let answer: Result<Option<u32>, Unbounded> = match textbook::solve(input) {
        Err(Refusal::Unbounded) => Err(Unbounded),
        answer => Ok(answer.or_failure()?.trim().parse().ok()),
    };
    let results = calls.into_iter().map(|call| match call {
        "sweep" | "bisect" => format!("{call} {answer:?}\n"),
        "guarantees" => format!("{call} {:?}\n", guarantees(input)),
        "clone" | "swap" => String::new(),
        wait => format!("{wait} {}\n", answer.map_or(true, |longest| wait.parse().ok() <= longest)),
    });
    Ok(results.collect())
}

/// Each cell beside one that the bear can walk to, and his steps to that one.
fn walk(mut map: Map) -> impl Iterator<Item = (u8, u32)> {
    let bear = map.cells.iter().position(|&cell| cell == BEAR).expect("a generated map");
    let (mut queue, mut beside) = (VecDeque::from([(map.position(bear), 0)]), Vec::new());
    while let Some((at, steps)) = queue.pop_front() {
        for to in map.neighbours(at) {
            beside.push((map[to], steps));
            if map[to] == GRASS {
                map[to] = BEAR;
                queue.push_back((to, steps + 1));
            }
        }
    }
    beside.into_iter()
}

fn guarantees(input: &str) -> Result<(), BrokenGuarantee> {
    let (map, _) = map::read(input).expect("a generated script");
    let beside: Vec<u8> = walk(map).map(|seen| seen.0).collect();
    match (beside.contains(&HOME), beside.contains(&HIVE)) {
        (false, _) => Err(BrokenGuarantee::NoWayHome),
        (true, false) => Err(BrokenGuarantee::NoWayToHive),
        (true, true) => Ok(()),
    }
}
