//! Large maps from about a hundred bytes: a ground, some regions, a handful of hives, and a goal
//! for the bear's place. Each choice has its own bytes, so one mutation changes one of them.

use arbitrary::Unstructured;
use gridjudge_solvers::mecho::SPEED;

use super::map::{self, BEAR, GRASS, HIVE, HOME, Map, TREE};
use super::texture::Texture;
use super::tighten::{Aim, Bottleneck, Flood, Goal, Margin};
use crate::grid::{Position, Region};
use crate::random::rng;
use gridjudge_differential::draw;

const MOST_REGIONS: usize = 3;
const MOST_HIVES: usize = 16;

pub(super) struct Plan {
    pub(super) side: usize,
    /// For noise and mazes.
    pub(super) seed: u64,
    /// It is lowered if no route is long enough to be tight at this speed.
    pub(super) speed: u32,
    pub(super) ground: Texture,
    pub(super) regions: Vec<(Region, Texture)>,
    /// Each moves to the next grass. There is at least one.
    pub(super) hives: Vec<Position>,
    pub(super) home: Home,
    pub(super) goal: Goal,
}

#[derive(Clone, Copy)]
pub(super) enum Home {
    /// So far through the order in which the bees take the grass. `beside` puts it in place of a
    /// tree, where it blocks no corridor.
    Along {
        thousandths: usize,
        beside: bool,
    },
    Near(Position),
}

pub(super) fn generate(source: &mut Unstructured<'_>, side: u32) -> String {
    let side = side as usize;
    let place =
        |source: &mut Unstructured<'_>| (draw::place(source, side), draw::place(source, side));

    let speed = draw::number(source, SPEED.min, SPEED.max);
    let ground = Texture::draw(source);
    let seed = u16::from_le_bytes(draw::bytes(source)).into();
    let region_count = draw::one_of(source, &[0, 0, 0, 1, 1, 2, MOST_REGIONS]);
    let hive_count = draw::one_of(source, &[1, 1, 1, 2, 2, 3, 4, 5, 8, MOST_HIVES]);

    let (thousandths, near) = (draw::place(source, 1000), Home::Near(place(source)));
    let along = |beside| Home::Along { thousandths, beside };
    let home = draw::one_of(source, &[along(true), along(true), along(false), near]);

    let near = Aim::Near(place(source));
    let (spare, short) = (Some(Margin::None), Some(Margin::OneShort));
    let goal = Goal {
        bottleneck: draw::one_of(
            source,
            &[
                Bottleneck::Door,
                Bottleneck::MidRoute,
                Bottleneck::Door,
                Bottleneck::MidRoute,
                Bottleneck::Start,
            ],
        ),
        margin: draw::one_of(
            source,
            &[spare, short, spare, short, spare, short, spare, short, None],
        ),
        aim: draw::one_of(
            source,
            &[
                Aim::LongestRoute,
                Aim::LongestRoute,
                Aim::LongestWait,
                near,
                near,
                Aim::ShortestWait,
            ],
        ),
    };
    let mut regions: Vec<_> = (0..MOST_REGIONS)
        .map(|_| (Region::draw(source, side, side), Texture::draw(source)))
        .collect();
    regions.truncate(region_count);
    let hives = (0..hive_count).map(|_| place(source)).collect();
    Plan { side, seed, speed, ground, regions, hives, home, goal }.build()
}

impl Plan {
    pub(super) fn build(&self) -> String {
        let mut map = self.terrain();
        let mut flood = Flood::new(&map);
        let home = self.home(&map, &flood);
        if std::mem::replace(&mut map[home], HOME) == GRASS {
            flood = Flood::new(&map);
        }
        let (bear, speed) = flood.place_bear(home, self.speed, self.goal);
        map[bear] = BEAR;
        map::text(&map, speed)
    }

    /// Everything but the bear and his home, with at least two cells of grass next to a hive.
    fn terrain(&self) -> Map {
        let (side, rng) = (self.side, &mut rng(self.seed));
        let mut map = self.ground.paint((side, side), rng);
        for (region, texture) in &self.regions {
            map.paste(region, &texture.paint(region.size(), rng));
        }
        let mut hive = (0, 0);
        for &(row, column) in &self.hives {
            let wanted = row * side + column;
            let mut onward = (wanted..map.cells.len()).chain((0..wanted).rev());
            hive = map.position(onward.find(|&at| map.cells[at] == GRASS).unwrap_or(wanted));
            map[hive] = HIVE;
        }
        let next = |from, not| {
            let around = map.neighbours(from).filter(|&at| at != not);
            around.min_by_key(|&at| map[at] != GRASS).expect("a cell has two neighbours")
        };
        let first = next(hive, hive);
        let second = next(first, hive);
        (map[first], map[second]) = (GRASS, GRASS);
        map
    }

    fn home(&self, map: &Map, flood: &Flood) -> Position {
        // The bees must still reach some door once the home stands in their way.
        let keeps_a_door = |&at: &Position| {
            map.neighbours(at)
                .any(|door| map[door] == GRASS && flood.minute(door) <= flood.minute(at))
        };
        let found = match self.home {
            Home::Near((row, column)) => {
                let mut nearest: Option<(usize, Position)> = None;
                for at in flood.grass() {
                    let distance = at.0.abs_diff(row) + at.1.abs_diff(column);
                    if nearest.is_none_or(|nearest| distance < nearest.0) && keeps_a_door(&at) {
                        nearest = Some((distance, at));
                    }
                }
                nearest.map(|nearest| nearest.1)
            }
            Home::Along { thousandths, beside } => {
                let skipped = flood.grass().len() * thousandths / 1000;
                let at = flood.grass().skip(skipped).chain(flood.grass().rev()).find(keeps_a_door);
                at.map(|at| {
                    map.neighbours(at).find(|&tree| beside && map[tree] == TREE).unwrap_or(at)
                })
            }
        };
        found.expect("two cells of grass lie next to a hive")
    }
}
