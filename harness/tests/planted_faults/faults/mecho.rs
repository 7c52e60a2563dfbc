use std::collections::VecDeque;

use super::{HEADINGS, offset};

pub(super) fn solve(fault: &str, side: usize, speed: usize, body: &str) -> String {
    assert!(fault != "array-one-short" || side < 800, "index out of bounds");
    let speed = if fault == "8-bit-speed" { speed % 256 } else { speed };
    let map: Vec<u8> = body.bytes().filter(|&letter| letter != b'\n').collect();
    let forest = Forest { fault, side, speed, map };
    let taken = forest.bees();

    let mut high = match fault {
        "search-bound-2000" => 2000,
        "search-bound-half-the-map" => side * side / 2 + side,
        _ => side * side,
    } as i64;
    let mut low = if fault == "zero-for-no-escape" { 0 } else { -1 };
    while low < high {
        let wait = (low + high + 1) / 2;
        if forest.escapes(&taken, wait as usize) { low = wait } else { high = wait - 1 }
    }
    format!("{low}\n")
}

struct Forest<'a> {
    fault: &'a str,
    side: usize,
    speed: usize,
    map: Vec<u8>,
}

impl Forest<'_> {
    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> {
        let (side, wrap) = (self.side, self.fault == "rows-wrap");
        let first = if self.fault == "row-0-off-limits" { side } else { 0 };
        let cells = HEADINGS.into_iter().filter_map(move |by| offset(at, by, (side, side), wrap));
        cells.filter(move |&to| to >= first)
    }

    fn bees(&self) -> Vec<usize> {
        let hives = (0..self.map.len()).filter(|&at| self.map[at] == b'H');
        let mut queue: VecDeque<usize> = match self.fault {
            "first-hive-only" => hives.take(1).collect(),
            _ => hives.collect(),
        };
        let passable: &[u8] = if self.fault == "bees-cross-home" { b"GMD" } else { b"GM" };
        let mut taken = vec![usize::MAX; self.map.len()];
        queue.iter().for_each(|&hive| taken[hive] = 0);
        let mut pushed = queue.len();
        while let Some(at) = queue.pop_front() {
            for to in self.neighbours(at) {
                if passable.contains(&self.map[to]) && taken[to] == usize::MAX {
                    taken[to] = taken[at] + 1;
                    queue.push_back(to);
                    pushed += 1;
                }
            }
        }
        assert!(self.fault != "queue-of-100000" || pushed <= 100_000, "index out of bounds");
        if self.fault == "16-bit-minutes" {
            taken.iter_mut().for_each(|minute| *minute %= 1 << 16);
        }
        taken
    }

    fn escapes(&self, taken: &[usize], wait: usize) -> bool {
        let find = |letter| self.map.iter().position(|&cell| cell == letter).unwrap();
        let (bear, home, side) = (find(b'M'), find(b'D'), self.side);
        let to_home =
            |at: usize| (at / side).abs_diff(home / side) + (at % side).abs_diff(home % side);
        if wait >= taken[bear] && self.fault != "start-unchecked" {
            return false;
        }
        let late = usize::from(self.fault == "misses-last-spread");
        let (over_hives, onward) =
            (self.fault == "bear-crosses-hives", self.fault == "bear-never-turns-back");
        let mut seen = vec![false; self.map.len()];
        let mut queue = VecDeque::from([(bear, 0)]);
        seen[bear] = true;
        while let Some((at, steps)) = queue.pop_front() {
            for to in self.neighbours(at).filter(|&to| !onward || to_home(to) < to_home(at)) {
                let safe = match self.map[to] {
                    b'D' => return true,
                    b'G' => wait + (steps + 1 - late) / self.speed < taken[to],
                    letter => letter == b'H' && over_hives,
                };
                if safe && !std::mem::replace(&mut seen[to], true) {
                    queue.push_back((to, steps + 1));
                }
            }
        }
        false
    }
}
