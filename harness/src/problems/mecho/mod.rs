//! Mecho's row of the table.

mod generate;
mod map;
mod propose;
mod shapes;

use std::time::Duration;

use gridjudge_solvers::mecho::{self, Forest, SIDE, Terrain, Unbounded};

use crate::{Failure, Method, Problem};

pub(crate) const PROBLEM: Problem = Problem {
    name: "mecho",
    aliases: &["5465"],
    // The judge's own limits are unconfirmed, so these are this project's.
    time_limit: Duration::from_secs(1),
    memory_limit: 128,
    solvers: &[
        Method { name: "fast", run: |text, _| print(mecho::sweep(Forest::parse(text)?)) },
        Method { name: "bisect", run: |text, _| print(mecho::bisect(Forest::parse(text)?)) },
    ],
    references: &[Method {
        name: "naive",
        run: |text, budget| Ok(gridjudge_naive::mecho::solve(text, budget)?),
    }],
    shapes: shapes::SHAPES,
    sides: 3..=SIDE.max,
    medium_side: 70,
    reprint: |text| Ok(Forest::parse(text)?.to_string()),
    validate: |text| {
        let kept = Forest::parse_contest(text)?.check_guarantees();
        kept.map_err(|broken| Failure::Rejected(broken.to_string()))
    },
    from_values,
    generate: generate::generate,
    propose: propose::propose,
};

fn from_values(input: &str) -> Option<String> {
    let (map, speed) = map::read(input)?;
    let terrain = map.cells.iter().map(|&letter| match letter {
        map::TREE => Terrain::Tree,
        map::HIVE => Terrain::Hive,
        map::BEAR => Terrain::Bear,
        map::HOME => Terrain::Home,
        _ => Terrain::Grass,
    });
    Some(Forest::new(map.rows as u32, speed, &terrain.collect::<Vec<_>>()).ok()?.to_string())
}

fn print(answer: Result<Option<u32>, Unbounded>) -> Result<String, Failure> {
    let minutes = answer.map_err(|Unbounded| Failure::Unbounded)?;
    Ok(format!("{}\n", minutes.map_or(-1, i64::from)))
}
