use super::{HEADINGS, offset};

/// Cells ahead, cells to the side, and the percentage.
#[rustfmt::skip]
const SHARES: [(isize, isize, i64); 9] = [
    (2, 0, 5), (1, 1, 10), (1, -1, 10), (0, 1, 7), (0, -1, 7), (0, 2, 2), (0, -2, 2), (-1, 1, 1), (-1, -1, 1),
];

pub(super) fn solve(fault: &str, side: usize, body: &str) -> String {
    assert!(fault != "array-one-short" || side < 499, "index out of bounds");
    let mut sand: Vec<i64> = body.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let turn = if fault == "turns-clockwise" { 3 } else { 1 };
    let headings = (0..).flat_map(|leg| std::iter::repeat_n(HEADINGS[leg * turn % 4], leg / 2 + 1));
    let moves = sand.len() - 1 - usize::from(fault == "skips-last-move");
    let share_of = |pile: i64, percent: i64| match fault {
        "rounded-shares" => (pile * percent + 50) / 100,
        "16-bit-product" => i64::from((pile * percent) as i16) / 100,
        _ => pile * percent / 100,
    };

    let (mut at, mut lost) = (sand.len() / 2, 0);
    for (down, right) in headings.take(moves) {
        at = offset(at, (down, right), (side, side), false).unwrap();
        let pile = std::mem::take(&mut sand[at]);
        let shares = SHARES.map(|(ahead, aside, percent)| (ahead, aside, share_of(pile, percent)));
        let alpha = match fault {
            "flat-alpha" => pile * 55 / 100,
            _ => pile - shares.iter().map(|share| share.2).sum::<i64>(),
        };
        for (ahead, aside, amount) in shares.into_iter().chain([(1, 0, alpha)]) {
            let by = (ahead * down + aside * right, ahead * right + aside * down);
            match offset(at, by, (side, side), fault == "rows-wrap") {
                Some(to) => sand[to] += amount,
                None => lost += amount,
            }
        }
    }
    format!("{}\n", if fault == "16-bit-total" { lost % (1 << 16) } else { lost })
}
