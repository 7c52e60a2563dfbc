//! Rust.

use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_runner::{Input, Pool, Workplace};

use crate::build::Build;
use crate::cache::Compiled;
use crate::definition::{Allowance, Definition, Facts, Start};
use crate::program::Built;
use crate::toolchain::{Toolchain, ask};

pub(super) struct Rust;

impl Definition for Rust {
    fn facts(&self) -> Facts {
        let allowance = Allowance { memory: (1, 16), ..Allowance::NONE };
        Facts {
            name: "rust",
            extensions: &["rs"],
            interpreters: &[],
            start: Start::Main("fn"),
            allowance,
        }
    }

    fn find_toolchain(&self, toolchain: &mut Toolchain, pool: &Pool) -> Result<()> {
        // A `rust-toolchain.toml` in the current folder could name any program.
        if let Some(run) = ask(pool, command!["rustc", "--print", "sysroot"], Workplace::Scratch)? {
            toolchain.add_real("rustc", Path::new(run.text().trim_end()).join("bin/rustc"));
        }
        toolchain.add_c(&["cc".into()]);
        Ok(())
    }

    /// The source comes on standard input, and its modules are then looked for in the current folder.
    fn build(&self, build: &Build) -> Result<Built> {
        let folder = build.sources.folder();
        let workplace = Workplace::Folder(folder.into());
        // `include!` needs a real file. Such a build is kept only if that file has not changed meanwhile.
        let text = build.sources.text();
        let includes =
            ["include!", "include_str!", "include_bytes!"].iter().any(|name| text.contains(name));
        let (source, name) = if includes {
            (&*build.sources.entry, &*build.sources.entry)
        } else {
            ("-".as_ref(), "<anon>".as_ref())
        };
        let rustc = command!["rustc", "-O", "--edition=2021", "--crate-name=main", "-Awarnings"];
        let version = build.version(command!["rustc", "--version"], workplace.clone())?;
        let (output, compiled) = build.kept(rustc.clone(), version, |output| {
            let mut job = build.compiler_job(rustc, workplace);
            if let Some((name, root)) = library(build) {
                let built = output.join("liblibrary.rlib");
                let rustc = command![
                    "rustc",
                    "-O",
                    "--edition=2021",
                    "--crate-type=rlib",
                    "--crate-name",
                    &name,
                    "-Awarnings",
                    "-o",
                    &built,
                    root
                ];
                let run = build.compile(rustc)?;
                if !run.succeeded() {
                    return Ok(Compiled::of(run));
                }
                job =
                    job.with_arguments(command!["--extern", format!("{name}={}", built.display())]);
            }
            let job =
                job.with_arguments(command!["--emit=link,dep-info", "--out-dir", output, source]);
            let run = build.pool.run(&job, Input::Bytes(&build.sources.bytes))?;
            let rule = std::fs::read_to_string(output.join("main.d")).unwrap_or_default();
            let mut compiled = Compiled::with_rule(run, &rule, folder);
            compiled.reads.retain(|path| !path.ends_with("<anon>"));
            Ok(compiled)
        })?;
        build.built(compiled, build.names(name), command![output.join("main")], |_| {})
    }
}

/// The name and the root of the library in a student's Cargo package, if the program uses one.
fn library(build: &Build) -> Option<(String, PathBuf)> {
    let sources = &build.sources;
    sources.copy.as_ref()?;
    let manifest = sources.others().iter().find(|path| path.ends_with("Cargo.toml"))?;
    let root = manifest.with_file_name("src/lib.rs");
    let text = std::fs::read_to_string(manifest).ok()?;
    let settings = text.lines().filter_map(|line| line.split_once('='));
    let mut names = settings
        .filter(|(key, _)| key.trim() == "name")
        .filter_map(|(_, value)| Some(value.split(['"', '\'']).nth(1)?.replace('-', "_")));
    let name = names.find(|name| sources.text().contains(&format!("{name}::")))?;
    root.is_file().then_some((name, root))
}
