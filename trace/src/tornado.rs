//! The tornado: each move, every share of the pile, and where the lost sand lands.

use anyhow::Result;
use gridjudge_naive::tornado::{Desert, SHARES, turned};

use crate::frames::{ARROWS, Role, Tile, Trace, heading};

/// How far sand flies.
const MARGIN: usize = 2;

const START: Tile = Tile::mark(Role::Actor, '@');
const EMPTY: Tile = Tile::mark(Role::Faint, '.');
const LEGEND: &[(Tile, &str)] = &[
    (START, "the tornado"),
    (Tile::mark(Role::Actor, ARROWS[0]), "its move"),
    (Tile::number(Role::Plain, 5), "sand"),
    (Tile { share: Some(7), ..Tile::number(Role::Reach, 5) }, "gets a share"),
    (Tile { share: Some(7), ..Tile::BLANK.as_a(Role::Lost) }, "lands outside"),
    (Tile::mark(Role::Reach, 'α'), "the rest of the pile"),
];

pub(crate) fn frames(input: &str, _answer: &str) -> Result<Trace> {
    let mut desert = Desert::parse(input)?;
    let side = desert.sand().len();
    let mut trace = Trace::new(format!("The sand tornado, {side} by {side}"), LEGEND);
    trace.margin = MARGIN;
    trace.section("From the centre to the top-left cell");
    trace.frame(["the start".into(), "lost 0".into()], draw(&desert, desert.tornado(), START));

    let mut before = desert.clone();
    while desert.step() {
        let (from, to) = (before.tornado(), desert.tornado());
        let (pile, lost) = (before.sand()[to.0][to.1], desert.lost());
        let mut tiles = draw(&before, to, Tile::mark(Role::Actor, ARROWS[heading(from, to)]));

        let shares =
            SHARES.map(|(ahead, aside, percent)| (ahead, aside, pile * percent / 100, None));
        let alpha = (1, 0, pile - shares.iter().map(|share| share.2).sum::<u64>(), Some('α'));
        let forward = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
        for (ahead, aside, amount, mark) in
            shares.into_iter().chain([alpha]).filter(|share| share.2 > 0)
        {
            let (down, right) = turned(forward, ahead, aside);
            let tile = &mut tiles[(to.0 + MARGIN).wrapping_add_signed(down)]
                [(to.1 + MARGIN).wrapping_add_signed(right)];
            let role = if tile.role == Role::Blank { Role::Lost } else { Role::Reach };
            *tile = Tile { role, mark, number: tile.number, share: Some(amount as u16) };
        }
        let loss = match lost - before.lost() {
            0 => format!("lost {lost}"),
            more => format!("lost {lost} (+{more})"),
        };
        trace.frame([format!("scatters {pile}"), loss], tiles);
        before = desert.clone();
    }
    trace.closing.push(format!("The answer is {}.", desert.lost()));
    Ok(trace)
}

/// The sand inside a blank margin.
fn draw(desert: &Desert, (row, column): (usize, usize), tornado: Tile) -> Vec<Vec<Tile>> {
    let side = desert.sand().len() + 2 * MARGIN;
    let mut tiles = vec![vec![Tile::BLANK; side]; side];
    for (tiles, amounts) in tiles[MARGIN..].iter_mut().zip(desert.sand()) {
        for (tile, &amount) in tiles[MARGIN..].iter_mut().zip(amounts) {
            *tile = if amount == 0 { EMPTY } else { Tile::number(Role::Plain, amount as u16) };
        }
    }
    tiles[row + MARGIN][column + MARGIN] = tornado;
    tiles
}
