//! The time that each stage of a hunt may take.

use std::time::Duration;

use gridjudge_differential::StageKind;

/// With no number of cases or seconds asked for, small random cases get this long, and so do large.
pub(crate) const PATIENCE: Duration = Duration::from_secs(25);

/// What ends the random cases early.
#[derive(Clone, Copy, Default)]
pub(crate) enum TimeBound {
    #[default]
    None,
    Patience,
    Total(Duration),
}

/// All times are since the hunt began.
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
            TimeBound::Patience if kind.is_random() => {
                now + PATIENCE.saturating_sub(self.spent[usize::from(kind.is_large())])
            }
            TimeBound::Total(total) if kind.is_random() => total,
            _ => Duration::MAX,
        };
    }

    pub(super) fn is_at_large_cases(&self) -> bool {
        self.stage.is_some_and(|stage| stage.0.is_large())
    }
}
