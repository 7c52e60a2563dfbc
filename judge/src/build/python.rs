//! CPython and PyPy, through the launcher.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf, absolute};

use anyhow::Result;
use serde::Deserialize;

use super::{Builder, Built, Compiled, Names};
use crate::runner::Run;
use crate::warm;

/// What the launcher says of a source that compiles.
#[derive(Default, Deserialize)]
struct Checked {
    interpreter: String,
    path: Vec<String>,
    imports: Vec<String>,
}

impl Builder {
    pub(super) fn python(&self, interpreter: &str) -> Result<Built> {
        let source = absolute(&self.source)?;
        let launcher = self.python_launcher()?;
        let (run, checked) = self.python_check(interpreter.as_ref(), &launcher, &source)?;
        let warm =
            checked.as_ref().map(|checked| self.serving_command(checked, &launcher, &source));
        let checked =
            checked.unwrap_or(Checked { interpreter: interpreter.into(), ..Checked::default() });
        let files = checked.imports.iter().flat_map(|module| {
            [".py", "/__init__.py"].map(|ending| source.with_file_name(format!("{module}{ending}")))
        });
        let reads = files.filter(|path| path.is_file()).collect();
        let command = command![&checked.interpreter, "-B", &launcher, "run", &source];
        let compiled = Compiled { reads, ..Compiled::of(run) };
        let names = Names::of_copy(&source, &self.source);
        Ok(self.built(&compiled, names, command, |program| {
            // With these set, printing would be slow and an `assert` would do nothing.
            let job = program.job.clone().with("PYTHONUNBUFFERED", "").with("PYTHONOPTIMIZE", "");
            program.job = job;
            program.set_warm(warm);
        }))
    }

    /// The command that runs a file warm, if this interpreter can compile it.
    pub(super) fn python_warm_command(
        &self,
        interpreter: &OsStr,
        file: &Path,
    ) -> Result<Option<Vec<OsString>>> {
        let source = absolute(file)?;
        let launcher = self.python_launcher()?;
        let (_, checked) = self.python_check(interpreter, &launcher, &source)?;
        Ok(checked.map(|checked| self.serving_command(&checked, &launcher, &source)))
    }

    fn python_launcher(&self) -> Result<PathBuf> {
        if self.settings.is_generator {
            self.write("launcher/_gridjudge_draws.py", warm::PYTHON_DRAWS)?;
        }
        self.write("launcher/launch.py", warm::PYTHON_LAUNCHER)
    }

    fn python_check(
        &self,
        interpreter: &OsStr,
        launcher: &Path,
        source: &Path,
    ) -> Result<(Run, Option<Checked>)> {
        let run = self.compile(command![interpreter, "-B", launcher, "check", source])?;
        let checked =
            run.stdout.lines().next_back().and_then(|line| serde_json::from_str(line).ok());
        Ok((run, checked))
    }

    fn serving_command(&self, checked: &Checked, launcher: &Path, source: &Path) -> Vec<OsString> {
        let bytes = self.limits.memory.to_string();
        let mut command = command![&checked.interpreter, "-BS", launcher, "warm", source, bytes];
        command.extend(checked.path.iter().map(OsString::from));
        command
    }
}
