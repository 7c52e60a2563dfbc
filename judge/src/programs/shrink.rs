//! The three ways to a smaller input: a Python generator's choices, edits under a validator, and
//! further seeds.

use std::any::Any;
use std::ops::ControlFlow::Continue;
use std::time::{Duration, Instant};

use gridjudge_differential::{
    self as differential, Method, Origin, Rules, Shrinker, shrink_drawn, shrink_text,
};

use super::Programs;
use super::schedule::Seeded;
use super::tool::Purpose;
use crate::interrupt;

/// So many further seeds are tried where nothing else can shrink.
const SEEDS: u64 = 3000;
/// Before editing an input, a shorter one is looked for among so many, for so long.
const STARTING_SEEDS: u64 = 400;
const STARTING_TIME: Duration = Duration::from_millis(1500);
/// In a stress test, that is done only for an input longer than this.
const LONG_BYTES: usize = 4 << 10;

impl Rules for Programs {
    fn is_legal(&self, input: &str) -> bool {
        // After Ctrl-C, it is running the candidate that ends the search.
        matches!(self.refusal(input, Purpose::Trial), Ok(None)) || interrupt::check().is_err()
    }
}

impl differential::Problem for Programs {
    /// Each case comes with its answer.
    fn references(&self) -> Vec<&dyn Method> {
        Vec::new()
    }

    fn simplify(&self, origin: &dyn Origin, shrinker: &mut Shrinker<'_>) {
        let mut seeded = (origin as &dyn Any).downcast_ref::<Seeded>().cloned();
        if shrinker.is_over() || shrinker.best().is_empty() {
            return;
        }
        let is_long = self.folder.is_some() || shrinker.best().len() > LONG_BYTES;
        if is_long
            && (self.validator.is_some() || self.generators.iter().any(|one| one.tool.is_python()))
        {
            seeded = self
                .try_seeds(seeded.as_ref(), STARTING_SEEDS, Some(STARTING_TIME), shrinker)
                .or(seeded);
        }
        if !self.try_choices(seeded.as_ref(), shrinker) && self.validator.is_none() {
            self.generators.iter().take(1).for_each(|_| shrinker.uses("seeds"));
            let shorter = self.try_seeds(seeded.as_ref(), SEEDS, None, shrinker);
            self.try_choices(shorter.as_ref(), shrinker);
        }
        if self.validator.is_some() {
            shrinker.uses("validator");
            shrink_text(shrinker);
        }
    }
}

impl Programs {
    /// Returns whether the input came from choices that could be recorded.
    fn try_choices(&self, origin: Option<&Seeded>, shrinker: &mut Shrinker<'_>) -> bool {
        let Some(&Seeded { generator, seed, .. }) = origin else { return false };
        let generator = &self.generators[generator];
        let drawn = generator.tool.is_python().then(|| generator.draw(seed, None)).flatten();
        let Some(drawn) = drawn.filter(|drawn| drawn.0 == shrinker.best() && !drawn.1.is_empty())
        else {
            return false;
        };
        shrinker.uses("choices");
        shrink_drawn(&|choices| generator.draw(seed, Some(choices)), drawn, shrinker);
        true
    }

    /// Returns the origin of the shortest input that failed, if that is a new one.
    fn try_seeds(
        &self,
        after: Option<&Seeded>,
        count: u64,
        time: Option<Duration>,
        shrinker: &mut Shrinker<'_>,
    ) -> Option<Seeded> {
        let (first, start, mut found) = (after.map_or(0, |after| after.seed), Instant::now(), None);
        for origin in (0..count).map_while(|index| self.nth(first, index)) {
            if shrinker.is_over() || time.is_some_and(|time| start.elapsed() > time) {
                break;
            }
            let made = self.generators[origin.generator].generate(origin.seed, Purpose::Trial);
            if let Ok(input) = made
                && input.len() < shrinker.best().len()
                && self.is_legal(&input)
                && shrinker.fails(&input) == Continue(true)
            {
                shrinker.uses("seeds");
                shrinker.restart(origin.clone(), input);
                found = Some(origin);
            }
        }
        found
    }
}
