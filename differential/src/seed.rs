//! Choosing a test's random cases from outside it.

use std::{env, thread};

/// The variable that does so.
pub(crate) const SEED: &str = "GRIDJUDGE_SEED";

pub(crate) fn from_environment() -> u64 {
    let Some(seed) = env::var_os(SEED) else { return 0 };
    let number = seed.to_str().and_then(|seed| seed.parse().ok());
    number.unwrap_or_else(|| panic!("{SEED} must be a whole number, not {seed:?}"))
}

/// The command that runs the current test. The test harness names each test's thread after it.
pub(crate) fn test_command() -> Option<String> {
    thread::current().name().filter(|&name| name != "main").map(|test| format!("cargo test {test}"))
}
