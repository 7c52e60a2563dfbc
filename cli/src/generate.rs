//! `gridjudge gen`

use anyhow::{Context, Result, ensure};
use gridjudge_harness::{Problem, Recipe};

use crate::arguments::Gen;
use crate::{Status, terminal};

pub(crate) fn run(arguments: &Gen) -> Result<Status> {
    let text = if arguments.list { list(arguments.problem) } else { recipe(arguments)?.build() };
    terminal::print(&text)?;
    Ok(Status::Fine)
}

fn list(problem: &Problem) -> String {
    let width = problem.shapes.iter().map(|shape| shape.name.len()).max().unwrap_or(0);
    problem.shapes.iter().map(|shape| format!("{:width$}  {}\n", shape.name, shape.about)).collect()
}

fn recipe(&Gen { problem, ref shape, seed, side, .. }: &Gen) -> Result<Recipe> {
    let shape = shape.as_ref().map(|name| {
        let problem_name = problem.name;
        problem.shape(name).with_context(|| {
            format!(
                "{problem_name} has no shape '{name}'; see `gridjudge gen {problem_name} --list`"
            )
        })
    });
    let recipe = Recipe::new(problem, shape.transpose()?, seed);
    let Some(side) = side else { return Ok(recipe) };
    let sides = problem.buildable_sides();
    ensure!(sides.contains(&side), "--side must be from {} to {}", sides.start(), sides.end());
    Ok(recipe.with_side(side))
}
