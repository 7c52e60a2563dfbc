//! The bear's BFS for one wait, while the log is played forwards.

use super::TileBees;

/// The most steps between two looks at the home.
const STRETCH: u32 = 16;

impl TileBees {
    pub(in crate::mecho) fn bear_escapes(&self, wait: u32) -> bool {
        // If the bees never reach him, they stay out of his way however long he takes.
        let (wait, speed) = match self.bear_taken {
            None => (self.last_minute(), u32::MAX),
            Some(taken) if wait < taken => (wait, self.speed),
            Some(_) => return false,
        };
        let mut search = self.log.search_from(wait);
        search.touch(self.bear);
        for page in self.log.pages_from(wait) {
            for minute in page.minutes() {
                search.block(page.taken_in(minute));
                let mut steps_left = if minute < wait { 0 } else { speed };
                while steps_left > 0 {
                    let steps = steps_left.min(STRETCH);
                    search.advance(steps);
                    if search.is_touched(self.home) {
                        return true;
                    } else if search.is_idle() {
                        return false;
                    }
                    steps_left -= steps;
                }
            }
        }
        // No walk that ends at home outlasts the log.
        false
    }
}
