//! Scripts of a few piles in a desert of any size.
//!
//! ```text
//! 9999 text       the side
//! 17 9998 640     a pile's row, column and amount
//! ```

use std::collections::HashMap;

use arbitrary::Unstructured;
use gridjudge_naive::tornado::{self as naive, SHARES, turned};
use gridjudge_solvers::tornado::{Desert, SAND, sand_lost};

use super::odd;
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
    let mut script = format!("{side} {}\n", entry(source));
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

fn read(script: &str) -> (usize, &str, Piles) {
    let ([side], entry, piles) = head(script);
    let piles = piles.lines().map(numbers).filter(|pile| pile[..2] != [side / 2; 2]);
    (
        side,
        entry,
        piles.map(|pile| ((pile[0] as isize, pile[1] as isize), pile[2] as u64)).collect(),
    )
}

fn text(side: usize, piles: &Piles) -> String {
    let (mut text, empty) = (format!("{side}\n"), "0 ".repeat(side) + "\n");
    for row in 0..side as isize {
        if piles.keys().any(|at| at.0 == row) {
            let amount = |column| format!("{} ", piles.get(&(row, column)).unwrap_or(&0));
            text.extend((0..side as isize).map(amount).chain(["\n".into()]));
        } else {
            text += &empty;
        }
    }
    text
}

fn fast(script: &str) -> Result<String, Failure> {
    let (side, entry, piles) = read(script);
    let from_values = || {
        let mut sand = vec![0; side * side];
        for (&(row, column), &amount) in &piles {
            sand[row as usize * side + column as usize] = amount as u16;
        }
        Desert::new(side as u32, &sand)
    };
    let desert = enter(entry, || text(side, &piles), Desert::parse, from_values)?;
    Ok(format!("{}\n", sand_lost(desert)))
}

fn literal(script: &str, _: u64) -> Result<String, Failure> {
    match read(script) {
        (side @ ..=LITERAL_SIDE, _, piles) => {
            naive::solve(&text(side, &piles), u64::MAX).or_failure()
        }
        _ => Err(Failure::OverBudget),
    }
}

/// Makes only the moves onto sand. A pile under ten grains is all α, so it slides to the next sand.
fn sparse(script: &str) -> Result<String, Failure> {
    let (side, _, mut piles) = read(script);
    let side = side as isize;
    let mut start = (side / 2, side / 2);
    for leg in 0..2 * side - 1 {
        let (heading, length) = (HEADINGS[leg as usize % 4], (leg / 2 + 1).min(side - 1));
        let cell = |ahead, aside| {
            let (down, right) = turned(heading, ahead, aside);
            (start.0 + down, start.1 + right)
        };
        let next_sand = |piles: &Piles, done: isize| {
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
