//! The walk along the spiral.

use super::Desert;
use super::desert::MARGIN;
use super::shares::{ALPHA, PILE_BOUND, share};

/// The sand that lands outside the grid.
///
/// # Complexity
///
/// O(N²) time, and O(N) memory beside the desert's own.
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
    let side = desert.side;
    let down = desert.stride() as isize;
    let (left, right, up) = (-1, 1, -down);
    let mut headings = [(left, up), (down, left), (right, down), (up, right)]
        .map(|(forward, outward)| Heading::new(forward, outward, side));
    let mut tornado =
        Tornado { at: desert.sand.len() / 2, desert, piles: vec![0; MARGIN + side + MARGIN] };

    for leg in 0..2 * (side - 1) {
        tornado.walk(&mut headings[leg % 4], leg / 2 + 1);
    }
    // The last leg is one move short, so what was blown to its end is outside.
    let past_the_corner = u64::from(headings[0].on_next_leg[side - 1]);
    tornado.walk(&mut headings[0], side - 1);

    let beside_the_legs: u64 = headings.iter().map(Heading::blown).sum();
    beside_the_legs + past_the_corner + tornado.desert.sand_in_margin()
}

/// The legs that go one way. Each starts one cell before the last, and ends one cell after it.
struct Heading {
    forward: isize,
    outward: isize,
    /// What has been blown on to each move of the next such leg, and of the one after that.
    on_next_leg: Vec<u16>,
    on_leg_after: Vec<u16>,
}

impl Heading {
    fn new(forward: isize, outward: isize, side: usize) -> Self {
        let empty = vec![0; side + MARGIN];
        Self { forward, outward, on_next_leg: empty.clone(), on_leg_after: empty }
    }

    /// Moves on by a leg, given its piles between two pairs of zeros. It compiles to vector code.
    fn blow_outward(&mut self, piles: &[u16]) {
        let moves = self.on_next_leg.iter_mut().zip(&mut self.on_leg_after);
        for ((next, after), &[behind, level, ahead]) in moves.zip(piles.array_windows()) {
            *next = *after + share(behind, 10) + share(level, 7) + share(ahead, 1);
            *after = share(behind, 2);
        }
    }

    fn blown(&self) -> u64 {
        self.on_next_leg.iter().chain(&self.on_leg_after).copied().map(u64::from).sum()
    }
}

struct Tornado {
    desert: Desert,
    at: usize,
    /// Two zeros, the piles that the latest leg moved, and then zeros, since legs never get shorter.
    piles: Vec<u16>,
}

impl Tornado {
    /// Makes the moves of one leg.
    #[inline(never)]
    fn walk(&mut self, heading: &mut Heading, moves: usize) {
        let sand = self.desert.sand.as_mut_slice();
        let mut at = self.at;
        let mut alpha = 0;
        // The five percent that lands on this move's cell, and on the next one's.
        let (mut five, mut next_five) = (0, 0);
        for (slot, &blown) in self.piles[MARGIN..][..moves].iter_mut().zip(&heading.on_next_leg) {
            at = at.wrapping_add_signed(heading.forward);
            let settled = usize::from(sand[at] + blown) + five;
            let pile = settled + alpha;
            assert!(pile < PILE_BOUND);
            *slot = pile as u16;
            // α is the last to be known, so it is left for the load itself to add.
            alpha = usize::from(ALPHA[settled..][alpha]);
            five = next_five;
            next_five = usize::from(share(*slot, 5));
        }
        self.at = at;

        let piles = &self.piles[..MARGIN + moves + MARGIN];
        heading.blow_outward(piles);
        let (before_last, last) = (piles[moves], piles[moves + 1]);
        let around_the_corner = [
            (1, 0, alpha as u16 + share(before_last, 5)),
            (2, 0, share(last, 5)),
            (0, 1, share(before_last, 10) + share(last, 7)),
            (1, 1, share(last, 10)),
            (0, 2, share(last, 2)),
            // These two fall on cells still to come only next to the centre.
            (-1, 1, share(last, 1)),
            (-1, 2, share(before_last, 2)),
        ];
        for (ahead, inward, amount) in around_the_corner {
            let offset = ahead * heading.forward - inward * heading.outward;
            sand[at.wrapping_add_signed(offset)] += amount;
        }
    }
}
