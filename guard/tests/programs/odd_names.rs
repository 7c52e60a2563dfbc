//! Criterion benches with names that are hard to select, for a test to list and time.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let long = "long ".repeat(30);
    for name in
        ["work(n=10)", "a|b", "a", "twice", "twice", "-x [é] #2", &long, &(long.clone() + "er")]
    {
        criterion.bench_function(name, |bencher| bencher.iter(|| black_box(1)));
    }
    let mut group = criterion.benchmark_group("patient");
    group.warm_up_time(Duration::from_secs(3600));
    group.bench_function("work", |bencher| bencher.iter(|| black_box(1)));
}
