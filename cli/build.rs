//! Links the unwinder statically where it would otherwise be `libgcc_s.so`. Loading that library
//! takes longer than solving a full-size Bomberman board.

fn main() {
    let is = |key, value| std::env::var(key).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
