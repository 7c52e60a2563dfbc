//! The walk along the spiral.

use super::Desert;
use super::desert::MARGIN;

/// No pile is ever this large; the module header of [`super`] says why.
const PILE_BOUND: usize = 5120;

/// How one pile divides. The fields are named for their percentages.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Shares {
    alpha: u16,
    ten: u16,
    seven: u16,
    five: u8,
    two: u8,
}

impl Shares {
    const fn of(pile: usize) -> Self {
        let (ten, seven, five, two) = (pile / 10, pile * 7 / 100, pile / 20, pile / 50);
        let alpha = pile - five - 2 * (ten + seven + two + two / 2);
        Self {
            alpha: alpha as u16,
            ten: ten as u16,
            seven: seven as u16,
            five: five as u8,
            two: two as u8,
        }
    }

    fn one(self) -> u16 {
        u16::from(self.two / 2)
    }
}

/// A lookup is quicker than five divisions, and each move waits for the α of the one before.
static SHARES: [Shares; PILE_BOUND] = {
    let mut table = [Shares::of(0); PILE_BOUND];
    let mut pile = 0;
    while pile < PILE_BOUND {
        table[pile] = Shares::of(pile);
        pile += 1;
    }
    table
};

/// The sand that lands outside the grid.
///
/// # Complexity
///
/// O(N²) time, and no memory but the desert's own.
///
/// # Example
///
/// ```
/// use gridjudge_solvers::tornado::{Desert, sand_lost};
///
/// let desert = Desert::parse("3\n0 0 5\n0 0 0\n0 0 0\n")?;
/// assert_eq!(sand_lost(desert), 5);
/// # Ok::<(), gridjudge_solvers::ParseError>(())
/// ```
pub fn sand_lost(desert: Desert) -> u64 {
    let stride = desert.stride();
    let Desert { side, mut sand } = desert;
    let (left, down, right, up) = (-1, stride as isize, 1, -(stride as isize));

    let mut at = sand.len() / 2;
    for length in (1..side).step_by(2) {
        at = walk_leg(&mut sand, at, length, left, up);
        at = walk_leg(&mut sand, at, length, down, left);
        at = walk_leg(&mut sand, at, length + 1, right, down);
        at = walk_leg(&mut sand, at, length + 1, up, right);
    }
    walk_leg(&mut sand, at, side - 1, left, up);

    let total = |cells: &[u16]| cells.iter().copied().map(u64::from).sum::<u64>();
    let inside = MARGIN..MARGIN + side;
    let margins = sand.chunks(stride).enumerate().map(|(index, row)| {
        if inside.contains(&index) {
            total(&row[..inside.start]) + total(&row[inside.end..])
        } else {
            total(row)
        }
    });
    margins.sum()
}

/// Makes the moves of one leg and returns the cell where it ends.
#[inline(always)]
fn walk_leg(
    sand: &mut [u16],
    mut at: usize,
    moves: usize,
    forward: isize,
    outward: isize,
) -> usize {
    let beside = |at: usize, ahead: isize, out: isize| {
        at.wrapping_add_signed(ahead * forward + out * outward)
    };
    let (mut alpha, mut last, mut before_last) = (0, SHARES[0], SHARES[0]);
    // The loop stays within the rectangle that has these corners.
    let corners = [(0, 0), (0, 2), (moves as isize, 0), (moves as isize, 2)];
    assert!(corners.iter().all(|&(ahead, out)| beside(at, ahead, out) < sand.len()));
    for _ in 0..moves {
        at = beside(at, 1, 0);
        debug_assert!([at, beside(at, -1, 1), beside(at, 0, 2)].iter().all(|&at| at < sand.len()));
        // SAFETY: an index grows or falls steadily across the rectangle, so its corners bound it.
        unsafe {
            // α is the last to be known, so it is left for the load itself to add.
            let settled = sand.get_unchecked(at) + u16::from(before_last.five);
            let shares = SHARES[usize::from(settled)..][alpha];
            *sand.get_unchecked_mut(beside(at, -1, 1)) +=
                before_last.ten + last.seven + shares.one();
            *sand.get_unchecked_mut(beside(at, 0, 2)) += u16::from(shares.two);
            (alpha, last, before_last) = (shares.alpha.into(), shares, last);
        }
    }

    // Put down what is still in the registers, and the inward shares that turn the corner.
    sand[beside(at, 1, 0)] += u16::from(before_last.five) + alpha as u16;
    sand[beside(at, 2, 0)] += u16::from(last.five);
    for out in [1, -1] {
        sand[beside(at, 0, out)] += before_last.ten + last.seven;
        sand[beside(at, 1, out)] += last.ten;
    }
    sand[beside(at, 0, -2)] += u16::from(last.two);
    // These two fall on cells still to come only next to the centre.
    sand[beside(at, -1, -1)] += last.one();
    sand[beside(at, -1, -2)] += u16::from(before_last.two);
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The most that any cell can ever hold in a desert with this side.
    fn upper_bound(side: isize) -> usize {
        let stride = side + 2 * MARGIN as isize;
        let mut sand = vec![crate::tornado::SAND.max as u16; (stride * stride) as usize];
        let headings = [-1, stride, 1, -stride];
        let mut at = stride * stride / 2;
        for leg in 0..2 * side - 1 {
            let (forward, across) = (headings[leg as usize % 4], headings[(leg as usize + 1) % 4]);
            for _ in 0..(leg / 2 + 1).min(side - 1) {
                at += forward;
                let pile = usize::from(sand[at as usize]);
                let mut add = |ahead: isize, out: isize, amount: usize| {
                    let cell = &mut sand[(at + ahead * forward + out * across) as usize];
                    *cell = cell.saturating_add(amount as u16);
                };
                add(1, 0, pile * 55 / 100 + 9);
                add(2, 0, pile * 5 / 100);
                for (ahead, out, percent) in [(1, 1, 10), (0, 1, 7), (-1, 1, 1), (0, 2, 2)] {
                    add(ahead, out, pile * percent / 100);
                    add(ahead, -out, pile * percent / 100);
                }
                // Only a pile that moves is looked up; what falls here afterwards starts a new pile.
                assert!(pile < PILE_BOUND, "a pile of {pile}");
                sand[at as usize] = 0;
            }
        }
        sand.into_iter().max().map_or(0, usize::from)
    }

    #[test]
    fn no_cell_outgrows_the_share_table_at_contest_size() {
        assert!(upper_bound(crate::tornado::SIDE.max as isize) < PILE_BOUND);
    }

    #[test]
    #[ignore = "a hundred million moves"]
    fn no_cell_outgrows_the_share_table() {
        assert!(upper_bound(crate::MAX_SIDE as isize - 1) < PILE_BOUND);
    }

    #[test]
    fn alpha_stays_within_the_bound_that_the_proof_uses() {
        for (pile, shares) in SHARES.iter().enumerate() {
            assert!(usize::from(shares.alpha) <= pile * 55 / 100 + 9, "pile {pile}");
        }
    }
}
