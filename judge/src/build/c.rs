//! C and C++, with BOJ's flags and with what newer or other compilers need to take the same code.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Builder, Built, Names, compile, diagnostics};
use crate::runner::Runner;
use crate::{Language, NoteKind};

/// GCC 14 and Clang 16 turned these warnings into errors.
const C_FLAGS: &str = "-x c -std=gnu11 -fpermissive -Wno-error=implicit-function-declaration \
    -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types \
    -Wno-error=return-type";
/// Older standard headers brought in the sized integers, and GCC only warns of narrowing.
const CPP_FLAGS: &str = "-x c++ -include stdint.h -Wno-narrowing";
const COMMON_FLAGS: &str = "-DONLINE_JUDGE -DBOJ -fdiagnostics-color=never";
const WARNINGS: &str = "-Wreturn-type -Wuninitialized -Wformat";
const SANITIZERS: &str = "-O0 -g -w -fsanitize=address,undefined -fno-sanitize-recover=all \
    -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST";

/// What linkers say when a static library is missing.
const NO_STATIC_LIBRARY: [&str; 5] =
    ["cannot find -l", "cannot find crt", "unable to find library", "library not found", "static"];

impl Builder<'_> {
    pub(super) fn c(&self, language: Language, runner: &mut Runner) -> Result<Built> {
        let executable = self.folder.join("main");
        let dynamic = self.c_command(language, &format!("-O2 {WARNINGS}"), &executable)?;
        // macOS cannot link statically.
        let linkage = if cfg!(target_os = "linux") { command!["-static"] } else { Vec::new() };
        let mut compiled = compile(runner, [dynamic.clone(), linkage].concat())?;
        let source = self.source_argument().display().to_string();
        let blames_libraries = |line: &str| {
            !line.starts_with([' ', '\t'])
                && !line.starts_with(&source)
                && NO_STATIC_LIBRARY.iter().any(|words| line.contains(words))
        };
        if compiled.exit.failure().is_some() && compiled.stderr.end.lines().any(blames_libraries) {
            compiled = compile(runner, dynamic)?;
        }

        let mut built = self.built(&compiled, Names::default(), command![&executable], |program| {
            program.warnings = diagnostics::warnings(&compiled.stderr.start, &source);
        });
        if let Built::Refused { hint, .. } = &mut built
            && language == Language::Cpp17
            && compiled.stderr.start.contains("error")
            && compile(runner, self.c_command(Language::Cpp20, "-fsyntax-only", &executable)?)?
                .exit
                .failure()
                .is_none()
            && !compiled.stderr.end.contains("linker")
            && !compiled.stderr.end.contains("ld returned")
        {
            *hint = Some(NoteKind::Hint.note("It compiles as C++20. Add --language c++20."));
        }
        Ok(built)
    }

    /// The command that builds a copy with sanitizers at this path, for a language that has them.
    pub(crate) fn sanitizer_command(&self, executable: &Path) -> Result<Option<Vec<OsString>>> {
        let Some(language @ (Language::C11 | Language::Cpp17 | Language::Cpp20)) = self.language
        else {
            return Ok(None);
        };
        // Older sanitizers fail at random where the kernel may load the program anywhere.
        let fixed = if cfg!(target_os = "linux") { "-no-pie" } else { "" };
        let has_source = !self.bytes.is_empty();
        has_source
            .then(|| self.c_command(language, &format!("{SANITIZERS} {fixed}"), executable))
            .transpose()
    }

    fn c_command(
        &self,
        language: Language,
        flags: &str,
        executable: &Path,
    ) -> Result<Vec<OsString>> {
        let (variable, compiler, own_flags) = match language {
            Language::C11 => ("CC", "gcc", C_FLAGS.to_owned()),
            Language::Cpp20 => ("CXX", "g++", format!("{CPP_FLAGS} -std=gnu++20")),
            _ => ("CXX", "g++", format!("{CPP_FLAGS} -std=gnu++17")),
        };
        let compiler = match env::var(variable).ok().filter(|words| !words.trim().is_empty()) {
            Some(path) if Path::new(&path).is_file() => vec![path],
            Some(words) => {
                shlex::split(&words).with_context(|| format!("{variable} has an unclosed quote"))?
            }
            None => vec![compiler.to_owned()],
        };
        // It is searched last, so it is used only where the compiler has no such header. Each build
        // has its own, since two run at once.
        let include = executable.with_extension("include");
        std::fs::create_dir_all(include.join("bits"))?;
        std::fs::write(include.join("bits/stdc++.h"), include_str!("stdc++.h"))?;

        let flags = [&own_flags, COMMON_FLAGS, flags].into_iter().flat_map(str::split_whitespace);
        let mut command: Vec<OsString> =
            compiler.iter().map(String::as_str).chain(flags).map(OsString::from).collect();
        command.extend(command![
            "-idirafter",
            include,
            self.source_argument(),
            "-o",
            executable,
            "-lm"
        ]);
        Ok(command)
    }
}
