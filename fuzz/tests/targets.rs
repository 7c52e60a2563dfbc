//! A problem cannot be added without its fuzz targets.

use gridjudge_problems::PROBLEMS;

#[test]
fn every_problem_has_a_small_and_a_large_target() {
    let manifest = include_str!("../Cargo.toml");
    for problem in PROBLEMS {
        for target in [problem.name.to_owned(), format!("{}_large", problem.name)] {
            assert!(manifest.contains(&format!("fuzz_targets/{target}.rs")), "no target {target}");
        }
    }
}
