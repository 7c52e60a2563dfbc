//! Shrinking an input by editing its text. The edits guess how contest inputs are built, and the
//! problem's validator throws out the wrong guesses.
//!
//! ```text
//! 4 3        3 2        vertex 2 is merged into vertex 1:
//! 1 2                   its edge goes, both counts fall,
//! 2 4   →    1 3        and the vertices above it are numbered again
//! 1 3        1 2
//! ```

mod cases;
mod counts;
mod graph;
mod layout;
mod lines;
mod mutation;
mod text;
mod values;

use std::ops::ControlFlow::{self, Break, Continue};

use crate::shrinker::Shrinker;
pub(super) use lines::Lines;
use text::{Offer, Text};

type Pass = fn(&Text<'_>, Offer<'_>) -> ControlFlow<()>;

/// Those that can remove most come first.
const PASSES: [Pass; 8] = [
    counts::cut_items,
    graph::remove_vertices,
    values::lower_together,
    counts::cut_one_anywhere,
    counts::cut_uncounted,
    values::lower_each,
    values::shorten_words,
    values::lower_letters,
];

/// Offers edits of the shrinker's input until none is kept. It needs a validator. `samples` makes other
/// legal inputs, and is called only if that validator cannot see line breaks.
pub(crate) fn shrink_text(shrinker: &mut Shrinker<'_>, samples: impl FnOnce() -> Vec<String>) {
    shrinker.offer(shrinker.best().lines().flat_map(|line| [line.trim_end(), "\n"]).collect());
    shrinker.lines = Lines::of(shrinker.best(), |input| shrinker.is_legal(input), samples);
    while !shrinker.is_over() {
        let before = shrinker.best().to_owned();
        cases::cut(shrinker);
        for pass in PASSES {
            run(pass, shrinker);
        }
        if shrinker.best() == before {
            mutation::mutate_misses(shrinker);
        }
        if shrinker.best() == before {
            break;
        }
    }
    shrinker.lines = None;
}

/// When an edit is kept, the pass starts again on the new text, and skips as many as it had offered.
fn run(pass: Pass, shrinker: &mut Shrinker<'_>) {
    let mut done = 0;
    while !shrinker.is_over() {
        let input = shrinker.best().to_owned();
        let text = Text::parse(&input);
        let mut index = 0;
        let flow = pass(&text, &mut |edit| {
            index += 1;
            if index <= done {
                return Continue(());
            }
            let mut edited = text.clone();
            edit(&mut edited);
            if shrinker.offer(edited.print()) || shrinker.is_over() {
                Break(())
            } else {
                Continue(())
            }
        });
        if flow.is_continue() {
            return;
        }
        done = index - 1;
    }
}

#[cfg(test)]
mod tests;
