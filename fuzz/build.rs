//! Lets `src/comparisons.rs` take the place of functions that libFuzzer defines too.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux");
    if is_linux && env::var_os("CARGO_CFG_FUZZING").is_some() {
        println!("cargo::rustc-link-arg-bins=-Wl,--allow-multiple-definition");
    }
}
