//! The C files of ours that are linked into a problem's validators and generators.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use fs_err as fs;

use crate::build::Build;
use crate::cache::Compiled;
use crate::code;
use crate::settings::Use;

/// One such file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Linked {
    source: &'static str,
    /// The function whose calls it takes over.
    wraps: &'static str,
}

const SHIFTED_CLOCK: Linked =
    Linked { source: include_str!("../launchers/clock.c"), wraps: "time" };
pub(super) const WARM_LAUNCHER: Linked =
    Linked { source: include_str!("../launchers/warm.c"), wraps: "main" };

impl Linked {
    /// Those that a program gets. A solution gets none, so it is built as on a real judge.
    pub(super) fn of(build: &Build) -> Vec<Self> {
        let mut files = Vec::new();
        // The linker of macOS cannot wrap a function.
        if build.settings.usage == Use::Solution || !cfg!(target_os = "linux") {
            return files;
        }
        let text = build.sources.text();
        if build.settings.usage == Use::Generator && code::reads_clock(&text) {
            files.push(SHIFTED_CLOCK);
        }
        // Another generator may seed itself with an address, which is the same after every fork.
        if text.contains("testlib.h") {
            files.push(WARM_LAUNCHER);
        }
        files
    }

    /// Compiles it, and returns the arguments that link it. It is compiled alone, since the program's
    /// command may include a precompiled header in every source.
    pub(super) fn arguments(
        self,
        build: &Build,
        compiler: &[OsString],
        version: &[u8],
        language: &str,
    ) -> Result<Vec<OsString>> {
        let role = format!("-DIS_GENERATOR={}", u8::from(build.settings.usage == Use::Generator));
        let recipe = (self, version, language, &role);
        let (output, compiled) = build.kept_for_all(compiler.into(), recipe, |output| {
            let source = build.new_folder()?.join("linked.c");
            fs::write(&source, self.source)?;
            let object = output.join("linked.o");
            let rest = command!["-O1", &role, "-c", "-x", language, source, "-o", object];
            Ok(Compiled::of(build.compile([compiler, &rest].concat())?))
        })?;
        let errors = &compiled.run.stderr.start;
        ensure!(compiled.worked(), "the compiler refused a file of gridjudge's own:\n{errors}");
        Ok(command![format!("-Wl,--wrap={}", self.wraps), "-x", "none", output.join("linked.o")])
    }
}
