//! How one pile divides.

/// No pile is ever this large; the module header of [`super`] says why.
pub(super) const PILE_BOUND: usize = 5120;

/// So many percent of a pile, rounded down. It stays within sixteen bits, and so suits vector code.
#[inline(always)]
pub(super) const fn share(pile: u16, percent: u16) -> u16 {
    if 100_u16.is_multiple_of(percent) { pile / (100 / percent) } else { pile * percent / 100 }
}

/// What is left of each pile. Every move waits for the α of the one before, and a lookup is quicker
/// than five divisions.
pub(super) static ALPHA: [u16; PILE_BOUND] = {
    let mut table = [0; PILE_BOUND];
    let mut pile = 0;
    while pile < PILE_BOUND as u16 {
        let to_one_side = share(pile, 10) + share(pile, 7) + share(pile, 2) + share(pile, 1);
        table[pile as usize] = pile - share(pile, 5) - 2 * to_one_side;
        pile += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tornado::desert::MARGIN;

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
        for (pile, &alpha) in ALPHA.iter().enumerate() {
            assert!(usize::from(alpha) <= pile * 55 / 100 + 9, "pile {pile}");
        }
    }
}
