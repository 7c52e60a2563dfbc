//! DOMjudge's language for input validators. No submission is written in it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_runner::Pool;

use super::python::add_interpreter;
use crate::build::Build;
use crate::cache::Compiled;
use crate::definition::{Allowance, Definition, Facts, Start};
use crate::program::Built;
use crate::toolchain::Toolchain;

/// The original, and the port that PyPI's package `checktestdata` installs.
const PROGRAMS: [&str; 2] = ["checktestdata", "pyctd"];
/// With 1, it only rejects the input.
const BAD_SCRIPT: i32 = 2;

pub(crate) struct Checktestdata;

pub(crate) fn interpreter() -> Option<PathBuf> {
    PROGRAMS.into_iter().find_map(|name| which::which(name).ok())
}

impl Definition for Checktestdata {
    fn facts(&self) -> Facts {
        Facts {
            name: PROGRAMS[0],
            extensions: &[],
            interpreters: &PROGRAMS,
            start: Start::Main(""),
            allowance: Allowance::NONE,
        }
    }

    fn find_toolchain(&self, toolchain: &mut Toolchain, pool: &Pool) -> Result<()> {
        let Some(program) = interpreter() else { return Ok(()) };
        toolchain.add_on_path(program.as_os_str());
        python_of(&program).map_or(Ok(()), |python| add_interpreter(&python, toolchain, pool))
    }

    fn build(&self, build: &Build) -> Result<Built> {
        let program = interpreter().context("checktestdata is not installed")?;
        let script = build.write("source/script.ctd", &build.sources.bytes)?;
        let run = build.compile(command![&program, &script])?;
        let compiled = if run.exit.code().is_some_and(|status| status < BAD_SCRIPT) {
            Compiled::default()
        } else {
            Compiled::of(run)
        };
        build.built(compiled, build.names(&script), command![program, &script], |_| {})
    }
}

/// The interpreter that a Python script's first line names.
fn python_of(script: &Path) -> Option<String> {
    let line = BufReader::new(std::fs::File::open(script).ok()?).lines().next()?.ok()?;
    let mut words = line.strip_prefix("#!")?.split_whitespace();
    words.find(|word| word.contains("python")).map(String::from)
}
