//! `gridjudge gen`

use anyhow::{Result, ensure};
use gridjudge_harness::{Problem, Recipe};

use crate::arguments::Gen;
use crate::{Status, output};

pub(crate) fn run(problem: &'static Problem, arguments: &Gen) -> Result<Status> {
    let text = if arguments.list { list(problem) } else { recipe(problem, arguments)?.build() };
    output::print(&text)?;
    Ok(Status::Fine)
}

fn list(problem: &Problem) -> String {
    let width = problem.shapes.iter().map(|shape| shape.name.len()).max().unwrap_or(0);
    problem.shapes.iter().map(|shape| format!("{:width$}  {}\n", shape.name, shape.about)).collect()
}

fn recipe(
    problem: &'static Problem,
    &Gen { ref shape, seed, side, large, .. }: &Gen,
) -> Result<Recipe> {
    let recipe = match shape {
        Some(name) => Recipe::named(problem, name, seed)?,
        None if large => Recipe::large(problem, seed),
        None => Recipe::random(problem, seed),
    };
    let Some(side) = side else { return Ok(recipe) };
    let sides = problem.buildable_sides();
    ensure!(sides.contains(&side), "--side must be from {} to {}", sides.start(), sides.end());
    Ok(recipe.with_side(side))
}
