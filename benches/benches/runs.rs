//! The table of whole runs: `gridjudge solve` against the reference, and against only reading.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use clap::Parser;
use gridjudge_benches::whole::{self, ROOT};
use gridjudge_benches::{build, working_tree};
use gridjudge_differential::Recipe;
use gridjudge_guard::median;
use gridjudge_problems::PROBLEMS;

/// Times `gridjudge solve` on every full-size shape, from the start of the process to its exit
#[derive(Parser)]
struct Arguments {
    /// Only the rows whose PROBLEM/SHAPE contains this
    #[arg(default_value = "")]
    filter: String,
    /// How many times to run each program
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let folder = tempfile::tempdir()?;
    let (root, path) = (Path::new(ROOT), |name| folder.path().join(name));
    let tree = working_tree()?;
    let plain = build(&tree, &[whole::BUILD, &["--no-default-features"]].concat(), path("plain"))?;
    let ours = build(&tree, whole::BUILD, path("gridjudge"))?;
    let mut rustc = Command::new("rustc");
    whole::run(
        rustc
            .args(["-O", "-Cpanic=abort", "--edition=2024"])
            .arg(root.join("benches/floor.rs"))
            .arg("-o")
            .arg(path("floor")),
    )?;

    println!(
        "| input | ms | of the floor | faster than the reference | without huge pages | other solvers, ms |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for problem in PROBLEMS {
        let mut of_floor = Vec::new();
        let shapes = problem.shapes.iter();
        let shapes =
            shapes.map(|shape| (shape.name, problem.case(&Recipe::named(shape.name, 0)).input));
        // What the `worst` bench found when it last ran here.
        let slowest = format!("{}/slowest-{}.in", env!("CARGO_TARGET_TMPDIR"), problem.name);
        let slowest = fs::read_to_string(slowest).map(|input| ("slowest-found", input));
        for (shape, input) in shapes.chain(slowest) {
            let name = format!("{}/{shape}", problem.name);
            if !name.contains(&arguments.filter) {
                continue;
            }
            fs::write(path("input"), input)?;
            let solve = |program, method| whole::solve(program, problem.name, method);
            let (fast, reference) =
                (problem.solvers[0].name, problem.references[problem.references.len() - 1].name);
            let mut commands = vec![
                solve(&ours, fast),
                Command::new(path("floor")),
                solve(&ours, reference),
                solve(&plain, fast),
            ];
            commands.extend(problem.solvers[1..].iter().map(|other| solve(&ours, other.name)));
            let times = whole::time(&mut commands, &path("input"), arguments.rounds.into())?;
            let ms: Vec<f64> = times.into_iter().map(|seconds| median(seconds) * 1e3).collect();
            let others: Vec<String> = ms[4..].iter().map(|ms| format!("{ms:.1}")).collect();
            let (floor, gain, slower) =
                (ms[0] / ms[1], ms[2] / ms[0], (ms[3] / ms[0] - 1.0) * 100.0);
            println!(
                "| {name} | {:.2} | {floor:.2}× | {gain:.1}× | {slower:+.0}% | {} |",
                ms[0],
                others.join(", ")
            );
            of_floor.push(floor);
        }
        if !of_floor.is_empty() {
            let mean = of_floor.iter().product::<f64>().powf(1.0 / of_floor.len() as f64);
            println!("| {}, geometric mean | | {mean:.2}× | | | |", problem.name);
        }
    }
    Ok(())
}
