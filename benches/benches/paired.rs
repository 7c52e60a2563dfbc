//! Wall time of the working tree against a git revision, in alternating runs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Parser;
use gridjudge_benches::{STAGES, build, conclude, whole};
use gridjudge_differential::Recipe;
use gridjudge_guard::{Checkout, Guard, Project, Report, Sides};
use gridjudge_problems::PROBLEMS;

/// Fails if `gridjudge solve` is surely more than 5% slower than it was at a revision
#[derive(Parser)]
struct Arguments {
    /// What to compare the working tree with
    #[arg(default_value = "HEAD")]
    revision: String,
    /// Only the rows whose PROBLEM/METHOD/SHAPE contains this
    #[arg(long, default_value = "")]
    filter: String,
    /// How many pairs of runs for each row
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(20..))]
    pairs: u16,
    /// The seed of the shapes
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Their side [default: the contest's greatest]
    #[arg(long)]
    side: Option<u32>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Two files with the same bytes can start at speeds a seventh apart, depending on how the system has
/// cached them. So each side takes turns among so many copies of its program.
const COPIES: usize = 7;

fn main() -> Result<()> {
    let Arguments { revision, filter, pairs, seed, side, .. } = Arguments::parse();
    let folder = tempfile::tempdir()?;
    let mut rows = BTreeMap::new();
    for problem in PROBLEMS {
        let is_staged = |name| {
            STAGES.iter().any(|stage| stage.problem == problem.name && stage.shapes.contains(&name))
        };
        for shape in problem.shapes.iter().filter(|shape| is_staged(shape.name)) {
            let input = folder.path().join(format!("{}-{}", problem.name, shape.name));
            let recipe = Recipe { side, ..Recipe::named(shape.name, seed) };
            fs::write(&input, problem.case(&recipe).input)?;
            for method in problem.solvers {
                let name = format!("{}/{}/{}", problem.name, method.name, shape.name);
                rows.insert(name, (problem.name, method.name, input.clone()));
            }
        }
    }
    rows.retain(|name, _| name.contains(&filter));
    ensure!(!rows.is_empty(), "no row has '{filter}' in its name");

    let project = Project::copy(Path::new(whole::ROOT), &revision, &())?;
    let copies = |checkout: &Checkout, name: &str| -> Result<Vec<PathBuf>> {
        let mut paths: Vec<PathBuf> =
            (0..COPIES).map(|copy| folder.path().join(format!("{name}{copy}"))).collect();
        let built = build(checkout, whole::BUILD, paths.remove(0))?;
        for path in &paths {
            fs::copy(&built, path)?;
        }
        paths.push(built);
        Ok(paths)
    };
    let Sides { new, old } = &project.checkouts;
    let mut programs = Sides { new: copies(new, "new")?, old: copies(old, "old")? };
    let rows = Vec::from_iter(rows);
    let guard = Guard { percent: 5.0, pairs: pairs.into()..=pairs.into() };
    let ratios = guard.ratios(rows.len(), &mut |side, open| {
        programs[side].rotate_left(1);
        let time = |&row: &usize| {
            let (_, (problem, method, input)) = &rows[row];
            whole::time_once(&mut whole::solve(&programs[side][0], problem, method), input)
        };
        open.iter().map(time).collect()
    })?;
    let row =
        |((name, _), ratio): (&(String, _), _)| guard.row("gridjudge", "gridjudge", name, ratio);
    let benches = rows.iter().zip(ratios).map(row).collect();
    let (commit, percent) = (project.commit, guard.percent);
    conclude(&Report { revision, commit, percent, benches, skipped: Vec::new() })
}
