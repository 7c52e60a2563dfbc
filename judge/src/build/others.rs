//! Rust, Go, Python, JavaScript, and commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute};

use anyhow::Result;

use super::{Builder, Built, Names, Program, compile, compile_with_siblings};
use crate::runner::{Job, Runner};
use crate::{Language, warm};

impl Builder<'_> {
    pub(super) fn rust(&self, runner: &mut Runner) -> Result<Built> {
        let executable = self.folder.join("main");
        let mut rustc =
            command!["rustc", "-O", "--edition=2021", "--crate-name=main", "-Awarnings"];
        rustc.extend(command![self.source_argument(), "-o", &executable]);
        Ok(self.built(&compile(runner, rustc)?, Names::default(), command![executable], |_| {}))
    }

    pub(super) fn go(&self, runner: &mut Runner) -> Result<Built> {
        // A copy, since Go passes over names such as `a_test.go` and `_a.go`.
        let (copy, executable) =
            (self.write("source/main.go", &self.bytes)?, self.folder.join("main"));
        let compiled = compile_with_siblings(
            runner,
            command!["go", "build", "-o", &executable, &copy],
            || {
                let copied = |path: &Path| {
                    self.write(
                        &format!("source/also-{}", path.file_name().unwrap_or_default().display()),
                        std::fs::read(path)?,
                    )
                };
                self.siblings_without("func main(")?
                    .iter()
                    .map(|path| Ok(copied(path)?.into()))
                    .collect()
            },
        )?;
        Ok(self.built(&compiled, Names::of_copy(&copy, self.source), command![executable], |_| {}))
    }

    pub(super) fn node(&self, runner: &mut Runner) -> Result<Built> {
        let source = absolute(self.source)?;
        let compiled = compile(runner, command!["node", "--check", &source])?;
        // In KiB. Node stops far short of the real stack unless it is told.
        let stack = format!("--stack-size={}", (self.limits.memory >> 11).min(60_000));
        Ok(self.built(
            &compiled,
            Names::of_copy(&source, self.source),
            command!["node", stack, self.node_heap(), &source],
            |_| {},
        ))
    }

    /// Node collects garbage only when it thinks that memory is short, so it is told the limit, less
    /// what it needs outside its heap.
    fn node_heap(&self) -> String {
        format!("--max-old-space-size={}", (self.limits.memory >> 20).saturating_sub(96).max(32))
    }

    pub(super) fn python(&self, interpreter: &str, runner: &mut Runner) -> Result<Built> {
        let (source, launcher) = (absolute(self.source)?, self.python_launcher()?);
        let compiled = compile(runner, command![interpreter, "-B", &launcher, "check", &source])?;
        let interpreter = compiled.stdout.lines().next_back().unwrap_or(interpreter);
        let run = command![interpreter, "-B", &launcher, "run", &source];
        let screen = self.python_screen(interpreter.into(), &launcher, &source);
        Ok(self.built(&compiled, Names::of_copy(&source, self.source), run, |program| {
            program.warm = Some(screen)
        }))
    }

    /// A command is run as it is. One that is only Python and a file can be screened too.
    pub(super) fn command(&self, words: &[OsString]) -> Result<Built> {
        let warm = match (Language::of_command(&words[0]), words) {
            (Some(Language::Python | Language::PyPy), [interpreter, file])
                if Path::new(file).is_file() =>
            {
                let launcher = self.python_launcher()?;
                Some(self.python_screen(interpreter.clone(), &launcher, &absolute(file)?))
            }
            _ => None,
        };
        let mut job = Job::new(words.to_vec(), self.limits, false);
        if self.language == Some(Language::Node) {
            let own = std::env::var("NODE_OPTIONS").unwrap_or_default();
            job.environment.push(("NODE_OPTIONS".into(), format!("{} {own}", self.node_heap())));
        }
        Ok(Built::Program(Box::new(Program {
            job,
            warm,
            names: Names::default(),
            warnings: Vec::new(),
        })))
    }

    fn python_launcher(&self) -> Result<PathBuf> {
        self.write("launcher/launch.py", warm::PYTHON_LAUNCHER)
    }

    fn python_screen(
        &self,
        interpreter: OsString,
        launcher: &Path,
        source: &Path,
    ) -> Vec<OsString> {
        let (seconds, bytes) =
            (self.limits.time.as_secs_f64().to_string(), self.limits.memory.to_string());
        command![interpreter, "-B", launcher, "screen", source, seconds, bytes]
    }
}
