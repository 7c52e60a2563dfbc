//! Lists the problems' folders, so that a new one cannot be left out.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `include_dir!` cannot tell Cargo to watch for new cases.
    println!("cargo::rerun-if-changed=.");
    let mut rows = Vec::new();
    for entry in fs::read_dir(".")? {
        let path = entry?.path();
        let is_case = |file: fs::DirEntry| file.path().extension().is_some_and(|end| end == "in");
        if path.is_dir() && fs::read_dir(&path)?.flatten().any(is_case) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            rows.push(format!(r#"("{name}", include_dir!("$CARGO_MANIFEST_DIR/{name}"))"#));
        }
    }
    rows.sort();
    let out = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&out).join("folders.rs"), format!("&[{}]", rows.join(", ")))
}
