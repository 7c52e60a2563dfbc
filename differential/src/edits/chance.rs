//! Getting out of a dead end. Shorter inputs that were legal but passed are stirred at random, since
//! the smallest failure may not be a part of the one in hand.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::text::{Place, Text};
use crate::shrinker::Shrinker;

const TRIES: usize = 500;

pub(super) fn stir(shrinker: &mut Shrinker<'_>) {
    let (mut misses, best) = (std::mem::take(&mut shrinker.misses), shrinker.best().to_owned());
    // Those that lost least are the likeliest to fail again.
    misses.retain(|miss| miss.len() < best.len());
    misses.sort_by_key(|miss| std::cmp::Reverse(miss.len()));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for miss in misses.iter().take(TRIES / 20).cycle().take(TRIES) {
        let mut text = Text::parse(miss);
        let body: Vec<Place> =
            text.places(usize::from(text.lines.len() > 1)..text.lines.len()).collect();
        for _ in 0..if body.is_empty() { 0 } else { random.random_range(1..=4) } {
            let [from, to] = [(); 2].map(|()| body[random.random_range(0..body.len())]);
            let [source, mut letters] = [from, to].map(|at| Vec::from_iter(text.word(at).chars()));
            if !source.is_empty() && !letters.is_empty() {
                let at = random.random_range(0..letters.len());
                letters[at] = source[random.random_range(0..source.len())];
                text.set(to, String::from_iter(letters));
            }
        }
        if shrinker.offer(text.print()) || shrinker.is_over() {
            return;
        }
    }
}
