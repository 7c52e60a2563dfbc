//! `include_dir!` cannot tell Cargo to watch for new cases.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
