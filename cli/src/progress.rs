//! A count of cases on standard error, drawn only on a terminal.
//!
//! This is `console` rather than `indicatif`, whose estimates link libm. Loading that would add a
//! tenth to the time of `solve bomberman`.

use std::fmt::Display;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use console::{Term, truncate_str};

const REDRAW: Duration = Duration::from_millis(100);

pub(crate) struct Progress {
    terminal: Term,
    /// The count, and when it was last drawn.
    state: Mutex<(u64, Instant)>,
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self { terminal: Term::stderr(), state: Mutex::new((0, Instant::now())) }
    }

    pub(crate) fn count(&self, activity: impl Display) {
        let (cases, drawn) = &mut *self.state.lock().expect("drawing does not panic");
        *cases += 1;
        if *cases == 1 || drawn.elapsed() >= REDRAW {
            *drawn = Instant::now();
            self.draw(&format!("{activity} ({cases} run so far)"));
        }
    }

    pub(crate) fn draw(&self, line: &str) {
        if self.terminal.is_term() {
            // A line that wraps could not be cleared.
            let line =
                truncate_str(line, usize::from(self.terminal.size().1).saturating_sub(1), "");
            // Progress that cannot be drawn is no reason to stop.
            let _ = self.terminal.clear_line().and_then(|()| self.terminal.write_str(&line));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.draw("");
    }
}
