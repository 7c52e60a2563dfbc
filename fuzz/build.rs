//! Lets `src/comparisons.rs` take the place of functions that libFuzzer defines too, and says when there is no sanitizer.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(no_sanitizer)");
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux");
    if is_linux && env::var_os("CARGO_CFG_FUZZING").is_some() {
        println!("cargo::rustc-link-arg-bins=-Wl,--allow-multiple-definition");
        if env::var_os("CARGO_CFG_SANITIZE").is_none() {
            println!("cargo::rustc-cfg=no_sanitizer");
        }
    }
}
