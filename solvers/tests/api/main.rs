//! The library as a caller sees it. Its answers are cross-checked in the harness's tests.

mod known_answers;
mod text;
mod values;

/// Turns the `/` of a one-line example into line ends.
fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}
