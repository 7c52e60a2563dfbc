//! Rust, Go, and commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Builder, Built, Compiled, Names};
use crate::language::Language;
use crate::runner::Job;

const GO_PACKAGES: &str = "bufio container/heap fmt math os sort strconv strings";

impl Builder {
    pub(super) fn rust(&self) -> Result<Built> {
        let rustc = command!["rustc", "-O", "--edition=2021", "--crate-name=main", "-Awarnings"];
        let version = self.version(command!["rustc", "--version"])?;
        let (output, compiled) = self.kept(rustc.clone(), version, |output| {
            let files =
                command!["--emit=link,dep-info", self.source_argument(), "--out-dir", output];
            let run = self.compile([rustc.clone(), files].concat())?;
            Ok(Compiled::with_rule(run, &output.join("main.d")))
        })?;
        Ok(self.built(&compiled, Names::default(), command![output.join("main")], |_| {}))
    }

    pub(super) fn go(&self) -> Result<Built> {
        // A copy, since Go passes over names such as `a_test.go` and `_a.go`.
        let copy = self.pool.relative(&self.write("source/main.go", &self.bytes)?);
        let (output, compiled) = self.kept(command!["go", "build"], (), |output| {
            let build = command!["go", "build", "-o", output.join("main"), &copy];
            let mut job = self.go_job(build);
            if self.is_confined() {
                job = job.with("GOCACHE", self.go_packages()?.display());
            }
            let mut reads = Vec::new();
            let compiled = self.compile_with_siblings(self.pool.run(&job, "")?, job, || {
                reads = self.siblings_without("func main(")?;
                let copied = |path: &Path| {
                    let name = path.file_name().unwrap_or_default().display();
                    let copy = self.write(&format!("source/also-{name}"), std::fs::read(path)?)?;
                    Ok(self.pool.relative(&copy).into())
                };
                reads.iter().map(|path| copied(path)).collect()
            })?;
            Ok(Compiled { reads, ..compiled })
        })?;
        let names = Names::of_copy(&copy, &self.source);
        Ok(self.built(&compiled, names, command![output.join("main")], |_| {}))
    }

    fn go_job(&self, command: Vec<OsString>) -> Job {
        // On a large machine, it would start more threads than the sandbox allows.
        self.compiler_job(command, true).with("GOMAXPROCS", 4)
    }

    /// A private copy of a cache that has the usual packages, which take many seconds to compile. A
    /// confined compiler cannot use Go's own cache, through which it could change any later build.
    fn go_packages(&self) -> Result<PathBuf> {
        let (cache, _) = self.kept_for_all(command!["go", "build"], GO_PACKAGES, |cache| {
            let mut build = command!["go", "build"];
            build.extend(GO_PACKAGES.split(' ').map(OsString::from));
            Ok(Compiled::of(
                self.pool.run(&self.go_job(build).with("GOCACHE", cache.display()), "")?,
            ))
        })?;
        Ok(cache)
    }

    /// A command is run as it is. One that is only Python and a file can be run warm too.
    pub(super) fn command(&self) -> Result<Built> {
        let warm = match (Language::of_command(&self.command[0]), &self.command[..]) {
            (Some(Language::Python | Language::PyPy), [interpreter, file])
                if Path::new(file).is_file() =>
            {
                self.python_warm_command(interpreter, Path::new(file))?
            }
            _ => None,
        };
        let mut command = self.command.clone();
        if self.settings.files.is_some() {
            // It then runs in a folder of links, which has other folders above it.
            let is_above = |word: &&mut OsString| Path::new(word).starts_with("..");
            for word in command.iter_mut().filter(is_above) {
                *word = std::env::current_dir()?.join(&word).into();
            }
        }
        Ok(self.built(&Compiled::default(), Names::default(), command, |program| {
            program.job.in_own_folder = false;
            program.set_warm(warm);
            if self.language == Some(Language::Node) {
                let own = std::env::var("NODE_OPTIONS").unwrap_or_default();
                let options = format!("{} {own}", self.node_heap());
                program.job = program.job.clone().with("NODE_OPTIONS", options);
            }
        }))
    }
}
