//! The usual closed form, with a switch for each mistake that people make in it.

use crate::mistakes::{DIAGONALS, HEADINGS, mistakes, offset, split};
use Slip::*;

mistakes! {
    PlainMod4 "plain-mod-4" "that reduces N mod 4, so that second 5 is the given board";
    FirstAsFifth "first-second-as-fifth" "that treats second 1 like second 5";
    PhasesSwapped "phases-swapped" "that swaps the boards of seconds 3 and 5";
    PeriodTwo "period-of-two" "that gives every odd second after the first the board of second 3";
    SecondUnchanged "second-2-unchanged" "that leaves the board as given at second 2";
    OneByOne "one-by-one" "in which one blast removes a bomb that is due too";
    DiagonalBlast "diagonal-blast" "whose blasts also clear the diagonals";
    OwnCellSpared "own-cell-spared" "whose bombs do not clear their own cell";
    FirstEdgesSpared "first-edges-spared" "whose blasts never spread into the first row or column";
    LastEdgesSpared "last-edges-spared" "whose blasts never spread into the last row or column";
    RowsForColumns "rows-for-columns" "that checks a column against R instead of C";
    RowsWrap "rows-wrap" "in which a blast at the end of a row reaches the start of the next";
    ShortSeconds "16-bit-seconds" "that keeps N in 16 bits";
    FloatSeconds "float-seconds" "that keeps N in a 32-bit float";
    NoCarry "no-carry-between-words" "whose blasts do not cross from one 64-bit word to the next";
    ArrayOneShort "array-one-short" "whose rows are one short of C = 200";
}

fn solve(slip: Option<Slip>, input: &str) -> String {
    let ([rows, columns, seconds], body) = split(input);
    assert!(slip != Some(ArrayOneShort) || columns < 200, "index out of bounds");
    let seconds = match slip {
        Some(ShortSeconds) => seconds % (1 << 16),
        Some(FloatSeconds) => seconds as f32 as usize,
        _ => seconds,
    };
    let blasts = match (seconds % 4, slip) {
        (1, Some(PlainMod4)) => 0,
        (1, Some(FirstAsFifth)) => 2,
        (1, _) if seconds == 1 => 0,
        (2, Some(SecondUnchanged)) if seconds == 2 => 0,
        (1, Some(PhasesSwapped | PeriodTwo)) => 1,
        (1, _) | (3, Some(PhasesSwapped)) => 2,
        (3, _) => 1,
        _ => return format!("{}\n", "O".repeat(columns)).repeat(rows),
    };
    let mut bombs: Vec<bool> = body.lines().flat_map(str::bytes).map(|cell| cell == b'O').collect();
    for _ in 0..blasts {
        bombs = blast(slip, &bombs, (rows, columns));
    }
    let letter = |&bomb| if bomb { 'O' } else { '.' };
    bombs.chunks(columns).flat_map(|row| row.iter().map(letter).chain(['\n'])).collect()
}

fn blast(slip: Option<Slip>, bombs: &[bool], (rows, columns): (usize, usize)) -> Vec<bool> {
    let reach =
        HEADINGS.into_iter().chain(DIAGONALS).take(if slip == Some(DiagonalBlast) { 8 } else { 4 });
    let reaches = |from: usize, to: usize| match slip {
        Some(NoCarry) => from % columns / 64 == to % columns / 64,
        Some(FirstEdgesSpared) => (to / columns).min(to % columns) > 0,
        Some(LastEdgesSpared) => to / columns + 1 < rows && to % columns + 1 < columns,
        Some(RowsForColumns) => to % columns < rows,
        _ => true,
    };
    let mut spared = vec![true; bombs.len()];
    for at in 0..bombs.len() {
        if bombs[at] && (spared[at] || slip != Some(OneByOne)) {
            let cells = reach
                .clone()
                .filter_map(|by| offset(at, by, (rows, columns), slip == Some(RowsWrap)));
            cells.filter(|&to| reaches(at, to)).for_each(|to| spared[to] = false);
            spared[at] &= slip == Some(OwnCellSpared);
        }
    }
    spared
}
