//! Bomberman: each second with its timers, and for a large N the cycle and N's place in it.

use anyhow::Result;
use gridjudge_naive::bomberman::{Board, NO_BOMB, history};

use crate::frames::{Role, Tile, Trace, counted, tiles};

/// Up to this N, every second is drawn.
const SHORT_GAME: usize = 11;

const BLAST: Tile = Tile::mark(Role::Danger, '*');
const EMPTY: Tile = Tile::mark(Role::Faint, '.');
const LEGEND: &[(Tile, &str)] = &[
    (bomb(3), "a bomb's seconds left"),
    (bomb(1), "about to explode"),
    (BLAST, "just cleared"),
    (EMPTY, "empty"),
];

const fn bomb(timer: u8) -> Tile {
    Tile::number(if timer == 1 { Role::Actor } else { Role::Reach }, timer as u16)
}

pub(crate) fn frames(input: &str, output: &str) -> Result<Trace> {
    let (mut board, seconds) = Board::parse(input)?;
    let seconds = seconds as usize;
    let mut trace = Trace::new(format!("Bomberman, for {}", counted(seconds, "second")), LEGEND);

    let (mut last, mut answer, mut cycle_start) = (seconds, seconds, None);
    if seconds > SHORT_GAME {
        let (boards, start) = history(board.clone(), u64::MAX)?;
        let period = boards.len() - start;
        (last, answer, cycle_start) =
            (boards.len() - 1, start + (seconds - start) % period, Some(start));
        trace
            .closing
            .push(format!("Second {} repeats second {start}, timers and all.", boards.len()));
        let laps = (seconds - answer) / period;
        trace.closing.push(format!(
            "{seconds} = {answer} + {period} × {laps}, so it repeats second {answer}."
        ));
    }

    let mut before = board.clone();
    for second in 0..=last {
        match cycle_start {
            Some(start) if second == start => trace.section("The cycle"),
            Some(_) if second == 0 => trace.section("Before the cycle"),
            None if second == 0 => trace.section("Second by second"),
            _ => {}
        }
        let tiles = tiles(board.timers(), |(row, column), timer| match timer {
            NO_BOMB if before.timers()[row][column] == NO_BOMB => EMPTY,
            NO_BOMB => BLAST,
            timer => bomb(timer),
        });
        let note = if second == answer { "the answer" } else { "" };
        trace.frame([format!("second {second}"), note.into()], tiles);
        before = board.clone();
        board.step();
    }

    trace.section("As the judge prints it");
    let letters: Vec<Vec<char>> = output.lines().map(|line| line.chars().collect()).collect();
    let tile = |_, letter| if letter == '.' { EMPTY } else { Tile::mark(Role::Reach, letter) };
    trace.frame(["the output".into(), String::new()], tiles(&letters, tile));
    trace.closing.push(format!("The answer is the board at second {answer}."));
    Ok(trace)
}
