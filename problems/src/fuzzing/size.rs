//! From a fuzzer's bytes to an input.

use arbitrary::Unstructured;

use crate::{Problem, draw};

/// Which generator reads the bytes, and how far its sides go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    Small,
    Contest,
    Full,
    Stress,
}

impl Size {
    pub(super) fn input(self, problem: &Problem, bytes: &[u8]) -> String {
        let source = &mut Unstructured::new(bytes);
        let side = match self {
            Self::Small => return (problem.generate)(source, problem.medium_side),
            Self::Full => problem.full_side(),
            Self::Contest => large_side(source, problem, problem.full_side()),
            Self::Stress => large_side(source, problem, problem.stress_side),
        };
        problem.generate_large.unwrap_or(problem.generate)(source, side)
    }
}

/// The work grows with the square of the side, so each doubling of it is two fifths as likely.
fn large_side(source: &mut Unstructured<'_>, problem: &Problem, most: u32) -> u32 {
    let [octave, low, high] = draw::bytes(source);
    let shares = [102, 41, 16, 7, 3, 2, 1, 1];
    let doublings = shares.iter().filter(|&&share| draw::among(octave, share)).count();
    let least = (problem.medium_side / 2).max(*problem.sides.start());
    let bottom = (least << doublings).min(most / 2).max(least);
    let top = if least << doublings >= most / 2 { most } else { 2 * bottom };
    bottom + u32::from(u16::from_le_bytes([low, high])) % (top - bottom + 1)
}
