//! CPython and PyPy, through the launcher.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf, absolute};

use anyhow::Result;
use serde::Deserialize;

use super::{Builder, Built, Compiled, Names};
use crate::{Run, warm};

/// What the launcher says of a source that compiles.
#[derive(Default, Deserialize)]
struct Checked {
    interpreter: String,
    path: Vec<String>,
    imports: Vec<String>,
}

impl Builder {
    pub(super) fn python(&self, interpreter: &str) -> Result<Built> {
        let (source, launcher) = (absolute(&self.source)?, self.python_launcher()?);
        let (run, checked) = self.python_check(interpreter.as_ref(), &launcher, &source)?;
        let screen = checked.as_ref().map(|checked| self.screen(checked, &launcher, &source));
        let checked =
            checked.unwrap_or(Checked { interpreter: interpreter.into(), ..Checked::default() });
        let files = checked.imports.iter().flat_map(|module| {
            [".py", "/__init__.py"].map(|ending| source.with_file_name(format!("{module}{ending}")))
        });
        let reads = files.filter(|path| path.is_file()).collect();
        let command = command![&checked.interpreter, "-B", &launcher, "run", &source];
        let (compiled, names) =
            (Compiled { reads, ..Compiled::of(run) }, Names::of_copy(&source, &self.source));
        Ok(self.built(&compiled, names, command, |program| {
            // With these set, printing would be slow and an `assert` would do nothing.
            let job = program.job.clone().with("PYTHONUNBUFFERED", "").with("PYTHONOPTIMIZE", "");
            (program.job, program.warm) = (job, screen);
        }))
    }

    /// The command that screens a file, if this interpreter can compile it.
    pub(super) fn python_screen(
        &self,
        interpreter: &OsStr,
        file: &Path,
    ) -> Result<Option<Vec<OsString>>> {
        let (source, launcher) = (absolute(file)?, self.python_launcher()?);
        let (_, checked) = self.python_check(interpreter, &launcher, &source)?;
        Ok(checked.map(|checked| self.screen(&checked, &launcher, &source)))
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

    fn screen(&self, checked: &Checked, launcher: &Path, source: &Path) -> Vec<OsString> {
        let bytes = self.limits.memory.to_string();
        let mut command = command![&checked.interpreter, "-BS", launcher, "screen", source, bytes];
        command.extend(checked.path.iter().map(OsString::from));
        command
    }
}
