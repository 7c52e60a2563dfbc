//! CPython and PyPy, through a launcher.

use std::ffi::{OsStr, OsString};
use std::path::{Path, absolute};

use anyhow::Result;
use gridjudge_runner::{Pool, Run, Workplace};
use serde::Deserialize;

use crate::build::Build;
use crate::cache::Compiled;
use crate::code::{self, Script};
use crate::definition::{Allowance, Definition, Facts, Start};
use crate::program::{Built, Program};
use crate::settings::Use;
use crate::sources::Others;
use crate::toolchain::{Toolchain, ask};
use crate::warm::Launch;

const LAUNCHER: &str = include_str!("../launchers/launch.py");
const DRAWS: &str = include_str!("../launchers/draws.py");
/// It imports nothing from the current folder, which may hold the programs that are judged.
const PRINT_PATHS: &str = "import sys; sys.path = [folder for folder in sys.path if folder]; import site; \
    print(sys.executable, site.getuserbase(), sys.base_prefix, *sys.path, sep='\\n')";

#[derive(PartialEq, Eq)]
pub(super) enum Python {
    CPython,
    PyPy,
}

/// What the launcher says of a source that compiles.
#[derive(Deserialize)]
struct Checked {
    interpreter: String,
    path: Vec<String>,
    imports: Vec<String>,
}

impl Definition for Python {
    fn facts(&self) -> Facts {
        let start = Start::Script(read_script);
        let allowance = |extra_megabytes| Allowance { time: (3, 2), memory: (2, extra_megabytes) };
        match self {
            Self::CPython => Facts {
                name: "python",
                extensions: &["py", "py3"],
                interpreters: &["python"],
                start,
                allowance: allowance(32),
            },
            Self::PyPy => Facts {
                name: "pypy",
                extensions: &[],
                interpreters: &["pypy"],
                start,
                allowance: allowance(128),
            },
        }
    }

    fn find_toolchain(&self, toolchain: &mut Toolchain, pool: &Pool) -> Result<()> {
        add_interpreter(self.interpreter(), toolchain, pool)
    }

    fn build(&self, build: &Build) -> Result<Built> {
        let source = &build.sources.entry;
        let copy = build.write("source/main.py", &build.sources.bytes)?;
        let launcher = launcher(build, &copy, source)?;
        let (run, checked) = check(build, self.interpreter().as_ref(), &launcher)?;
        let imports = checked.iter().flat_map(|checked| &checked.imports);
        let files = imports.flat_map(|module| {
            [".py", "/__init__.py"].map(|ending| source.with_file_name(format!("{module}{ending}")))
        });
        let compiled =
            Compiled { reads: files.filter(|path| path.is_file()).collect(), ..Compiled::of(run) };
        let interpreter =
            checked.as_ref().map_or(self.interpreter(), |checked| &checked.interpreter);
        let command = [command![interpreter, "-B"], launcher.clone(), command!["run"]].concat();
        build.built(compiled, build.names(source), command, |program| {
            // With these set, printing would be slow and an `assert` would do nothing.
            program.job =
                program.job.clone().with("PYTHONUNBUFFERED", "").with("PYTHONOPTIMIZE", "");
            program.warm = checked.as_ref().map(|checked| self.warm(build, checked, launcher));
        })
    }

    /// A command that is only Python and a file can be run warm too.
    fn adopt_command(&self, build: &Build, program: &mut Program) -> Result<()> {
        let [interpreter, file] = &program.job.command[..] else { return Ok(()) };
        let name = Path::new(interpreter).file_name().unwrap_or_default().to_string_lossy();
        if (name.starts_with("python") || name.starts_with("pypy")) && Path::new(file).is_file() {
            let file = absolute(file)?;
            let launcher = launcher(build, &file, &file)?;
            let (_, checked) = check(build, interpreter, &launcher)?;
            program.warm = checked.map(|checked| self.warm(build, &checked, launcher));
        }
        Ok(())
    }
}

impl Python {
    fn interpreter(&self) -> &'static str {
        if *self == Self::CPython { "python3" } else { "pypy3" }
    }

    fn warm(&self, build: &Build, checked: &Checked, launcher: Vec<OsString>) -> Launch {
        let mut command = [command![&checked.interpreter, "-BS"], launcher].concat();
        command.extend(command!["warm", build.limits.memory.to_string()]);
        command.extend(checked.path.iter().map(OsString::from));
        Launch { command, takes_hash_seed: *self == Self::CPython }
    }
}

/// Adds the files of the Python that this command starts.
pub(super) fn add_interpreter(name: &str, toolchain: &mut Toolchain, pool: &Pool) -> Result<()> {
    let asked = ask(pool, command![name, "-c", PRINT_PATHS], Workplace::Current)?;
    let text = asked.as_ref().map(Run::text).unwrap_or_default();
    let lines: Vec<&Path> = text.lines().map(Path::new).collect();
    let [executable, user_base, base, folders @ ..] = &lines[..] else { return Ok(()) };
    toolchain.add_real(name, executable.into());
    toolchain.add_prefix(base);
    folders.iter().for_each(|folder| toolchain.add_search_folder(folder));
    // It would be looked for in `HOME`.
    toolchain.variables.push(("PYTHONUSERBASE".into(), user_base.into()));
    Ok(())
}

/// The launcher and its first arguments.
fn launcher(build: &Build, copy: &Path, source: &Path) -> Result<Vec<OsString>> {
    if build.settings.usage == Use::Generator {
        build.write("launcher/_gridjudge_draws.py", DRAWS)?;
    }
    // A file called `random.py` that only lies beside the program must not hide the real module.
    // Nor must a program of one file that has such a name.
    let is_module = |path: &std::path::PathBuf| path.extension().is_some_and(|own| own == "py");
    let place = if matches!(&build.sources.others, Others::Own(own) if own.iter().any(is_module)) {
        "first"
    } else {
        "last"
    };
    Ok(command![build.write("launcher/launch.py", LAUNCHER)?, copy, source, place])
}

fn check(
    build: &Build,
    interpreter: &OsStr,
    launcher: &[OsString],
) -> Result<(Run, Option<Checked>)> {
    let run = build
        .compile([command![interpreter, "-B"], launcher.into(), command!["check"]].concat())?;
    let checked = run.text().lines().next_back().and_then(|line| serde_json::from_str(line).ok());
    Ok((run, checked))
}

fn read_script(text: &str) -> Script {
    // Every other piece lies between triple quotes.
    let pieces = text.split("\"\"\"").flat_map(|piece| piece.split("'''"));
    let code: String = pieces.step_by(2).collect();
    let is_definition = |line: &str| {
        let is_constant = line.split_once('=').is_some_and(|(name, value)| {
            !name.contains(['(', '['])
                && !name.starts_with("if ")
                && !name.starts_with("while ")
                && !value.contains("input")
                && !value.contains("stdin")
        });
        is_constant
            || code::words(line)
                .next()
                .is_some_and(|word| ["def", "class", "import", "from"].contains(&word))
    };
    let mut statements = code.lines().filter(|line| line.starts_with(code::is_in_word));
    let imports = code.lines().filter(|line| code::words(line).any(|word| word == "import"));
    Script {
        acts: statements.any(|line| !is_definition(line)),
        has_guard: code.contains("__main__"),
        imports: imports.flat_map(code::words).map(String::from).collect(),
    }
}
