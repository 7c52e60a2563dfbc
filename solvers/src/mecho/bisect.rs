//! The binary search for the longest wait.

use super::{Bees, Unbounded};

impl Bees {
    /// The answer of [`bisect`](super::bisect()).
    ///
    /// # Errors
    ///
    /// [`Unbounded`], which the statement's guarantees rule out.
    pub fn bisect(&mut self) -> Result<Option<u32>, Unbounded> {
        // Every wait below `low` works, and every wait from `high` on fails.
        let (mut low, mut high) = (0, self.hopeless_wait()?);
        while low < high {
            let wait = low.midpoint(high);
            if self.bear_escapes(wait) {
                low = wait + 1;
            } else {
                high = wait;
            }
        }
        Ok(low.checked_sub(1))
    }
}
