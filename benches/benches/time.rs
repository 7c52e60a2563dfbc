//! Wall time, with throughput in cells.

use std::time::Duration;

use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use gridjudge_benches::STAGES;
use gridjudge_harness::{Problem, Recipe};

/// Each problem's shape for the series over sizes.
const SERIES: [(&str, &str); 4] =
    [("mecho", "forest"), ("mecho", "maze"), ("tornado", "random"), ("bomberman", "random-1mod4")];
/// A reference is timed only where it needs fewer cells than this.
const REFERENCE_BUDGET: u64 = 50_000_000;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    stages(&mut criterion);
    sizes(&mut criterion);
    criterion.final_summary();
}

/// Every shape measured here is square.
fn cells(input: &str) -> Throughput {
    Throughput::Elements((input.lines().count() as u64 - 1).pow(2))
}

fn stages(criterion: &mut Criterion) {
    for stage in STAGES {
        let mut group = criterion.benchmark_group(format!("{}/{}", stage.problem, stage.name));
        for shape in stage.shapes {
            let input = stage.recipe(shape).build();
            group.sampling_mode(SamplingMode::Flat).throughput(cells(&input));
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

/// Text to text, by every method that can finish.
fn sizes(criterion: &mut Criterion) {
    for (name, shape) in SERIES {
        let problem = Problem::find(name).expect("a known problem");
        let mut group = criterion.benchmark_group(format!("sizes/{name}/{shape}"));
        let full = problem.full_side();
        for side in [full / 40, full / 10, full, full * 3] {
            // Second 9 has the same board as the shape's own N, and `naive` can step that far.
            let input = Recipe::new(problem, problem.shape(shape), 0).with_side(side).build();
            let input = input.replacen(" 999999997\n", " 9\n", 1);
            group.sampling_mode(SamplingMode::Flat).throughput(cells(&input));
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
