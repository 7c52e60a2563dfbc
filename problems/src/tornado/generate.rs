//! Legal deserts from any bytes: a fixed header, then three bytes a cell.

use arbitrary::Unstructured;
use gridjudge_solvers::tornado::{SAND, SIDE};

use super::sand::{Sand, odd, text};
use gridjudge_differential::draw;

#[derive(Clone, Copy)]
enum Amounts {
    Uniform,
    Weighted,
    /// Just under the ceiling, which builds the largest piles.
    High,
}

pub(super) fn generate(source: &mut Unstructured<'_>, max_side: u32) -> String {
    let side = odd(draw::number(source, SIDE.min, max_side) as usize);
    let ceiling = draw::number(source, 1, SAND.max);
    let ceiling = draw::one_of(source, &[SAND.max, SAND.max, ceiling]);
    let sandy = draw::one_of(source, &[256, 256, 256, 128, 40, 8]);
    let amounts = draw::one_of(source, &[Amounts::Uniform, Amounts::Weighted, Amounts::High]);
    text(&Sand::new(side, side, |_| {
        let [low, high, kind] = draw::bytes(source);
        let raw = u32::from(u16::from_le_bytes([low, high]));
        match amounts {
            _ if !draw::among(kind, sandy) => 0,
            Amounts::Uniform => raw % (ceiling + 1),
            Amounts::Weighted => draw::weighted(kind, raw, 0, ceiling),
            Amounts::High => ceiling.saturating_sub(raw % 4),
        }
    }))
}
