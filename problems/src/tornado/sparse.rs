//! Scripts of a few piles in a desert of any size.
//!
//! ```text
//! 9999 3 1000 text    the side, and the width and the amount of a rim of sand
//! 17 9998 640         a pile's row, column and amount
//! ```
//!
//! Only a rim makes the sand that is lost as great as in a full desert.

use std::collections::HashMap;

use arbitrary::Unstructured;
use gridjudge_naive::tornado::{self as naive, SHARES, turned};
use gridjudge_solvers::tornado::{Desert, SAND, sand_lost};

use super::sand::odd;
use crate::failure::OrFailure;
use crate::mistakes::HEADINGS;
use crate::script::{enter, entry, head, huge_side, numbers, script};
use gridjudge_differential::{Failure, Method, Problem, draw};

const SOLVERS: &[Method] = &[Method::new("fast", fast)];
const REFERENCES: &[Method] = &[Method::budgeted("naive", literal), Method::new("sparse", sparse)];

pub(crate) const PROBLEM: Problem = script("tornado-huge", SOLVERS, REFERENCES, generate);

/// The literal simulation takes the deserts up to this side, so it vouches for the sparse one.
const LITERAL_SIDE: usize = 200;

type Piles = HashMap<(isize, isize), u64>;

fn generate(source: &mut Unstructured<'_>, _: u32) -> String {
    let side = odd(huge_side(source, 3));
    let width = draw::one_of(source, &[6, 0, 1, 3]);
    let amount = SAND.max - draw::number(source, 0, SAND.max);
    let mut script = format!("{side} {width} {amount} {}\n", entry(source));
    for _ in 0..draw::number(source, 1, 6) {
        let near = [(); 2].map(|()| draw::place(source, side));
        // Piles that lie together fall on each other.
        for _ in 0..draw::number(source, 1, 4) {
            let [row, column] =
                near.map(|near| (near + draw::index(source, 5)).clamp(2, side + 1) - 2);
            script += &format!("{row} {column} {}\n", draw::number(source, 1, SAND.max));
        }
    }
    script
}

struct Script<'a> {
    side: usize,
    rim_width: usize,
    rim_amount: u64,
    entry: &'a str,
    /// None is on the rim or in the centre.
    piles: Piles,
}

impl<'a> Script<'a> {
    fn read(script: &'a str) -> Self {
        let ([side, rim_width, rim_amount], entry, piles) = head(script);
        let inside = rim_width..side - rim_width;
        let is_free = |pile: &Vec<usize>| {
            pile[..2] != [side / 2; 2] && pile[..2].iter().all(|at| inside.contains(at))
        };
        let piles = piles.lines().map(numbers).filter(is_free);
        let piles =
            piles.map(|pile| ((pile[0] as isize, pile[1] as isize), pile[2] as u64)).collect();
        Self { side, rim_width, rim_amount: rim_amount as u64, entry, piles }
    }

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

fn fast(script: &str) -> Result<String, Failure> {
    let script = Script::read(script);
    let from_values = || {
        let rows: Vec<Vec<u16>> = (0..script.side).map(|row| script.row(row)).collect();
        Desert::new(script.side as u32, &rows.concat())
    };
    let desert = enter(script.entry, || script.text(), Desert::parse, from_values)?;
    Ok(format!("{}\n", sand_lost(desert)))
}

fn literal(script: &str, _: u64) -> Result<String, Failure> {
    let script = Script::read(script);
    if script.side > LITERAL_SIDE {
        return Err(Failure::OverBudget);
    }
    naive::solve(&script.text(), u64::MAX).or_failure()
}

/// Makes only the moves onto sand. A pile under ten grains is all α, so it slides to the next sand.
fn sparse(script: &str) -> Result<String, Failure> {
    let script = Script::read(script);
    let mut piles = script.piles.clone();
    let side = script.side as isize;
    // The rim is laid down just before the tornado comes to it. Until then, there are few piles to look through.
    let rim_leg = 2 * (side - 2 * script.rim_width as isize - 2);
    let mut start = (side / 2, side / 2);
    for leg in 0..2 * side - 1 {
        let (heading, length) = (HEADINGS[leg as usize % 4], (leg / 2 + 1).min(side - 1));
        if leg == rim_leg {
            for row in 0..script.side {
                for column in script.rim(row) {
                    *piles.entry((row as isize, column as isize)).or_default() += script.rim_amount;
                }
            }
        }
        let cell = |ahead, aside| {
            let (down, right) = turned(heading, ahead, aside);
            (start.0 + down, start.1 + right)
        };
        let next_sand = |piles: &Piles, done: isize| {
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
    Ok(format!(
        "{}\n",
        piles.iter().filter(|pile| is_outside(pile.0)).map(|pile| pile.1).sum::<u64>()
    ))
}
