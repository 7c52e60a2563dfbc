//! The usual simulation, with a switch for each mistake that people make in it.

use gridjudge_naive::tornado::{SHARES, turned};

use crate::mistakes::{HEADINGS, mistakes, offset, split};
use Slip::*;

mistakes! {
    FlatAlpha "flat-alpha" "that gives α a flat 55% instead of what is left";
    AlphaFromSum "alpha-from-the-sum" "that takes 45% off the pile for α instead of each rounded share";
    AlphaKeepsLost "alpha-keeps-lost-sand" "that leaves the shares that land outside in α too";
    AlphaNeverLost "alpha-never-lost" "that does not count α when it lands outside";
    RoundedShares "rounded-shares" "that rounds each share to the nearest grain instead of down";
    DividesFirst "divides-first" "that divides the pile by 100 before multiplying by the percentage";
    Overwrites "overwrites-sand" "that replaces the sand on a cell instead of adding to it";
    SkipsLastMove "skips-last-move" "that stops before the top-left cell has scattered";
    SkipsLastLeg "skips-last-leg" "that leaves out the last leg, along the top row";
    TurnsClockwise "turns-clockwise" "whose tornado turns clockwise";
    PatternNotTurned "pattern-not-turned" "that uses the leftward pattern of shares in every direction";
    RowsWrap "rows-wrap" "in which sand that leaves a row lands in the next";
    ShortProduct "16-bit-product" "that multiplies a pile by its percentage in 16 bits";
    ShortTotal "16-bit-total" "that keeps the total in 16 bits";
    ArrayOneShort "array-one-short" "whose arrays are one short of N = 499";
}

fn solve(slip: Option<Slip>, input: &str) -> String {
    let ([side], body) = split(input);
    assert!(slip != Some(ArrayOneShort) || side < 499, "index out of bounds");
    let mut sand: Vec<i64> = body.split_ascii_whitespace().flat_map(str::parse).collect();
    let turn = if slip == Some(TurnsClockwise) { 3 } else { 1 };
    let headings = (0..).flat_map(|leg| std::iter::repeat_n(HEADINGS[leg * turn % 4], leg / 2 + 1));
    let skipped = match slip {
        Some(SkipsLastMove) => 1,
        Some(SkipsLastLeg) => side - 1,
        _ => 0,
    };
    let share_of = |pile: i64, percent: i64| match slip {
        Some(RoundedShares) => (pile * percent + 50) / 100,
        Some(DividesFirst) => pile / 100 * percent,
        Some(ShortProduct) => i64::from((pile * percent) as i16) / 100,
        _ => pile * percent / 100,
    };

    let (mut at, mut lost) = (sand.len() / 2, 0);
    for heading in headings.take(side * side - 1 - skipped) {
        at = offset(at, heading, (side, side), false).expect("the spiral stays inside");
        let pile = std::mem::take(&mut sand[at]);
        // Returns whether the sand stayed inside.
        let mut lands = |by, amount| {
            let to = offset(at, by, (side, side), slip == Some(RowsWrap));
            to.map(|to| sand[to] = amount + if slip == Some(Overwrites) { 0 } else { sand[to] })
                .is_some()
        };
        let mut alpha = pile;
        for (ahead, aside, percent) in SHARES {
            let pattern = if slip == Some(PatternNotTurned) { HEADINGS[0] } else { heading };
            let share = share_of(pile, percent as i64);
            let inside = lands(turned(pattern, ahead, aside), share);
            lost += if inside { 0 } else { share };
            alpha -= if inside || slip != Some(AlphaKeepsLost) { share } else { 0 };
        }
        let alpha = match slip {
            Some(FlatAlpha) => pile * 55 / 100,
            Some(AlphaFromSum) => pile - pile * 45 / 100,
            _ => alpha,
        };
        if !lands(heading, alpha) && slip != Some(AlphaNeverLost) {
            lost += alpha;
        }
    }
    format!("{}\n", if slip == Some(ShortTotal) { lost % (1 << 16) } else { lost })
}
