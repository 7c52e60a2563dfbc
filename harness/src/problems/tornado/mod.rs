//! The tornado's row of the table.

mod generate;
mod propose;
mod shapes;

use std::fmt::Write;
use std::time::Duration;

use gridjudge_solvers::tornado::{self, Desert, SIDE};

use crate::grid::{Grid, split_header};
use crate::{Method, Problem};

pub(crate) const PROBLEM: Problem = Problem {
    name: "tornado",
    aliases: &["20057"],
    time_limit: Duration::from_secs(1),
    memory_limit: 512,
    solvers: &[Method {
        name: "fast",
        run: |text, _| Ok(format!("{}\n", tornado::sand_lost(Desert::parse(text)?))),
    }],
    references: &[Method {
        name: "naive",
        run: |text, budget| Ok(gridjudge_naive::tornado::solve(text, budget)?),
    }],
    shapes: shapes::SHAPES,
    sides: SIDE.min..=SIDE.max,
    medium_side: 69,
    reprint: |text| Ok(Desert::parse(text)?.to_string()),
    validate: |text| Ok(Desert::parse_contest(text).map(drop)?),
    from_values,
    generate: generate::generate,
    propose: propose::propose,
};

type Sand = Grid<u32>;

/// The greatest odd side that is not over this one.
fn odd(side: usize) -> usize {
    (side - 1) | 1
}

/// The input, with the centre emptied.
fn text(sand: &Sand) -> String {
    let mut text = format!("{}\n", sand.rows);
    for (index, &amount) in sand.cells.iter().enumerate() {
        let amount = if index == sand.cells.len() / 2 { 0 } else { amount };
        let end = if (index + 1) % sand.columns == 0 { '\n' } else { ' ' };
        write!(text, "{amount}{end}").expect("a string takes any text");
    }
    text
}

fn read(input: &str) -> Option<Sand> {
    let ([side], words) = split_header(input)?;
    let cells = words.map(|word| word.parse::<u16>().ok().map(u32::from)).collect::<Option<_>>()?;
    Sand::from_cells(side as usize, side as usize, cells)
}

fn from_values(input: &str) -> Option<String> {
    let sand = read(input)?;
    let amounts: Vec<u16> = sand.cells.iter().map(|&amount| amount as u16).collect();
    Some(Desert::new(sand.rows as u32, &amounts).ok()?.to_string())
}
