//! Mecho as textbooks solve it: one BFS for the bees, then a binary search with a BFS for each wait.
//!
//! It can afford any map. It rests on two facts that the simulation does not assume: eating less
//! never hurts, and neither does reaching a cell sooner.

use std::collections::VecDeque;

use crate::{Refusal, input};

const NEVER: u32 = u32::MAX;

struct Map {
    speed: u64,
    /// The length of a row, with a tree added at each end.
    width: usize,
    /// Row by row, inside a frame of trees.
    letters: Vec<u8>,
    /// The minute in which the bees take each cell.
    taken: Vec<u32>,
    bear: usize,
}

impl Map {
    fn parse(text: &str) -> Result<Self, Refusal> {
        let mut words = input::words(text);
        let (side, speed) = (input::number(&mut words)?, input::number(&mut words)?);
        let cells = words.collect::<String>().to_ascii_uppercase().into_bytes();
        let known = cells.iter().all(|letter| matches!(letter, b'T' | b'G' | b'H' | b'M' | b'D'));
        if !known || side == 0 || side.checked_mul(side) != Some(cells.len()) {
            return Err(Refusal::Malformed);
        }
        let width = side + 2;
        let mut letters = vec![b'T'; width * width];
        for (row, cells) in cells.chunks(side).enumerate() {
            letters[(row + 1) * width + 1..][..side].copy_from_slice(cells);
        }
        let bear = letters.iter().position(|&letter| letter == b'M').ok_or(Refusal::Malformed)?;
        let taken = vec![NEVER; letters.len()];
        let mut map = Self { speed: speed as u64, width, letters, taken, bear };
        map.spread_bees();
        Ok(map)
    }

    fn neighbours(&self, at: usize) -> [usize; 4] {
        [at - self.width, at - 1, at + 1, at + self.width]
    }

    fn spread_bees(&mut self) {
        let hives = (0..self.letters.len()).filter(|&at| self.letters[at] == b'H');
        let mut queue: VecDeque<usize> = hives.collect();
        queue.iter().for_each(|&hive| self.taken[hive] = 0);
        while let Some(at) = queue.pop_front() {
            for to in self.neighbours(at) {
                if matches!(self.letters[to], b'G' | b'M') && self.taken[to] == NEVER {
                    self.taken[to] = self.taken[at] + 1;
                    queue.push_back(to);
                }
            }
        }
    }

    /// Whether the bear gets home after eating for `wait` minutes.
    fn escapes(&self, wait: u64) -> bool {
        let mut unvisited = self.letters.clone();
        let mut queue = VecDeque::from([(self.bear, 0)]);
        while let Some((at, steps)) = queue.pop_front() {
            let taken = self.taken[at];
            if taken != NEVER && wait * self.speed + steps >= u64::from(taken) * self.speed {
                continue;
            }
            for to in self.neighbours(at) {
                if unvisited[to] == b'D' {
                    return true;
                } else if unvisited[to] == b'G' {
                    unvisited[to] = b'T';
                    queue.push_back((to, steps + 1));
                }
            }
        }
        false
    }
}

/// The judge's output.
///
/// # Errors
///
/// [`Refusal::Malformed`] or [`Refusal::Unbounded`].
pub fn solve(text: &str) -> Result<String, Refusal> {
    let map = Map::parse(text)?;
    // The bees take a cell a minute or more, so by this minute they have stopped.
    let (mut works, mut fails) = (-1, map.letters.len() as i64);
    if map.escapes(fails as u64) {
        return Err(Refusal::Unbounded);
    }
    while works + 1 < fails {
        let wait = (works + fails) / 2;
        if map.escapes(wait as u64) { works = wait } else { fails = wait }
    }
    Ok(format!("{works}\n"))
}

/// Whether `answer` is right, by two probes: that wait works, and one more minute does not.
///
/// # Errors
///
/// [`Refusal::Malformed`].
pub fn confirms(text: &str, answer: i32) -> Result<bool, Refusal> {
    let map = Map::parse(text)?;
    Ok(match u64::try_from(answer) {
        Ok(wait) => map.escapes(wait) && !map.escapes(wait + 1),
        Err(_) => answer == -1 && !map.escapes(0),
    })
}
