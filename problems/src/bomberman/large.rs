//! Large boards from a few bytes: a ground, some regions and a handful of lone bombs.
//!
//! A wrong cell shows only where nothing else decides it, so most boards are thinly mined, and the
//! second is nearly always one that has a blast behind it.

use arbitrary::Unstructured;
use gridjudge_solvers::bomberman::SECONDS;
use rand::Rng as _;

use super::board::{Board, bomb_if, text};
use crate::grid::{Position, Region};
use crate::random::{Rng, rng};
use gridjudge_differential::draw;

/// A board with a very long side gets a short one too, so that the reference stays quick.
const MOST_CELLS: usize = 1200 * 1200;

#[derive(Clone, Copy)]
enum Texture {
    /// Bombs at random, on a share of 256.
    Noise(u8),
    /// Bombs whose blasts just touch, or just fail to.
    Lattice(usize),
    /// Whole columns of bombs, so many apart.
    Stripes(usize),
}

pub(super) fn generate(source: &mut Unstructured<'_>, side: u32) -> String {
    let most = side.min((MOST_CELLS / side as usize) as u32);
    let other = draw::number(source, 1, most);
    let other = draw::one_of(source, &[other, other, other, most]) as usize;
    let (rows, columns) = draw::one_of(
        source,
        &[(other, side as usize), (other, side as usize), (side as usize, other)],
    );
    let any = draw::number(source, SECONDS.min, SECONDS.max);
    let (one_blast, two_blasts) = ((any - 1) | 3, (((any - 1) | 3) - 2).max(5));
    let seconds = draw::one_of(source, &[one_blast, two_blasts, one_blast, two_blasts, any]);
    let rng = &mut rng(u16::from_le_bytes(draw::bytes(source)).into());
    let ground = Texture::draw(source);
    let (regions, bombs) =
        (draw::one_of(source, &[0, 0, 1, 2, 3]), draw::one_of(source, &[0, 1, 2, 8]));

    let mut board = Board::new(rows, columns, |at| ground.cell(at, rng));
    for index in 0..3 {
        let (region, texture) = (Region::draw(source, rows, columns), Texture::draw(source));
        if index < regions {
            board.paste(
                &region,
                &Board::new(region.size().0, region.size().1, |at| texture.cell(at, rng)),
            );
        }
    }
    for _ in 0..bombs {
        let at = (draw::place(source, rows), draw::place(source, columns));
        board[at] = bomb_if(true);
    }
    text(&board, seconds)
}

impl Texture {
    fn draw(source: &mut Unstructured<'_>) -> Self {
        let noise = Self::Noise(draw::one_of(source, &[0, 2, 8, 24, 24, 40, 40, 64, 128, 255]));
        let gap = draw::one_of(source, &[5, 6, 7, 9, 3, 4]);
        draw::one_of(source, &[noise, noise, noise, noise, Self::Lattice(gap), Self::Stripes(gap)])
    }

    fn cell(self, (row, column): Position, rng: &mut Rng) -> u8 {
        bomb_if(match self {
            Self::Noise(share) => (rng.next_u32() as u8) < share,
            Self::Lattice(gap) => (2 * row + column) % gap == 0,
            Self::Stripes(gap) => column % gap == 0,
        })
    }
}
