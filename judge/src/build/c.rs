//! C and C++, with BOJ's flags and with what newer or other compilers need to take the same code.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Builder, Built, Compiled, Names, diagnostics};
use crate::runner::Job;
use crate::{Language, NoteKind};

/// GCC 14 and Clang 16 turned these warnings into errors.
const C_FLAGS: &str = "-x c -std=gnu11 -fpermissive -Wno-error=implicit-function-declaration \
    -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types \
    -Wno-error=return-type";
/// Older standard headers brought in the sized integers, and GCC only warns of narrowing and of
/// `register`.
const CPP_FLAGS: &str = "-x c++ -include stdint.h -Wno-narrowing -Wno-register";
const COMMON_FLAGS: &str = "-DONLINE_JUDGE -DBOJ -fdiagnostics-color=never";
const WARNINGS: &str = "-Wreturn-type -Wuninitialized -Wformat";
/// The faster modes of libc++ trap with no message.
const SANITIZERS: &str = "-O0 -g -w -fsanitize=address,undefined -fno-sanitize-recover=all \
    -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";
const STANDARD_HEADER: &str = include_str!("stdc++.h");

/// What linkers say when a static library is missing.
const NO_STATIC_LIBRARY: [&str; 5] =
    ["cannot find -l", "cannot find crt", "unable to find library", "library not found", "static"];

/// Another build of the same source, for explaining a failure.
#[derive(Clone, Copy)]
pub(crate) enum Variant {
    Sanitized,
    /// A variable that is never set holds zero.
    Zeroed,
    /// It holds a pattern of bits.
    Patterned,
}

impl Builder {
    pub(super) fn c(&self, language: Language) -> Result<Built> {
        // macOS cannot link statically.
        let linkage = if cfg!(target_os = "linux") { "-static" } else { "" };
        let (executable, compiled) = self.c_kept(language, &format!("-O2 {WARNINGS} {linkage}"))?;
        let (source, errors) = (self.source_argument().display().to_string(), &compiled.run.stderr);
        let mut built = self.built(&compiled, Names::default(), command![executable], |program| {
            program.warnings = diagnostics::warnings(&errors.start, &source);
        });
        if let Built::Refused { hint, .. } = &mut built
            && language == Language::Cpp17
            && errors.start.contains("error")
            && !errors.end.contains("linker")
            && !errors.end.contains("ld returned")
            && self.c_compile(Language::Cpp20, "-fsyntax-only", &self.pool.new_folder()?)?.worked()
        {
            *hint = Some(NoteKind::Hint.note("It compiles as C++20. Add --language c++20."));
        }
        Ok(built)
    }

    pub(crate) fn has_variants(&self) -> bool {
        let is_c = matches!(self.language, Some(Language::C11 | Language::Cpp17 | Language::Cpp20));
        is_c && self.command.is_empty()
    }

    /// `None` if the compiler cannot build it.
    pub(crate) fn variant(&self, variant: Variant) -> Result<Option<Job>> {
        let Some(language) = self.language.filter(|_| self.has_variants()) else { return Ok(None) };
        // Older sanitizers fail at random where the kernel may load the program anywhere.
        let fixed = if cfg!(target_os = "linux") { "-no-pie" } else { "" };
        let flags = match variant {
            Variant::Sanitized => &format!("{SANITIZERS} {fixed}"),
            Variant::Zeroed => "-O2 -w -ftrivial-auto-var-init=zero",
            Variant::Patterned => "-O2 -w -ftrivial-auto-var-init=pattern",
        };
        let (executable, compiled) = self.c_kept(language, flags)?;
        Ok(compiled.worked().then(|| Job::new(command![executable], self.limits, true)))
    }

    fn c_kept(&self, language: Language, flags: &str) -> Result<(PathBuf, Compiled)> {
        let compiler = compiler(language)?;
        let version = self.version([compiler.clone(), command!["--version"]].concat())?;
        let recipe = (version, own_flags(language), COMMON_FLAGS, flags, STANDARD_HEADER);
        let (output, compiled) = self.kept(&compiler, recipe, |output| {
            let compiled = self.c_compile(language, flags, output)?;
            let source = self.source_argument().display().to_string();
            let blames_libraries = |line: &str| {
                !line.starts_with([' ', '\t'])
                    && !line.starts_with(&source)
                    && NO_STATIC_LIBRARY.iter().any(|words| line.contains(words))
            };
            match flags.strip_suffix("-static").filter(|_| !compiled.worked()) {
                Some(dynamic) if compiled.run.stderr.end.lines().any(blames_libraries) => {
                    self.c_compile(language, dynamic, output)
                }
                _ => Ok(compiled),
            }
        })?;
        Ok((output.join("main"), compiled))
    }

    fn c_compile(&self, language: Language, flags: &str, output: &Path) -> Result<Compiled> {
        // It is searched last, so it is used only where the compiler has no such header. Each build
        // has its own, since two run at once.
        let include = self.pool.new_folder()?;
        fs::create_dir(include.join("bits"))?;
        fs::write(include.join("bits/stdc++.h"), STANDARD_HEADER)?;

        let (own_flags, rule) = (own_flags(language), include.join("rule"));
        let flags = [&own_flags, COMMON_FLAGS, flags].into_iter().flat_map(str::split_whitespace);
        let mut command = compiler(language)?;
        command.extend(flags.map(OsString::from));
        command.extend(command!["-MD", "-MP", "-MT", "main", "-MF", &rule, "-idirafter", &include]);
        // GCC hands on its input's bare name, in which `@` means a file of flags.
        if self.source.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"@")) {
            command.extend(command!["/dev/null", "-include"]);
        }
        command.extend(command![self.source_argument(), "-o", output.join("main"), "-lm"]);
        let mut compiled = Compiled::with_rule(self.compile(command)?, &rule);
        compiled.reads.retain(|path| !path.starts_with(&include));
        Ok(compiled)
    }
}

fn own_flags(language: Language) -> String {
    match language {
        Language::C11 => C_FLAGS.to_owned(),
        Language::Cpp20 => format!("{CPP_FLAGS} -std=gnu++20"),
        _ => format!("{CPP_FLAGS} -std=gnu++17"),
    }
}

fn compiler(language: Language) -> Result<Vec<OsString>> {
    let (variable, usual) = if language == Language::C11 { ("CC", "gcc") } else { ("CXX", "g++") };
    Ok(match env::var(variable).ok().filter(|words| !words.trim().is_empty()) {
        Some(path) if Path::new(&path).is_file() => command![path],
        Some(words) => {
            let words = shlex::split(&words);
            let words = words.with_context(|| format!("{variable} has an unclosed quote"))?;
            words.into_iter().map(OsString::from).collect()
        }
        None => command![usual],
    })
}
