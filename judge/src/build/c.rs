//! C and C++, with BOJ's flags and with what newer or other compilers need to take the same code.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Builder, Built, Compiled, Names, Settings, diagnostics};
use crate::language::Language;
use crate::runner::Job;
use gridjudge_differential::NoteKind;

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
const SHIFTED_CLOCK: &str = include_str!("clock.c");
/// The headers through which a testlib program's reads and draws are seen. The first includes the rest.
const HOOKS: [(&str, &str); 5] = [
    ("gridjudge-hooks.h", include_str!("hooks/hooks.h")),
    ("gridjudge-watch.h", include_str!("hooks/watch.h")),
    ("gridjudge-produce.h", include_str!("hooks/produce.h")),
    ("gridjudge-reader.h", include_str!("hooks/reader.h")),
    ("gridjudge-draws.h", include_str!("hooks/draws.h")),
];
/// It leaves out the functions of testlib that are not called, which takes a third off the build.
const WHOLE_PROGRAM: &str = "-fwhole-program";
/// What compilers call C++23 and the standards before it.
const NEWEST: [&str; 5] = ["23", "2b", "20", "2a", "17"];

/// What linkers say when a static library is missing.
const NO_STATIC_LIBRARY: [&str; 5] =
    ["cannot find -l", "cannot find crt", "unable to find library", "library not found", "static"];

/// Another build of the same source.
#[derive(Clone, Copy)]
pub(crate) enum Variant {
    Sanitized,
    /// The same, quick enough for a full-size input but less exact about lines.
    SanitizedQuickly,
    /// With our own objects in place of testlib's `inf` or `rnd`.
    Hooked,
    /// A variable that is never set holds zero.
    Zeroed,
    /// It holds a pattern of bits.
    Patterned,
}

impl Builder {
    pub(super) fn c(&self, language: Language) -> Result<Built> {
        // macOS cannot link statically.
        let linkage = if cfg!(target_os = "linux") { "-static" } else { "" };
        // With testlib, this takes a third off the build and adds a fifth to the run.
        let level = if self.settings.is_light { &self.light_flags() } else { "-O2" };
        let (executable, compiled) =
            self.c_kept(language, &format!("{level} {WARNINGS} {linkage}"))?;
        let source = self.source_argument().display().to_string();
        let errors = &compiled.run.stderr;
        let mut built = self.built(&compiled, Names::default(), command![executable], |program| {
            if compiled.way == Language::Cpp23.to_string() {
                program.language = Some(Language::Cpp23);
            }
            program.warnings = diagnostics::warnings(&errors.start, &source);
        });
        if let Built::Refused { hint, .. } = &mut built
            && language == Language::Cpp17
            && !self.settings.may_be_newer
            && errors.start.contains("error")
            && !errors.end.contains("linker")
            && !errors.end.contains("ld returned")
        {
            for (newer, name) in [(Language::Cpp20, "C++20"), (Language::Cpp23, "C++23")] {
                if self.c_compile(newer, "-fsyntax-only", &self.new_folder()?)?.worked() {
                    let text = format!("It compiles as {name}. Add --language {newer}.");
                    *hint = Some(NoteKind::Hint.note(text));
                    break;
                }
            }
        }
        Ok(built)
    }

    /// The shifted clock is a second file, so a program that gets it is not whole.
    fn light_flags(&self) -> String {
        if self.reads_clock() { "-O1".into() } else { format!("-O1 {WHOLE_PROGRAM}") }
    }

    pub(crate) fn has_variants(&self) -> bool {
        use Language::*;
        matches!(self.language, Some(C11 | Cpp14 | Cpp17 | Cpp20 | Cpp23))
            && self.command.is_empty()
    }

    /// `None` if the compiler cannot build it.
    pub(crate) fn variant(&self, variant: Variant) -> Result<Option<Job>> {
        let Some(language) = self.language.filter(|_| self.has_variants()) else { return Ok(None) };
        self.confine(language)?;
        // Older sanitizers fail at random where the kernel may load the program anywhere.
        let fixed = if cfg!(target_os = "linux") { "-no-pie" } else { "" };
        let flags = match variant {
            Variant::Sanitized => &format!("{SANITIZERS} {fixed}"),
            Variant::SanitizedQuickly => &format!("{SANITIZERS} {fixed} -O1 -g0"),
            Variant::Hooked => {
                let role = if self.settings.is_generator { "GENERATOR" } else { "VALIDATOR" };
                &format!("{} -w -DGRIDJUDGE_{role} -include {}", self.light_flags(), HOOKS[0].0)
            }
            Variant::Zeroed => "-O2 -w -ftrivial-auto-var-init=zero",
            Variant::Patterned => "-O2 -w -ftrivial-auto-var-init=pattern",
        };
        // The older standard's headers are quicker to compile, and the newer is still tried after it.
        let is_quicker = matches!(variant, Variant::Hooked) && language == Language::Cpp23;
        let language = if is_quicker { Language::Cpp17 } else { language };
        let (executable, compiled) = self.compilers.in_turn(|| self.c_kept(language, flags))?;
        Ok(compiled.worked().then(|| self.job(command![executable])))
    }

    fn c_kept(&self, language: Language, flags: &str) -> Result<(PathBuf, Compiled)> {
        let compiler = compiler(language)?;
        let version = self.version([compiler.clone(), command!["--version"]].concat())?;
        let Settings { headers, may_be_newer, is_generator, .. } = &self.settings;
        let ours = [C_FLAGS, CPP_FLAGS, COMMON_FLAGS, STANDARD_HEADER, SHIFTED_CLOCK];
        let hooks = flags.contains(HOOKS[0].0).then_some(HOOKS);
        let recipe = (
            version,
            language.to_string(),
            flags,
            ours,
            hooks,
            headers,
            may_be_newer,
            is_generator,
        );
        let (output, compiled) = self.kept(compiler, recipe, |output| {
            let compiled = self.c_link(language, flags, output)?;
            if compiled.worked() || language != Language::Cpp17 || !may_be_newer {
                return Ok(compiled);
            }
            let newer = self.c_link(Language::Cpp23, flags, output)?;
            Ok(if newer.worked() {
                Compiled { way: Language::Cpp23.to_string(), ..newer }
            } else {
                compiled
            })
        })?;
        Ok((output.join("main"), compiled))
    }

    /// Without `-static` if its libraries are missing.
    fn c_link(&self, language: Language, flags: &str, output: &Path) -> Result<Compiled> {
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
    }

    fn c_compile(&self, language: Language, flags: &str, output: &Path) -> Result<Compiled> {
        // It is searched last, so it is used only where the compiler has no such header. Each build
        // has its own, since two run at once.
        let include = self.new_folder()?;
        fs::create_dir(include.join("bits"))?;
        fs::write(include.join("bits/stdc++.h"), STANDARD_HEADER)?;
        if flags.contains(HOOKS[0].0) {
            for (name, text) in HOOKS {
                fs::write(include.join(name), text)?;
            }
        }

        let own_flags = self.own_flags(language)?;
        let rule = include.join("rule");
        let flags = [&own_flags, COMMON_FLAGS, flags].into_iter().flat_map(str::split_whitespace);
        let mut command = compiler(language)?;
        command.extend(flags.map(OsString::from));
        command.extend(command!["-MD", "-MP", "-MT", "main", "-MF", &rule, "-idirafter", &include]);
        command
            .extend(self.settings.headers.iter().flat_map(|folder| command!["-idirafter", folder]));
        if self.settings.is_generator && self.reads_clock() && cfg!(target_os = "linux") {
            // It comes first, since the last source writes the rule.
            fs::write(include.join("clock.c"), SHIFTED_CLOCK)?;
            command.extend(command!["-Wl,--wrap=time", include.join("clock.c")]);
        }
        // GCC hands on its input's bare name, in which `@` means a file of flags.
        if self.source.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"@")) {
            command.extend(command!["/dev/null", "-include"]);
        }
        command.extend(command![self.source_argument(), "-o", output.join("main"), "-lm"]);
        let mut compiled = Compiled::with_rule(self.compile(command)?, &rule);
        compiled.reads.retain(|path| !path.starts_with(&include));
        Ok(compiled)
    }

    fn own_flags(&self, language: Language) -> Result<String> {
        let year = match language {
            Language::C11 => return Ok(C_FLAGS.to_owned()),
            Language::Cpp14 => "14",
            Language::Cpp20 => "20",
            Language::Cpp23 => {
                let compiler = compiler(language)?;
                let is_known = |year: &&str| {
                    let probe = command![
                        format!("-std=gnu++{year}"),
                        "-xc++",
                        "-fsyntax-only",
                        "/dev/null"
                    ];
                    self.compile([compiler.clone(), probe].concat())
                        .is_ok_and(|run| run.exit.failure().is_none())
                };
                NEWEST.into_iter().find(is_known).unwrap_or(NEWEST[0])
            }
            _ => "17",
        };
        Ok(format!("{CPP_FLAGS} -std=gnu++{year}"))
    }
}

pub(super) fn compiler(language: Language) -> Result<Vec<OsString>> {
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

/// What tells one version of the hooks from another.
pub(crate) fn hooks() -> impl std::hash::Hash {
    HOOKS
}
