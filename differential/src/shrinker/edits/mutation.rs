//! Getting out of a dead end. Shorter inputs that were legal but passed are changed at random, since
//! the smallest failure may not be a part of the one in hand.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::text::{Place, Text};
use crate::shrinker::Shrinker;

const TRIES: usize = 500;
/// The tries are spread over so many inputs.
const INPUTS: usize = 25;

pub(super) fn mutate_misses(shrinker: &mut Shrinker<'_>) {
    let mut misses = std::mem::take(&mut shrinker.misses);
    // Those that lost least are the likeliest to fail again.
    misses.retain(|miss| miss.len() < shrinker.best().len());
    misses.sort_by_key(|miss| Reverse(miss.len()));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for miss in misses.iter().take(INPUTS).cycle().take(TRIES) {
        if shrinker.offer(mutated(miss, &mut random)) || shrinker.is_over() {
            return;
        }
    }
}

/// Copies a few letters from one place to another, below the first line.
fn mutated(input: &str, random: &mut Xoshiro256PlusPlus) -> String {
    let mut text = Text::parse(input);
    let first_line = usize::from(text.lines.len() > 1);
    let body: Vec<Place> = text.places(first_line..text.lines.len()).collect();
    if body.is_empty() {
        return text.print();
    }
    for _ in 0..random.random_range(1..=4) {
        let from = body[random.random_range(0..body.len())];
        let to = body[random.random_range(0..body.len())];
        let source: Vec<char> = text.word(from).chars().collect();
        let mut letters: Vec<char> = text.word(to).chars().collect();
        if !source.is_empty() && !letters.is_empty() {
            let at = random.random_range(0..letters.len());
            letters[at] = source[random.random_range(0..source.len())];
            text.set(to, String::from_iter(letters));
        }
    }
    text.print()
}
