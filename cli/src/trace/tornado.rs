//! The tornado: each move, the cells that received sand, and the running total lost.

use anyhow::Result;
use gridjudge_naive::tornado::Desert;

use super::story::{ARROWS, Ink, Story, Tile, heading, tiles};

const START: Tile = Tile::mark(Ink::Actor, '@');
const EMPTY: Tile = Tile::mark(Ink::Faint, '.');
const LEGEND: &[(Tile, &str)] = &[
    (START, "the tornado"),
    (Tile::mark(Ink::Actor, ARROWS[0]), "its move"),
    (received(7), "received sand"),
    (Tile::number(Ink::Plain, 7), "sand"),
    (EMPTY, "none"),
];

const fn received(amount: u16) -> Tile {
    Tile { ink: Ink::Danger, mark: Some('+'), number: Some(amount) }
}

pub(super) fn tell(input: &str, _answer: &str) -> Result<Story> {
    let mut desert = Desert::parse(input)?;
    let side = desert.sand().len();
    let mut story = Story::new(format!("The sand tornado, {side} by {side}"), LEGEND);
    story.chapter("From the centre to the top-left cell");
    story.frame(["the start".into(), "lost 0".into()], draw(&desert, &desert, START));

    let mut before = desert.clone();
    while desert.step() {
        let (from, to) = (before.tornado(), desert.tornado());
        let (pile, lost) = (before.sand()[to.0][to.1], desert.lost());
        let loss = match lost - before.lost() {
            0 => format!("lost {lost}"),
            more => format!("lost {lost} (+{more})"),
        };
        let tornado = Tile::mark(Ink::Actor, ARROWS[heading(from, to)]);
        story.frame([format!("scatters {pile}"), loss], draw(&before, &desert, tornado));
        before = desert.clone();
    }
    story.closing.push(format!("The answer is {}.", desert.lost()));
    Ok(story)
}

fn draw(before: &Desert, after: &Desert, tornado: Tile) -> Vec<Vec<Tile>> {
    tiles(after.sand(), |at, amount| match amount {
        _ if at == after.tornado() => tornado,
        0 => EMPTY,
        _ if amount > before.sand()[at.0][at.1] => received(amount as u16),
        _ => Tile::number(Ink::Plain, amount as u16),
    })
}
