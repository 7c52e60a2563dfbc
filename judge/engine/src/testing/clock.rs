//! The time that each stage of a search may take.

use std::time::Duration;

use gridjudge_differential::StageKind;

/// What ends the random cases early.
#[derive(Clone, Copy, Default)]
pub(crate) enum TimeBound {
    #[default]
    None,
    /// The small ones get this long, and so do the large ones.
    EachSize(Duration),
    /// They end this long after the search began.
    Total(Duration),
}

/// All times are since the search began.
#[derive(Default)]
pub(super) struct Clock {
    /// The stage that is running, and its start.
    stage: Option<(StageKind, Duration)>,
    /// On earlier random stages, small and large.
    spent: [Duration; 2],
    pub(super) deadline: Duration,
}

impl Clock {
    pub(super) fn enter(&mut self, kind: StageKind, bound: TimeBound, now: Duration) {
        if let Some((last, start)) = self.stage.replace((kind, now))
            && last.is_random()
        {
            self.spent[usize::from(last.is_large())] += now - start;
        }
        self.deadline = match bound {
            TimeBound::EachSize(time) if kind.is_random() => {
                now + time.saturating_sub(self.spent[usize::from(kind.is_large())])
            }
            TimeBound::Total(total) if kind.is_random() => total,
            _ => Duration::MAX,
        };
    }

    pub(super) fn stage(&self) -> StageKind {
        self.stage.map_or(StageKind::Stored, |(kind, _)| kind)
    }
}
