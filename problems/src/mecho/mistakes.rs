//! The usual binary search, with a switch for each mistake that people make in it.

use std::collections::VecDeque;

use crate::mistakes::{DIAGONALS, HEADINGS, mistakes, offset, split};
use Slip::*;

mistakes! {
    StartUnchecked "start-unchecked" "that never checks that M is still free when the bear leaves";
    MissesLastSpread "misses-last-spread" "that forgets that the bees move right after the bear's S-th step";
    SharesTheMinute "shares-the-minute" "that lets the bear stand on a cell in the minute after the bees take it";
    RoundsStepsUp "rounds-steps-up" "that rounds steps / S up instead of down";
    SpeedIgnored "speed-ignored" "whose bear takes one step a minute, whatever S is";
    BeesCrossHome "bees-cross-home" "whose bees pass through D";
    BeesTakeHome "bees-take-home" "whose bees enter D and catch the bear there";
    BeesStopAtBear "bees-stop-at-bear" "whose bees never enter M";
    BeesCrossTrees "bees-cross-trees" "whose bees pass through trees";
    FirstHiveOnly "first-hive-only" "whose bees start from the first hive only";
    LastHiveOnly "last-hive-only" "whose bees start from the last hive only";
    BearCrossesHives "bear-crosses-hives" "whose bear walks over hives";
    BearNeverTurnsBack "bear-never-turns-back" "whose bear only ever walks toward home";
    Diagonal "diagonal-moves" "that moves diagonally too";
    FirstRowOffLimits "row-0-off-limits" "that never enters the first row";
    LastEdgesOffLimits "last-edges-off-limits" "that never enters the last row or column";
    RowsWrap "rows-wrap" "in which the end of a row touches the start of the next";
    ZeroForNoEscape "zero-for-no-escape" "that prints 0 where the bear cannot get home";
    FirstFailingWait "first-failing-wait" "that prints the first wait that fails, one more than the answer";
    BoundSide "search-bound-side" "whose binary search goes no higher than N";
    Bound2000 "search-bound-2000" "whose binary search goes no higher than 2000";
    BoundHalf "search-bound-half-the-map" "whose binary search goes no higher than about N² / 2";
    ByteSpeed "8-bit-speed" "that keeps S in 8 bits";
    ShortMinutes "16-bit-minutes" "that keeps the bees' minutes in 16 bits";
    ShortSteps "16-bit-steps" "that keeps the bear's steps in 16 bits";
    FloatMinutes "float-minutes" "that adds steps / S to the wait in a 32-bit float";
    ShortQueue "queue-of-100000" "whose queue holds only 100,000 cells";
    ShortRing "ring-of-4096" "whose bear's queue is a ring of 4,096 cells, which overwrites itself";
    ArrayOneShort "array-one-short" "whose arrays are one short of N = 800";
}

const NEVER: u32 = u32::MAX;
const RING: usize = 4096;

struct Forest {
    slip: Option<Slip>,
    side: usize,
    speed: usize,
    map: Vec<u8>,
    bear: usize,
    home: usize,
}

fn solve(slip: Option<Slip>, input: &str) -> String {
    let ([side, speed], body) = split(input);
    assert!(slip != Some(ArrayOneShort) || side < 800, "index out of bounds");
    let speed = match slip {
        Some(ByteSpeed) => speed % 256,
        Some(SpeedIgnored) => 1,
        _ => speed,
    };
    let map = body.replace('\n', "");
    let [bear, home] = ['M', 'D'].map(|letter| map.find(letter).expect("a legal input"));
    let forest = Forest { slip, side, speed, map: map.into_bytes(), bear, home };
    let taken = forest.bees();

    let mut high = match slip {
        Some(BoundSide) => side,
        Some(Bound2000) => 2000,
        Some(BoundHalf) => side * side / 2 + side,
        _ => side * side,
    } as i64;
    let mut low = if slip == Some(ZeroForNoEscape) { 0 } else { -1 };
    while low < high {
        let wait = (low + high + 1) / 2;
        if forest.escapes(&taken, wait as usize) { low = wait } else { high = wait - 1 }
    }
    format!("{}\n", low + i64::from(slip == Some(FirstFailingWait)))
}

impl Forest {
    fn has(&self, slip: Slip) -> bool {
        self.slip == Some(slip)
    }

    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> {
        let (side, wrap) = (self.side, self.has(RowsWrap));
        let steps =
            HEADINGS.into_iter().chain(DIAGONALS).take(if self.has(Diagonal) { 8 } else { 4 });
        steps.filter_map(move |by| offset(at, by, (side, side), wrap)).filter(move |&to| match self
            .slip
        {
            Some(FirstRowOffLimits) => to >= side,
            Some(LastEdgesOffLimits) => (to / side).max(to % side) < side - 1,
            _ => true,
        })
    }

    fn bees(&self) -> Vec<u32> {
        let hives = (0..self.map.len()).filter(|&at| self.map[at] == b'H');
        let mut queue: VecDeque<usize> = match self.slip {
            Some(FirstHiveOnly) => hives.take(1).collect(),
            Some(LastHiveOnly) => hives.rev().take(1).collect(),
            _ => hives.collect(),
        };
        let passable = |letter| match letter {
            b'M' => !self.has(BeesStopAtBear),
            b'D' => self.has(BeesCrossHome) || self.has(BeesTakeHome),
            b'T' => self.has(BeesCrossTrees),
            _ => letter == b'G',
        };
        let mut taken = vec![NEVER; self.map.len()];
        queue.iter().for_each(|&hive| taken[hive] = 0);
        let mut pushed = queue.len();
        while let Some(at) = queue.pop_front() {
            for to in self.neighbours(at) {
                if taken[to] == NEVER && passable(self.map[to]) {
                    taken[to] = taken[at] + 1;
                    queue.push_back(to);
                    pushed += 1;
                }
            }
        }
        assert!(!self.has(ShortQueue) || pushed <= 100_000, "index out of bounds");
        if self.has(ShortMinutes) {
            taken.iter_mut().for_each(|minute| *minute %= 1 << 16);
        }
        taken
    }

    fn is_in_time(&self, wait: usize, steps: usize, taken: u32) -> bool {
        let (speed, taken) = (self.speed, taken as usize);
        match self.slip {
            Some(StartUnchecked) if steps == 0 => true,
            Some(MissesLastSpread) => wait + steps.saturating_sub(1) / speed < taken,
            Some(SharesTheMinute) => wait + steps / speed <= taken,
            Some(RoundsStepsUp) => wait + steps.div_ceil(speed) < taken,
            Some(ShortSteps) => wait + steps % (1 << 16) / speed < taken,
            Some(FloatMinutes) => wait as f32 + steps as f32 / (speed as f32) < taken as f32,
            Some(ByteSpeed) => wait + steps / speed < taken,
            _ => wait * speed + steps < taken * speed,
        }
    }

    fn escapes(&self, taken: &[u32], wait: usize) -> bool {
        let Self { bear, home, side, .. } = *self;
        let to_home =
            |at: usize| (at / side).abs_diff(home / side) + (at % side).abs_diff(home % side);
        if !self.is_in_time(wait, 0, taken[bear]) {
            return false;
        }
        let mut seen = vec![false; self.map.len()];
        let mut queue = VecDeque::from([(bear, 0)]);
        seen[bear] = true;
        while let Some((at, steps)) = queue.pop_front() {
            for to in self.neighbours(at) {
                if seen[to] || self.has(BearNeverTurnsBack) && to_home(to) > to_home(at) {
                    continue;
                }
                let safe = match self.map[to] {
                    b'D' if !self.has(BeesTakeHome)
                        || self.is_in_time(wait, steps + 1, taken[to]) =>
                    {
                        return true;
                    }
                    b'G' => self.is_in_time(wait, steps + 1, taken[to]),
                    letter => letter == b'H' && self.has(BearCrossesHives),
                };
                if safe {
                    seen[to] = true;
                    queue.push_back((to, steps + 1));
                    if self.has(ShortRing) && queue.len() > RING {
                        let overwritten = queue.len() - 1 - RING;
                        queue[overwritten] = (to, steps + 1);
                    }
                }
            }
        }
        false
    }
}
