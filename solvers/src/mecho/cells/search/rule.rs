//! What tells one search from another.

use crate::mecho::cells::visit::{Clock, Visit};

/// What one search does at each cell and between its levels.
pub(in crate::mecho::cells) trait Rule: Copy {
    /// Whether cells may wait.
    const WAITS: bool = false;

    fn before_level(&mut self, is_empty: bool) -> Turn;

    fn arrive(&mut self, visit: Visit, cell: &mut u8) -> Arrival;

    /// Whether a neighbour of the cell with this clock would wait, if it were reached now.
    fn would_wait(&self, _nearby: Clock, _cell: u8) -> bool {
        false
    }
}

/// What to do before a level.
pub(in crate::mecho::cells) enum Turn {
    Go,
    /// Move the waiting cells back into the frontier, and go.
    Resume,
    Stop,
}

/// What to do at a cell of the frontier.
pub(in crate::mecho::cells) enum Arrival {
    /// Go on to its open neighbours, and hand them this clock.
    Expand(Clock),
    /// Set it aside until [`Turn::Resume`].
    Wait,
    Skip,
    /// Stop, in the middle of the level.
    Finish,
}
