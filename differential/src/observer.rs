//! Following a run from outside.

use crate::stage::StageKind;

/// Follows a run, and may end parts of it early. `()` does neither.
pub trait Observer: Sync {
    /// Called for each input, with what the run is doing.
    fn progress(&self, _activity: &str) {}

    /// Called as each stage begins.
    fn enter(&self, _kind: StageKind) {}

    /// Whether to leave out the rest of this stage.
    fn is_over(&self, _kind: StageKind) -> bool {
        false
    }

    /// Whether to go on after the first failure, to count the cases that pass.
    fn counts_all(&self) -> bool {
        false
    }

    /// Whether the user has asked to stop, so that shrinking should end at once.
    fn is_interrupted(&self) -> bool {
        false
    }
}

impl Observer for () {}
