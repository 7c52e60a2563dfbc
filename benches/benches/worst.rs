//! A search for slow inputs: hill climbing on the bytes that the large generator reads.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;
use gridjudge_differential::{FuzzSize, Method, Recipe, fuzzing};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The bytes that are mutated. Choices past them are the simplest.
const BYTES: usize = 128;
/// The best of so many random inputs starts each climb.
const STARTS: usize = 40;
/// A climb ends after so many mutations in a row that gain nothing.
const PATIENCE: usize = 150;

/// Looks for the full-size input on which the default solver is slowest
#[derive(Parser)]
struct Arguments {
    /// Its name or BOJ number
    problem: String,
    /// How long to search
    #[arg(long, default_value_t = 120)]
    seconds: u64,
    /// Which mutations
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let problem =
        gridjudge_problems::find(&arguments.problem).context("there is no such problem")?;
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(arguments.seed);
    let deadline = Instant::now() + Duration::from_secs(arguments.seconds);

    // A cost is a ratio to the first shape, which is timed beside it, so drift does not count.
    let yardstick = problem
        .case(&Recipe::named(problem.shapes.first().context("it has no shape")?.name, 0))
        .input;
    let cost = |bytes: &[u8], rounds| {
        let input = fuzzing::input(problem, FuzzSize::Full, bytes);
        let [ours, usual] = least_times(&problem.solvers[0], [&input, &yardstick], rounds);
        ours / usual
    };
    let (mut slowest, mut tried) = ((0.0, [0; BYTES]), 0);
    while tried == 0 || Instant::now() < deadline {
        let (mut best, mut failures) = ((0.0, [0; BYTES]), 0);
        for attempt in 0.. {
            let mut bytes = best.1;
            if attempt < STARTS {
                rng.fill_bytes(&mut bytes);
            } else {
                (0..rng.random_range(1..6))
                    .for_each(|_| bytes[rng.random_range(0..BYTES)] = rng.random());
            }
            (tried, failures) = (tried + 1, failures + 1);
            // A first look is quick. Only a promising input is timed with care.
            if cost(&bytes, 1) > best.0
                && let cost = cost(&bytes, 5)
                && cost > best.0 * 1.01
            {
                (best, failures) = ((cost, bytes), 0);
            }
            if failures > PATIENCE || Instant::now() > deadline {
                break;
            }
        }
        best.0 = cost(&best.1, 21);
        println!("{:.2} times the first shape, after {tried} inputs: {:?}", best.0, best.1);
        if best.0 > slowest.0 {
            slowest = best;
        }
    }

    let input = fuzzing::input(problem, FuzzSize::Full, &slowest.1);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("slowest-{}.in", problem.name));
    std::fs::write(&path, &input)?;
    let [seconds] = least_times(&problem.solvers[0], [&input], 21);
    println!(
        "The slowest, at {:.2} times the first shape, takes {:.2} ms: {}",
        slowest.0,
        seconds * 1e3,
        path.display()
    );
    Ok(())
}

fn least_times<const N: usize>(solver: &Method, inputs: [&str; N], rounds: usize) -> [f64; N] {
    let mut least = [f64::MAX; N];
    for index in (0..N).cycle().take(N * rounds) {
        let start = Instant::now();
        drop(black_box(solver.run(inputs[index], 0)));
        least[index] = least[index].min(start.elapsed().as_secs_f64());
    }
    least
}
