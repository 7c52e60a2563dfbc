//! Placing the bear so that one step more or fewer changes the answer.
//!
//! The bear's cell is grass to the bees, so one sweep back from the home solves the map for every
//! place that he could start from. From each, some cell of his best route is the *bottleneck*: he
//! must be there before the bees, after `k` steps. The map is tight if those steps fill a whole
//! number of minutes, or fall one short of that.
//!
//! The solvers are not used, so a fault in them cannot change an input.

use std::collections::VecDeque;

use super::map::{GRASS, HIVE, Map};
use crate::grid::Position;

/// What the bear's place should bring about. Each wish gives way if no cell meets it.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) bottleneck: Bottleneck,
    /// `None` allows any place, even a hopeless one.
    pub(super) margin: Option<Margin>,
    pub(super) aim: Aim,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bottleneck {
    Start,
    MidRoute,
    Door,
}

#[derive(Clone, Copy)]
pub(super) enum Margin {
    /// One step more would cost a minute.
    None,
    /// One step fewer would gain a minute.
    OneShort,
}

/// Which of the cells that are tight to take.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    LongestRoute,
    LongestWait,
    ShortestWait,
    Near(Position),
}

const UNREACHED: u32 = u32::MAX;
const BLOCKED: u32 = u32::MAX - 1;

/// The bees' BFS, on indices into a grid with a frame around it.
pub(super) struct Flood {
    width: u32,
    minutes: Vec<u32>,
    /// The grass in the order in which it is taken.
    order: Vec<u32>,
}

/// A cell's best way home.
#[derive(Clone, Copy)]
struct Route {
    start: u32,
    bottleneck: u32,
    /// From the start to the bottleneck.
    steps: u32,
    /// The last time, in steps, at which he may leave.
    latest: i64,
}

impl Flood {
    pub(super) fn new(map: &Map) -> Self {
        let width = map.columns + 2;
        let (mut minutes, mut order) = (vec![BLOCKED; width * (map.rows + 2)], Vec::new());
        for (row, cells) in map.cells.chunks(map.columns).enumerate() {
            let start = (row + 1) * width + 1;
            for (minute, &cell) in minutes[start..].iter_mut().zip(cells) {
                *minute = if cell == GRASS { UNREACHED } else { BLOCKED };
            }
            if cells.contains(&HIVE) {
                order.extend(
                    (start as u32..).zip(cells).filter(|cell| *cell.1 == HIVE).map(|cell| cell.0),
                );
            }
        }
        let (width, hives, mut next) = (width as u32, order.len(), 0);
        while let Some(&at) = order.get(next) {
            let minute = if next < hives { 1 } else { minutes[at as usize] + 1 };
            for to in [at - width, at - 1, at + 1, at + width] {
                if minutes[to as usize] == UNREACHED {
                    minutes[to as usize] = minute;
                    order.push(to);
                }
            }
            next += 1;
        }
        order.drain(..hives);
        Self { width, minutes, order }
    }

    pub(super) fn grass(&self) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator {
        self.order.iter().map(|&at| self.position(at))
    }

    pub(super) fn minute(&self, at: Position) -> u32 {
        self.minutes[self.index(at) as usize]
    }

    /// The bear's cell and his speed. The bees must reach some cell next to `home`.
    pub(super) fn place_bear(&self, home: Position, speed: u32, goal: Goal) -> (Position, u32) {
        let (bear, met, longest) = self.best_place(self.index(home), speed, goal);
        if met || !(1..speed).contains(&longest) {
            return (self.position(bear), speed);
        }
        // The longest route ends with a minute exactly, at this speed.
        let speed = longest + u32::from(matches!(goal.margin, Some(Margin::None)));
        (self.position(self.best_place(self.index(home), speed, goal).0), speed)
    }

    /// The best cell, whether it meets every wish, and the most steps to a bottleneck of that kind.
    fn best_place(&self, home: u32, speed: u32, goal: Goal) -> (u32, bool, u32) {
        let (doors, mut longest) = (self.neighbours(home), 0);
        let mut best: Option<(bool, bool, bool, i64, u32)> = None;
        self.sweep(doors, speed, |Route { start, bottleneck, steps, latest }| {
            let kind = match steps {
                0 => Bottleneck::Start,
                _ if doors.contains(&bottleneck) => Bottleneck::Door,
                _ => Bottleneck::MidRoute,
            };
            // At -1 he is one step short of getting home at all.
            let (matters, is_wanted) = (latest >= -1, kind == goal.bottleneck);
            longest = longest.max(if matters && is_wanted { steps } else { 0 });
            let is_tight = match goal.margin {
                None => true,
                Some(Margin::None) => matters && (steps + 1) % speed == 0,
                Some(Margin::OneShort) => matters && steps % speed == 0,
            };
            if !is_tight && matches!(best, Some((true, ..))) {
                return;
            }
            let score = match goal.aim {
                _ if !is_tight => 0,
                Aim::LongestRoute => steps.into(),
                Aim::LongestWait => latest,
                Aim::ShortestWait => -latest,
                Aim::Near((row, column)) => {
                    let at = self.position(start);
                    -((at.0.abs_diff(row) + at.1.abs_diff(column)) as i64)
                }
            };
            let is_wanted = is_wanted || goal.margin.is_none();
            best = best.max(Some((is_tight, is_wanted, kind != Bottleneck::Start, score, start)));
        });
        let (is_tight, is_wanted, _, _, bear) = best.expect("the bees reach a door");
        (bear, is_tight && is_wanted, longest)
    }

    /// Visits each cell that the bees reach and that leads home, from the latest departure down.
    fn sweep(&self, doors: [u32; 4], speed: u32, mut visit: impl FnMut(Route)) {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            Unseen,
            /// It is walking, or is no place for the bear.
            Closed,
            /// It is its own bottleneck, so its turn comes in the bees' order.
            Waiting,
        }
        let deadline = |at: u32| i64::from(self.minutes[at as usize]) * i64::from(speed) - 1;
        let state = |&minute| if minute < BLOCKED { State::Unseen } else { State::Closed };
        let mut states: Vec<State> = self.minutes.iter().map(state).collect();
        doors.iter().for_each(|&door| states[door as usize] = State::Waiting);

        let (mut walking, mut retreating) =
            (VecDeque::<Route>::new(), self.order.iter().rev().peekable());
        loop {
            let next = retreating.peek().map_or(i64::MIN, |&&at| deadline(at));
            let route = if let Some(route) = walking.pop_front_if(|route| route.latest >= next) {
                route
            } else if let Some(&at) = retreating.next() {
                if states[at as usize] != State::Waiting {
                    continue;
                }
                Route { start: at, bottleneck: at, steps: 0, latest: next }
            } else {
                return;
            };
            visit(route);
            for to in self.neighbours(route.start) {
                if states[to as usize] == State::Unseen {
                    let waits = deadline(to) < route.latest - 1;
                    states[to as usize] = if waits { State::Waiting } else { State::Closed };
                    if !waits {
                        walking.push_back(Route {
                            start: to,
                            steps: route.steps + 1,
                            latest: route.latest - 1,
                            ..route
                        });
                    }
                }
            }
        }
    }

    fn neighbours(&self, at: u32) -> [u32; 4] {
        [at - self.width, at - 1, at + 1, at + self.width]
    }

    fn index(&self, (row, column): Position) -> u32 {
        (row as u32 + 1) * self.width + column as u32 + 1
    }

    fn position(&self, at: u32) -> Position {
        ((at / self.width - 1) as usize, (at % self.width - 1) as usize)
    }
}
