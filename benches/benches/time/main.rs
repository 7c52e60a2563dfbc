//! Criterion's wall times, with throughput in cells.

mod against;

use std::cell::LazyCell;
use std::env;
use std::time::Duration;

use clap::Parser;
use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use gridjudge_benches::STAGES;
use gridjudge_differential::Recipe;
use gridjudge_problems::PROBLEMS;

/// A reference is timed only where it needs fewer cells than this.
const REFERENCE_BUDGET: u64 = 50_000_000;

fn main() -> anyhow::Result<()> {
    if env::args_os().any(|argument| argument.as_encoded_bytes().starts_with(b"--against")) {
        return against::run(&against::Arguments::parse());
    }
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    stages(&mut criterion);
    if env::var_os(against::ONLY_STAGES).is_none() {
        sizes(&mut criterion);
    }
    criterion.final_summary();
    Ok(())
}

/// Every shape measured here is square.
fn cells(side: u32) -> Throughput {
    Throughput::Elements(u64::from(side).pow(2))
}

fn stages(criterion: &mut Criterion) {
    for stage in STAGES {
        let mut group = criterion.benchmark_group(format!("{}/{}", stage.problem, stage.name));
        for shape in stage.shapes {
            let input = LazyCell::new(|| stage.input(shape));
            group.sampling_mode(SamplingMode::Flat).throughput(cells(stage.declared().sides.full));
            group.bench_function(*shape, |bencher| {
                bencher.iter_batched(
                    || (stage.prepare)(&input),
                    |job| job(),
                    BatchSize::PerIteration,
                );
            });
        }
    }
}

/// Text to text, by every method that can finish, on the shapes of each problem's first stage.
fn sizes(criterion: &mut Criterion) {
    let series = PROBLEMS.iter().flat_map(|problem| {
        let stage = STAGES.iter().find(|stage| stage.problem == problem.name);
        stage.into_iter().flat_map(|stage| stage.shapes).map(move |shape| (problem, shape))
    });
    for (problem, shape) in series {
        let mut group = criterion.benchmark_group(format!("sizes/{}/{shape}", problem.name));
        let full = problem.sides.full;
        for side in [full / 40, full / 10, full, full * 3] {
            // Second 9 has the same board as the shape's own N, and `naive` can step that far.
            let recipe = Recipe::named(shape, 0).with_side(side);
            let input = problem.case(&recipe).input.replacen(" 999999997\n", " 9\n", 1);
            group.sampling_mode(SamplingMode::Flat).throughput(cells(side));
            for method in problem.solvers.iter().chain(problem.references) {
                if method.run(&input, REFERENCE_BUDGET).is_ok() {
                    group.bench_function(BenchmarkId::new(method.name, side), |bencher| {
                        bencher.iter(|| method.run(&input, REFERENCE_BUDGET));
                    });
                }
            }
        }
    }
}
