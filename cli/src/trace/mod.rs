//! `gridjudge trace`: pictures of the naive references at work.

mod bomberman;
mod mecho;
mod picture;
mod selection;
mod story;
mod text;
mod tornado;

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridjudge_harness::{Problem, decode};

use crate::arguments::Trace;
use crate::{Status, input, terminal};
use story::Story;

pub(crate) use selection::Selection;

struct Tracer {
    problem: &'static str,
    /// The longest side that is still legible.
    max_side: usize,
    /// Takes a valid input and its answer.
    tell: fn(&str, &str) -> Result<Story>,
}

const TRACERS: [Tracer; 3] = [
    Tracer { problem: "mecho", max_side: 64, tell: mecho::tell },
    Tracer { problem: "tornado", max_side: 25, tell: tornado::tell },
    Tracer { problem: "bomberman", max_side: 80, tell: bomberman::tell },
];

pub(crate) fn run(Trace { problem, file, svg, frames }: &Trace) -> Result<Status> {
    let name = || input::name(file).into_owned();
    let input = problem.reprint(&decode(&input::read(file)?)).with_context(name)?;
    let tell = tracer(problem, &input).with_context(name)?.tell;
    let mut story = tell(&input, &problem.solve(&input).with_context(name)?)?;
    selection::apply(frames.as_ref(), &mut story)?;
    match svg {
        None => terminal::print_styled(&text::render(&story))?,
        Some(path) if path == Path::new("-") => terminal::print(&picture::render(&story)?)?,
        Some(path) => write_picture(path, &picture::render(&story)?)?,
    }
    Ok(Status::Fine)
}

/// Takes an input as the judge would spell it.
#[cfg(unix)]
pub(crate) fn can_draw(problem: &Problem, input: &str) -> bool {
    tracer(problem, input).is_ok()
}

fn tracer(problem: &Problem, input: &str) -> Result<&'static Tracer> {
    let tracer = TRACERS.iter().find(|tracer| tracer.problem == problem.name);
    let tracer = tracer.with_context(|| format!("{} cannot be traced", problem.name))?;
    let rows: Vec<&str> = input.lines().skip(1).collect();
    // A row of numbers belongs to a square, so only a row of letters needs measuring.
    let side = rows.len().max(if rows[0].contains(' ') { 0 } else { rows[0].len() });
    ensure!(
        side <= tracer.max_side,
        "a side of {side} is too large to draw; the most is {}. `gridjudge solve` takes it",
        tracer.max_side
    );
    Ok(tracer)
}

/// Replaces an earlier trace, but nothing else.
fn write_picture(path: &Path, picture: &str) -> Result<()> {
    let write = || -> Result<()> {
        if path.is_file() {
            let mut start = Vec::new();
            File::open(path)?.take(picture::SIGNATURE.len() as u64).read_to_end(&mut start)?;
            let replaceable = start.is_empty() || start == picture::SIGNATURE.as_bytes();
            ensure!(replaceable, "it exists and is not an earlier trace; choose another name");
        }
        Ok(fs::write(path, picture)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
