//! Calls on `Bees`, in any order and in any form.
//!
//! The map lies somewhere in a forest of trees. Those change nothing, so the reference looks at the map alone.

use std::collections::VecDeque;

use gridjudge_differential::{Comparison, Source, compare_calls};
use gridjudge_naive::Refusal;
use gridjudge_naive::mecho::textbook;
use gridjudge_solvers::mecho::{Bees, BrokenGuarantee, Forest, SPEED, Strategy, Switch, Unbounded};

use super::map::{self, BEAR, GRASS, HIVE, HOME, Map, TREE};
use super::{generate, large};
use crate::grid::{Grid, Region};
use crate::script::{Entry, generated, huge_side, place};

/// The longest side of most maps.
const SIDE: u32 = 30;

/// What the bees are spread from.
#[derive(Clone, Debug)]
pub struct Start {
    /// Of the forest.
    pub side: usize,
    /// The map's row and column in it.
    pub corner: (usize, usize),
    /// How the forest reaches the solver.
    pub entry: Entry,
    /// The form of the searches.
    pub strategy: Strategy,
    /// As contest text.
    pub map: String,
}

/// One call.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    /// `Bees::sweep`
    Sweep,
    /// `Bees::bisect`
    Bisect,
    /// Later calls go to a clone.
    Clone,
    /// They go back to what the last clone was made from.
    Swap,
    /// `Forest::check_guarantees`
    Guarantees,
    /// `Bees::bear_escapes` with this wait.
    Escapes(u32),
}

#[derive(Debug, PartialEq)]
enum Reply {
    Nothing,
    LongestWait(Result<Option<u32>, Unbounded>),
    Guarantees(Result<(), BrokenGuarantee>),
    Escapes(bool),
}

#[derive(Clone, Copy)]
enum Form {
    Cheapest,
    Tiles,
    Cells,
    Both,
}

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

struct Fast {
    start: Start,
    bees: Bees,
    other: Option<Bees>,
}

struct Plain {
    map: Map,
    speed: u32,
    longest_wait: Result<Option<u32>, Unbounded>,
}

pub(crate) fn nearby() -> Comparison<'static, (Start, Vec<Call>)> {
    use Form::{Both, Cells, Cheapest, Tiles};
    test("mecho-calls", |source| {
        let margin = source.int(0..=70);
        start(source, &[Cells, Tiles, Both, Cells, Both, Cheapest], |least| least + margin)
    })
}

pub(crate) fn anywhere() -> Comparison<'static, (Start, Vec<Call>)> {
    use Form::{Both, Cells, Cheapest, Tiles};
    test("mecho-huge", |source| {
        let side = huge_side(source, 1);
        start(source, &[Cheapest, Cells, Cheapest, Tiles, Both], |least| least.max(side))
    })
}

fn test(name: &str, start: fn(&mut Source) -> Start) -> Comparison<'static, (Start, Vec<Call>)> {
    compare_calls(name, start, call)
        .with_calls(1..=8)
        .fast(Fast::new, Fast::apply)
        .reference(Plain::new, Plain::apply)
}

/// `side` gives the forest's for the map's.
fn start(source: &mut Source, forms: &[Form], side: impl Fn(usize) -> usize) -> Start {
    let entry = Entry::draw(source);
    let form = source.one_of(forms);
    let page_entries = source.one_of(&[1 << 20, 1 << 20, 0, 3, 20, 200]);
    let minute = source.int(0..=4 * SIDE);
    let forced = |switch| Strategy::Forced { switch, page_entries };
    let strategy = match form {
        Form::Cheapest => Strategy::Cheapest,
        Form::Tiles => forced(None),
        Form::Cells => forced(Some(Switch { minute, sweep_returns: false })),
        Form::Both => forced(Some(Switch { minute, sweep_returns: true })),
    };
    let (map, speed) = damaged_map(source);
    let side = side(map.rows);
    // The simplest place is the far corner, where every index is greatest.
    let [top, left] = [(); 2].map(|()| side - map.rows - place(source, side - map.rows + 1));
    Start { side, corner: (top, left), entry, strategy, map: map::text(&map, speed) }
}

fn damaged_map(source: &mut Source) -> (Map, u32) {
    use Damage::{Column, Fence, Row, Tie};
    let damages = [Tie, Row, Row, Column, Column, Fence(HIVE), Fence(BEAR), Fence(HOME)];
    let damage = source.one_of([[Damage::None; 8], damages].as_flattened());
    let line = source.bytes(1)[0];
    let input = match source.one_of(&[0, 0, 0, 0, 0, 1, 1, 3]) {
        0 => {
            let side = source.one_of(&[3, 4, 5, 6, 8, 12, 17, SIDE]);
            generated(source, generate::generate, side)
        }
        scale => generated(source, large::generate, scale * SIDE),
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

fn call(source: &mut Source, plain: &Plain) -> Call {
    let answer = plain.longest_wait.ok().flatten().unwrap_or(0);
    Call::Escapes(match source.int(0..=15) {
        0..=2 => return Call::Sweep,
        3..=5 => return Call::Bisect,
        6 => return Call::Clone,
        7 => return Call::Swap,
        8 => return Call::Guarantees,
        9 | 10 => answer,
        11 | 12 => answer + 1,
        13 => source.int(0..=answer + 2),
        14 => source.int(0..=u32::MAX),
        // The least wait whose time in steps passes a power of two, and so may wrap to almost none.
        _ => {
            (1_u64 << source.one_of(&[32, 32, 31, 29, 24, 16])).div_ceil(plain.speed.into()) as u32
        }
    })
}

impl Start {
    fn forest(&self) -> Forest {
        let (map, speed) = map::read(&self.map).expect("a generated map");
        let Self { side, corner: (top, left), .. } = *self;
        let region = Region { rows: top..top + map.rows, columns: left..left + map.rows };
        let text = || map::text(&Grid::framed(side, side, TREE, &region, &map), speed);
        self.entry.build(text, Forest::parse, || {
            let patch = Grid::new(map.rows, map.rows, |at| map::terrain(map[at]));
            let terrain = Grid::framed(side, side, map::terrain(TREE), &region, &patch);
            Forest::new(side as u32, speed, &terrain.cells)
        })
    }
}

impl Fast {
    fn new(start: &Start) -> Self {
        let bees = match start.strategy {
            // This is the call that users make, so no other may stand in for it.
            Strategy::Cheapest => Bees::spread(start.forest()),
            forced => Bees::spread_by(start.forest(), forced),
        };
        Self { start: start.clone(), bees, other: None }
    }

    fn apply(&mut self, call: &Call) -> Reply {
        match *call {
            Call::Sweep => Reply::LongestWait(self.bees.sweep()),
            Call::Bisect => Reply::LongestWait(self.bees.bisect()),
            Call::Guarantees => Reply::Guarantees(self.start.forest().check_guarantees()),
            Call::Escapes(wait) => Reply::Escapes(self.bees.bear_escapes(wait)),
            Call::Clone | Call::Swap => {
                let earlier = self.other.take().filter(|_| matches!(call, Call::Swap));
                let next = earlier.unwrap_or_else(|| self.bees.clone());
                self.other = Some(std::mem::replace(&mut self.bees, next));
                Reply::Nothing
            }
        }
    }
}

impl Plain {
    fn new(start: &Start) -> Self {
        let (map, speed) = map::read(&start.map).expect("a generated map");
        let longest_wait = match textbook::solve(&start.map) {
            Err(Refusal::Unbounded) => Err(Unbounded),
            answer => Ok(answer.expect("a generated map").trim().parse().ok()),
        };
        Self { map, speed, longest_wait }
    }

    fn apply(&mut self, call: &Call) -> Reply {
        match *call {
            Call::Sweep | Call::Bisect => Reply::LongestWait(self.longest_wait),
            Call::Guarantees => Reply::Guarantees(self.guarantees()),
            Call::Escapes(wait) => {
                Reply::Escapes(self.longest_wait.map_or(true, |longest| Some(wait) <= longest))
            }
            Call::Clone | Call::Swap => Reply::Nothing,
        }
    }

    fn guarantees(&self) -> Result<(), BrokenGuarantee> {
        let beside: Vec<u8> = walk(self.map.clone()).map(|seen| seen.0).collect();
        match (beside.contains(&HOME), beside.contains(&HIVE)) {
            (false, _) => Err(BrokenGuarantee::NoWayHome),
            (true, false) => Err(BrokenGuarantee::NoWayToHive),
            (true, true) => Ok(()),
        }
    }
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
