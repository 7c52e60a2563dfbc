//! A few piles in a desert of any size, which may have a rim of sand.
//!
//! Only a rim makes the sand that is lost as great as in a full desert.

use std::collections::HashMap;

use gridjudge_differential::{Comparison, Source, compare};
use gridjudge_naive::tornado::{self as naive, SHARES, turned};
use gridjudge_solvers::tornado::{Desert, SAND, sand_lost};

use super::sand::odd;
use crate::mistakes::HEADINGS;
use crate::script::{Entry, huge_side, place};

/// The literal simulation takes the deserts up to this side, so it vouches for the sparse one.
const LITERAL_SIDE: usize = 200;

type Amounts = HashMap<(isize, isize), u64>;

/// A desert that is empty, apart from a rim and some piles.
#[derive(Debug)]
pub struct Piles {
    /// Of the desert.
    pub side: usize,
    rim_width: usize,
    rim_amount: u64,
    entry: Entry,
    /// None is on the rim or in the centre.
    piles: Amounts,
}

pub(crate) fn test() -> Comparison<'static, Piles> {
    compare("tornado-huge", generate).fast(fast).reference(reference)
}

fn generate(source: &mut Source) -> Piles {
    let side = odd(huge_side(source, 3));
    let rim_width = source.one_of(&[6, 0, 1, 3]);
    let rim_amount = (SAND.max - source.int(0..=SAND.max)).into();
    let entry = Entry::draw(source);
    let groups = source.vec(1..=6, |source| {
        let near = [(); 2].map(|()| place(source, side));
        // Piles that lie together fall on each other.
        source.vec(1..=4, |source| {
            (
                near.map(|near| (near + source.int(0..=4)).clamp(2, side + 1) - 2),
                source.int(1..=SAND.max),
            )
        })
    });
    let is_free = |at: &[usize; 2]| {
        *at != [side / 2; 2] && at.iter().all(|index| (rim_width..side - rim_width).contains(index))
    };
    let piles = groups.into_iter().flatten().filter(|(at, _)| is_free(at));
    let piles = piles
        .map(|([row, column], amount)| ((row as isize, column as isize), amount.into()))
        .collect();
    Piles { side, rim_width, rim_amount, entry, piles }
}

impl Piles {
    /// The columns of a row that are on the rim.
    fn rim(&self, row: usize) -> impl Iterator<Item = usize> + use<> {
        let Self { side, rim_width, .. } = *self;
        let is_whole = row.min(side - 1 - row) < rim_width;
        (0..rim_width).chain(if is_whole { rim_width } else { side - rim_width }..side)
    }

    fn row(&self, row: usize) -> Vec<u16> {
        let mut amounts = vec![0; self.side];
        self.rim(row).for_each(|column| amounts[column] = self.rim_amount as u16);
        for (&(_, column), &amount) in self.piles.iter().filter(|pile| pile.0.0 == row as isize) {
            amounts[column as usize] = amount as u16;
        }
        amounts
    }

    fn text(&self) -> String {
        let mut text = format!("{}\n", self.side);
        let mut last = Vec::new();
        let mut line = String::new();
        for row in (0..self.side).map(|row| self.row(row)) {
            // Most rows are like the one before, and printing one takes far longer than comparing it.
            if row != last {
                line = row.iter().map(|amount| format!("{amount} ")).chain(["\n".into()]).collect();
                last = row;
            }
            text += &line;
        }
        text
    }
}

fn fast(desert: &Piles) -> u64 {
    let from_values = || {
        let rows: Vec<Vec<u16>> = (0..desert.side).map(|row| desert.row(row)).collect();
        Desert::new(desert.side as u32, &rows.concat())
    };
    sand_lost(desert.entry.build(|| desert.text(), Desert::parse, from_values))
}

fn reference(desert: &Piles) -> u64 {
    let lost = sparse(desert);
    if desert.side <= LITERAL_SIDE {
        let literal = naive::solve(&desert.text(), u64::MAX).ok();
        assert_eq!(literal, Some(format!("{lost}\n")), "the two references differ");
    }
    lost
}

/// Makes only the moves onto sand. A pile under ten grains is all α, so it slides to the next sand.
fn sparse(desert: &Piles) -> u64 {
    let mut piles = desert.piles.clone();
    let side = desert.side as isize;
    // The rim is laid down just before the tornado comes to it. Until then, there are few piles to look through.
    let rim_leg = 2 * (side - 2 * desert.rim_width as isize - 2);
    let mut start = (side / 2, side / 2);
    for leg in 0..2 * side - 1 {
        let (heading, length) = (HEADINGS[leg as usize % 4], (leg / 2 + 1).min(side - 1));
        if leg == rim_leg {
            for row in 0..desert.side {
                for column in desert.rim(row) {
                    *piles.entry((row as isize, column as isize)).or_default() += desert.rim_amount;
                }
            }
        }
        let cell = |ahead, aside| {
            let (down, right) = turned(heading, ahead, aside);
            (start.0 + down, start.1 + right)
        };
        let next_sand = |piles: &Amounts, done: isize| {
            if leg >= rim_leg {
                return (done + 1..=length).find(|&ahead| piles.contains_key(&cell(ahead, 0)));
            }
            let ahead =
                |at: &(isize, isize)| (at.0 - start.0) * heading.0 + (at.1 - start.1) * heading.1;
            let on_leg = piles.keys().filter(|at| **at == cell(ahead(at), 0)).map(ahead);
            on_leg.filter(|ahead| (done + 1..=length).contains(ahead)).min()
        };
        let mut next = next_sand(&piles, 0);
        while let Some(here) = next {
            let pile = piles.remove(&cell(here, 0)).expect("it was just found");
            let mut alpha = pile;
            for (ahead, aside, percent) in SHARES.into_iter().filter(|share| pile * share.2 >= 100)
            {
                *piles.entry(cell(here + ahead, aside)).or_default() += pile * percent / 100;
                alpha -= pile * percent / 100;
            }
            let stop =
                if pile < 10 { next_sand(&piles, here).unwrap_or(length + 1) } else { here + 1 };
            *piles.entry(cell(stop, 0)).or_default() += alpha;
            next = (stop <= length).then_some(stop);
        }
        start = cell(length, 0);
    }
    let is_outside =
        |at: &(isize, isize)| ![at.0, at.1].iter().all(|index| (0..side).contains(index));
    piles.iter().filter(|pile| is_outside(pile.0)).map(|pile| pile.1).sum()
}
