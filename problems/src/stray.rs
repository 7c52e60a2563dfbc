//! The law that a parser notices one stray character, which no legal input can test.

use gridjudge_differential::fits_screen;

use gridjudge_differential::{Failure, Problem};

/// In ASCII these are next to a blank, a digit or a letter of some problem.
const STRAYS: [&str; 9] = ["!", "/", ":", "F", "I", "N", "P", "S", "U"];

/// Replaces one character, near the end of a row or anywhere in it, and expects a refusal. The
/// input's own bytes choose the place, so a fuzzer moves it with every mutation.
pub(super) fn assert_noticed(problem: &Problem, input: &str) {
    let mix = |hash: usize, byte: u8| (hash ^ usize::from(byte)).wrapping_mul(0x0100_0193) >> 1;
    let hash = input.bytes().take(200).fold(input.len(), mix);
    let anywhere = hash / 16 % input.len();
    let row_end = anywhere + input[anywhere..].find('\n').unwrap_or(0);
    let at = if hash % 2 == 0 { anywhere } else { row_end.saturating_sub(1 + hash / 2 % 8) };
    let stray = STRAYS[hash / 7 % STRAYS.len()];
    let broken = [&input[..at], stray, &input[at + 1..]].concat();
    let refused = matches!(problem.solve(&broken), Err(Failure::Rejected(_)));
    if !refused {
        let line = broken[..at].matches('\n').count() + 1;
        let column = broken[..=at].rsplit('\n').next().map_or(0, str::len);
        let shown = if fits_screen(&broken) { &broken } else { input.lines().next().unwrap_or("") };
        panic!(
            "{}: a '{stray}' at line {line}, column {column} went unnoticed in\n{shown}",
            problem.name
        );
    }
}
