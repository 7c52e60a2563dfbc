//! Pictures of the naive references at work, frame by frame.
//!
//! ```
//! use gridjudge_trace::Tracer;
//!
//! let tracer = Tracer::find("bomberman").unwrap();
//! let trace = tracer.trace("1 2 5\nO.\n", "OO\n", None)?;
//! assert!(trace.text().ends_with("The answer is the board at second 5.\n"));
//! # anyhow::Ok(())
//! ```

#![forbid(unsafe_code)]

mod bomberman;
mod frames;
mod mecho;
mod selection;
mod svg;
mod text;
mod tornado;

use anyhow::{Result, ensure};

pub use frames::Trace;
pub use selection::Selection;
pub use svg::SVG_SIGNATURE;

/// Draws one problem.
pub struct Tracer {
    problem: &'static str,
    /// The longest side that is still legible.
    max_side: usize,
    frames: fn(&str, &str) -> Result<Trace>,
}

static TRACERS: &[Tracer] = &[
    Tracer { problem: "mecho", max_side: 64, frames: mecho::frames },
    Tracer { problem: "tornado", max_side: 25, frames: tornado::frames },
    Tracer { problem: "bomberman", max_side: 80, frames: bomberman::frames },
];

impl Tracer {
    /// The tracer of the problem with this name.
    pub fn find(problem: &str) -> Option<&'static Self> {
        TRACERS.iter().find(|tracer| tracer.problem == problem)
    }

    /// Whether an input, spelled as the judge would, is small enough.
    pub fn can_draw(&self, input: &str) -> bool {
        side(input) <= self.max_side
    }

    /// The chosen frames for an input, spelled as the judge would, and its right answer. With no
    /// choice, a long trace is abridged.
    ///
    /// # Errors
    ///
    /// The input is malformed or too large, or a chosen frame does not exist.
    pub fn trace(&self, input: &str, answer: &str, frames: Option<&Selection>) -> Result<Trace> {
        let (side, most) = (side(input), self.max_side);
        ensure!(
            side <= most,
            "a side of {side} is too large to draw; the most is {most}. The `solve` command takes it"
        );
        let mut trace = (self.frames)(input, answer)?;
        selection::apply(frames, &mut trace)?;
        Ok(trace)
    }
}

fn side(input: &str) -> usize {
    // A row of numbers belongs to a square, so only a row of letters needs measuring.
    let letters = input.lines().nth(1).filter(|row| !row.contains(' ')).map_or(0, str::len);
    input.lines().skip(1).count().max(letters)
}
