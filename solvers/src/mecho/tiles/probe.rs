//! The bear's BFS for one wait, while the log is played forwards.

use super::TileBees;

impl TileBees {
    pub(in crate::mecho) fn bear_escapes(&self, wait: u32) -> bool {
        // If the bees never reach him, they stay out of his way whenever he leaves.
        let wait = match self.bear_taken {
            None => self.last_minute(),
            Some(taken) if wait < taken => wait,
            Some(_) => return false,
        };
        let (mut search, mut found) = (self.untaken.clone(), Vec::new());
        (wait + 1..=self.last_minute()).for_each(|minute| search.free(self.taken_in(minute)));
        search.touch(self.bear);

        let (mut minute, mut steps_left) = (wait, self.speed);
        while !search.is_idle() {
            found.clear();
            search.step(&mut found);
            if search.is_touched(self.home) {
                return true;
            }
            steps_left -= 1;
            if steps_left == 0 && minute < self.last_minute() {
                (minute, steps_left) = (minute + 1, self.speed);
                search.block(self.taken_in(minute));
                // No door that he could reach outlasts the log.
                if minute == self.last_minute() {
                    return false;
                }
            }
            steps_left = steps_left.max(1);
        }
        false
    }
}
