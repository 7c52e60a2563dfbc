//! How far the default schedule's large Mecho maps reach, measured by a search of the tests' own.

use std::collections::{HashSet, VecDeque};

use gridjudge_differential::{Schedule, StageKind};
use gridjudge_problems::MECHO;

use crate::header;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place {
    Start,
    MidRoute,
    Door,
}

struct Map {
    speed: i64,
    width: usize,
    /// The rows between two rows of trees. Their line ends count as trees too.
    cells: Vec<u8>,
    taken: Vec<i64>,
}

impl Map {
    fn new(input: &str) -> Self {
        let (width, speed) = (header(input)[0] as usize + 1, header(input)[1].into());
        let frame = "T".repeat(width);
        let cells = [&frame, input.split_once('\n').unwrap().1, &frame].concat().into_bytes();
        let mut map = Self { speed, width, cells, taken: Vec::new() };
        map.taken = map.distances(b'H', |_, _| true);
        map
    }

    fn neighbours(&self, at: usize) -> [usize; 4] {
        [at - self.width, at - 1, at + 1, at + self.width]
    }

    /// Steps from the cells with this letter, over the grass that is `open` at that many steps.
    fn distances(&self, letter: u8, open: impl Fn(usize, i64) -> bool) -> Vec<i64> {
        let mut steps = vec![-1; self.cells.len()];
        let sources = (0..steps.len()).filter(|&at| self.cells[at] == letter && open(at, 0));
        let mut queue: VecDeque<usize> = sources.collect();
        queue.iter().for_each(|&at| steps[at] = 0);
        while let Some(at) = queue.pop_front() {
            for to in self.neighbours(at) {
                if steps[to] < 0 && b"GM".contains(&self.cells[to]) && open(to, steps[at] + 1) {
                    steps[to] = steps[at] + 1;
                    queue.push_back(to);
                }
            }
        }
        steps
    }

    /// The bear's steps to each cell, and to the nearest door, if he is `late` at some places.
    fn run(&self, wait: i64, late: impl Fn(Place) -> i64) -> (Vec<i64>, Option<i64>) {
        let doors = self.neighbours(self.cells.iter().position(|&cell| cell == b'D').unwrap());
        let steps = self.distances(b'M', |at, steps| {
            let place = match steps {
                0 => Place::Start,
                _ if doors.contains(&at) => Place::Door,
                _ => Place::MidRoute,
            };
            wait * self.speed + steps + late(place) < self.taken[at] * self.speed
        });
        let route = doors.iter().map(|&door| steps[door]).filter(|&steps| steps >= 0).min();
        (steps, route)
    }
}

fn widest_level(distances: &[i64]) -> usize {
    let mut counts = vec![0; distances.len()];
    distances.iter().filter(|&&steps| steps > 0).for_each(|&steps| counts[steps as usize] += 1);
    counts.into_iter().max().unwrap()
}

#[derive(Debug)]
struct Measure {
    answer: i64,
    speed: i64,
    hives: usize,
    route: i64,
    bees_width: usize,
    bear_width: usize,
    /// Where one step more, or with `-1` one step fewer, changes the answer.
    tight: Vec<(Place, i64)>,
}

fn measure(input: &str) -> Measure {
    let (map, answer) =
        (Map::new(input), MECHO.solve(input).unwrap().trim().parse::<i64>().unwrap());
    let (steps, route) = map.run(answer.max(0), |_| 0);
    let mut tight = Vec::new();
    for place in [Place::Start, Place::MidRoute, Place::Door] {
        let escapes = |wait, by| map.run(wait, |at| if at == place { by } else { 0 }).1.is_some();
        tight.extend((answer >= 0 && !escapes(answer, 1)).then_some((place, 1)));
        tight.extend(escapes(answer + 1, -1).then_some((place, -1)));
    }
    Measure {
        answer,
        speed: map.speed,
        hives: input.matches('H').count(),
        route: route.unwrap_or(0),
        bees_width: widest_level(&map.taken),
        bear_width: widest_level(&steps),
        tight,
    }
}

#[test]
#[ignore = "takes several seconds"]
fn the_default_schedule_is_tight_everywhere_and_at_every_extreme() {
    let schedule = Schedule::new(&MECHO, 0);
    let measures = |is_wanted| {
        let cases = schedule.cases(is_wanted);
        cases.map(|case| measure(&case.unwrap().input)).collect::<Vec<_>>()
    };
    let random = measures(|kind| kind == StageKind::Large);
    let shapes = measures(|kind| kind == StageKind::Shapes);

    let assert_share = |what: &str, percent: usize, test: &dyn Fn(&Measure) -> bool| {
        let count = random.iter().filter(|map| test(map)).count();
        assert!(
            count * 100 >= random.len() * percent,
            "only {count} of {} have {what}",
            random.len()
        );
    };
    assert_share("a bottleneck with no step to spare", 70, &|map| !map.tight.is_empty());
    assert_share("an answer over 10", 50, &|map| map.answer > 10);
    assert_share("a handful of hives", 40, &|map| (2..=20).contains(&map.hives));
    assert_share("a route of over 300 steps", 30, &|map| map.route > 300);
    let kinds: HashSet<_> = random.iter().flat_map(|map| &map.tight).collect();
    assert_eq!(kinds.len(), 6, "each place is tight from each side: {kinds:?}");

    let all: Vec<&Measure> = random.iter().chain(&shapes).collect();
    let assert_reached = |what: &str, test: &dyn Fn(&Measure) -> bool| {
        for side in [1, -1] {
            let is_tight =
                |map: &Measure| map.tight.iter().any(|&(at, by)| at != Place::Start && by == side);
            assert!(
                all.iter().any(|map| test(map) && is_tight(map)),
                "no map tight at {side} has {what}"
            );
        }
    };
    assert_reached("a wait past 18 bits", &|map| map.answer > 1 << 18);
    assert_reached("a route past 17 bits", &|map| map.route > 1 << 17);
    assert_reached("the top speed", &|map| map.speed == 1000);
    assert_reached("the least speed", &|map| map.speed == 1);
    assert_reached("no time to eat", &|map| map.answer <= 0);
    assert_reached("a bees' frontier past 16 bits", &|map| map.bees_width > 1 << 16);
    assert_reached("a bear's frontier past 12 bits", &|map| map.bear_width > 1 << 12);
}
