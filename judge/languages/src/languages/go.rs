//! Go.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridjudge_runner::{Job, Pool, Workplace};

use crate::build::Build;
use crate::cache::Compiled;
use crate::definition::{Allowance, Definition, Facts, Start};
use crate::program::Built;
use crate::toolchain::{Toolchain, ask};

const USUAL_PACKAGES: &str = "bufio container/heap fmt math os sort strconv strings";

pub(super) struct Go;

impl Definition for Go {
    fn facts(&self) -> Facts {
        let allowance = Allowance { time: (1, 2), memory: (1, 512) };
        Facts {
            name: "go",
            extensions: &["go"],
            interpreters: &[],
            start: Start::Main("func"),
            allowance,
        }
    }

    fn find_toolchain(&self, toolchain: &mut Toolchain, pool: &Pool) -> Result<()> {
        if let Some(run) = ask(pool, command!["go", "env", "GOROOT"], Workplace::Scratch)? {
            let root = PathBuf::from(run.text().trim_end());
            toolchain.add_real("go", root.join("bin/go"));
            toolchain.reads.push(root);
        }
        Ok(())
    }

    fn build(&self, build: &Build) -> Result<Built> {
        // Copies, since Go passes over names such as `a_test.go` and `_a.go`.
        let copy = build.write("source/main.go", &build.sources.bytes)?;
        let mut libraries = build.libraries(&["go"], "func");
        libraries.retain(|path| path.parent() == Some(build.sources.folder()));
        // Only inside a module can it import packages from folders of its own.
        let is_module = build.sources.copy.is_some()
            && build.sources.others().iter().any(|path| path.ends_with("go.mod"));
        let workplace = if is_module {
            Workplace::Folder(build.sources.folder().into())
        } else {
            Workplace::Scratch
        };
        let (output, compiled) = build.kept(command!["go", "build"], (), |output| {
            let mut job =
                job(build, command!["go", "build", "-o", output.join("main"), &copy], workplace);
            if build.confined.get().is_some() {
                job = job.with("GOCACHE", usual_packages(build)?.display());
            }
            build.with_libraries(&libraries, |libraries| {
                let copied = |path: &PathBuf| {
                    let name = path.file_name().unwrap_or_default().display();
                    build.write(format!("source/also-{name}"), fs_err::read(path)?)
                };
                let copies = libraries.iter().map(copied).collect::<Result<Vec<_>>>()?;
                Ok(Compiled::of(build.pool.run(&job.clone().with_arguments(copies), "")?))
            })
        })?;
        let names = build.names(&copy).with_copy(&build.pool.relative(&copy));
        build.built(compiled, names, command![output.join("main")], |_| {})
    }
}

fn job(build: &Build, command: Vec<OsString>, workplace: Workplace) -> Job {
    // On a large machine, it would start more threads than the sandbox allows.
    build.compiler_job(command, workplace).with("GOMAXPROCS", 4)
}

/// A private copy of a cache that has the usual packages, which take many seconds to compile. A
/// confined compiler cannot use Go's own cache, through which it could change any later build.
fn usual_packages(build: &Build) -> Result<PathBuf> {
    let fill = |cache: &Path| {
        let job = job(build, command!["go", "build"], Workplace::Scratch)
            .with_arguments(USUAL_PACKAGES.split(' '));
        Ok(Compiled::of(build.pool.run(&job.with("GOCACHE", cache.display()), "")?))
    };
    Ok(build.kept_for_all(command!["go", "build"], USUAL_PACKAGES, fill)?.0)
}
