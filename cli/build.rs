//! Shortens the command's start, which is most of a run of `solve`.

fn main() {
    let setting = |key| std::env::var(key).unwrap_or_default();
    if setting("CARGO_CFG_TARGET_OS") == "linux" && setting("CARGO_CFG_TARGET_ENV") == "gnu" {
        // Loading `libgcc_s.so` for the unwinder takes longer than solving a full-size Bomberman board.
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
        // So does relocating the tables of the judge's libraries, which a fixed address makes needless.
        if !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
            println!("cargo::rustc-link-arg-bins=-no-pie");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
