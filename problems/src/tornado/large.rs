//! Large deserts from a few bytes: a ground, some regions, a rim and a handful of lone piles.
//!
//! Deep sand forgets its middle within a few rings. Piles under ten grains ride the whole spiral,
//! so it is the nearly empty deserts in which a fault near the centre reaches the answer.

use arbitrary::Unstructured;
use gridjudge_solvers::tornado::SAND;
use rand::Rng as _;

use super::sand::{Sand, odd, text};
use crate::grid::Region;
use crate::random::{Rng, rng};
use gridjudge_differential::draw;

#[derive(Clone, Copy)]
enum Texture {
    Level(u32),
    UpTo(u32),
    /// Just under the limit, which builds the largest piles.
    High,
    /// Next to a multiple of ten, where a share is about to round differently.
    NearTens,
    /// A pile on one cell in so many.
    Sparse(u32),
}

pub(super) fn generate(source: &mut Unstructured<'_>, side: u32) -> String {
    let side = odd(side as usize);
    let rng = &mut rng(u16::from_le_bytes(draw::bytes(source)).into());
    let ground = Texture::draw(source);
    let (rim, rim_width) = (Texture::draw(source), draw::one_of(source, &[0, 0, 0, 1, 2, 3, 20]));
    let (regions, piles) =
        (draw::one_of(source, &[0, 0, 1, 2, 3]), draw::one_of(source, &[0, 1, 2, 8]));

    let mut sand = Sand::new(side, side, |(row, column)| {
        let ring = row.min(column).min(side - 1 - row.max(column));
        if ring < rim_width { rim.amount(rng) } else { ground.amount(rng) }
    });
    for index in 0..3 {
        let (region, texture) = (Region::draw(source, side, side), Texture::draw(source));
        if index < regions {
            sand.paste(
                &region,
                &Sand::new(region.size().0, region.size().1, |_| texture.amount(rng)),
            );
        }
    }
    for _ in 0..piles {
        let at = (draw::place(source, side), draw::place(source, side));
        sand[at] = draw::number(source, 1, SAND.max);
    }
    text(&sand)
}

impl Texture {
    fn draw(source: &mut Unstructured<'_>) -> Self {
        let amount = draw::number(source, 1, SAND.max);
        let (empty, any, sparse) =
            (Self::Level(0), Self::UpTo(SAND.max), Self::Sparse(amount * amount));
        let kinds = [
            empty,
            empty,
            Self::Level(amount),
            any,
            any,
            Self::UpTo(amount),
            Self::High,
            Self::NearTens,
            sparse,
        ];
        draw::one_of(source, &kinds)
    }

    fn amount(self, rng: &mut Rng) -> u32 {
        let mut below = |bound: u32| ((u64::from(rng.next_u32()) * u64::from(bound)) >> 32) as u32;
        match self {
            Self::Level(amount) => amount,
            Self::UpTo(most) => below(most + 1),
            Self::High => SAND.max - below(4),
            Self::NearTens => 10 + below(100) * 10 - below(2),
            Self::Sparse(cells) if below(cells) == 0 => below(SAND.max + 1),
            Self::Sparse(_) => 0,
        }
    }
}
