//! C and C++, with BOJ's flags and with what newer or other compilers need to take the same code.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;
use gridjudge_runner::{Job, Pool, Workplace};

use super::linked::{Linked, WARM_LAUNCHER};
use super::precompiled::Precompiled;
use crate::build::Build;
use crate::cache::Compiled;
use crate::definition::{Allowance, Definition, Facts, Start, Variant};
use crate::program::Built;
use crate::settings::{Settings, Standard, Use};
use crate::sources::Others;
use crate::toolchain::{COMPILER_LIMITS, Toolchain};
use crate::{code, diagnostics, neighbours, sanitizer};

/// GCC 14 and Clang 16 turned these warnings into errors.
const C_FLAGS: &str = "-std=gnu11 -fpermissive -Wno-error=implicit-function-declaration \
    -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types \
    -Wno-error=return-type";
/// Older standard headers brought in the sized integers, and GCC only warns of narrowing and of
/// `register`.
const CPP_FLAGS: &str = "-include stdint.h -Wno-narrowing -Wno-register";
const COMMON_FLAGS: &str = "-DONLINE_JUDGE -DBOJ -fdiagnostics-color=never";
const WARNINGS: &str = "-Wreturn-type -Wuninitialized -Wformat";
/// The faster modes of libc++ trap with no message.
const SANITIZERS: &str = "-w -fsanitize=address,undefined -fno-sanitize-recover=all \
    -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";
const STANDARD_HEADER: &str = include_str!("stdc++.h");
/// The headers through which a testlib program's reads and draws are seen. The first includes the rest.
pub const HOOKS: [(&str, &str); 5] = [
    ("gridjudge-hooks.h", include_str!("hooks/hooks.h")),
    ("gridjudge-watch.h", include_str!("hooks/watch.h")),
    ("gridjudge-produce.h", include_str!("hooks/produce.h")),
    ("gridjudge-reader.h", include_str!("hooks/reader.h")),
    ("gridjudge-draws.h", include_str!("hooks/draws.h")),
];
/// What compilers call C++23 and the standards before it.
const NEWEST: [&str; 5] = ["23", "2b", "20", "2a", "17"];

/// What linkers say when a static library is missing.
const NO_STATIC_LIBRARY: [&str; 5] =
    ["cannot find -l", "cannot find crt", "unable to find library", "library not found", "static"];

const CPP_EXTENSIONS: [&str; 5] = ["cpp", "cc", "cxx", "c++", "C"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum C {
    C11,
    Cpp14,
    Cpp17,
    Cpp20,
    Cpp23,
}

impl Definition for C {
    fn facts(&self) -> Facts {
        let (name, extensions): (_, &[_]) = match self {
            Self::C11 => ("c11", &["c"]),
            Self::Cpp14 => ("c++14", &[]),
            Self::Cpp17 => ("c++17", &CPP_EXTENSIONS),
            Self::Cpp20 => ("c++20", &[]),
            Self::Cpp23 => ("c++23", &[]),
        };
        Facts {
            name,
            extensions,
            interpreters: &[],
            start: Start::Main(""),
            allowance: Allowance::NONE,
        }
    }

    fn find_toolchain(&self, toolchain: &mut Toolchain, _: &Pool) -> Result<()> {
        toolchain.add_c(&self.compiler()?);
        Ok(())
    }

    fn build(&self, build: &Build) -> Result<Built> {
        // macOS cannot link statically.
        let linkage = if cfg!(target_os = "linux") { "-static" } else { "" };
        let level = if build.settings.usage == Use::Solution { "-O2" } else { light_flags(build) };
        let (executable, compiled) = self.kept(build, &format!("{level} {WARNINGS} {linkage}"))?;
        let errors = &compiled.run.stderr;
        let may_need_newer = *self == Self::Cpp17
            && build.settings.standard == Standard::Exact
            && errors.start.contains("error")
            && !errors.end.contains("linker")
            && !errors.end.contains("ld returned");
        let newer_language =
            (compiled.way == Self::Cpp23.facts().name).then(|| Self::Cpp23.facts().name);
        let names = build.names(&copy(build)?);
        let mut built = build.built(compiled, names, command![executable], |program| {
            program.newer_language = newer_language;
            if Linked::of(build).contains(&WARM_LAUNCHER) {
                program.warm = Some(build.launch(program.job.command.clone()));
            }
        })?;
        if let Built::Refused { hint, .. } = &mut built
            && may_need_newer
        {
            *hint = newer_standard(build)?;
        }
        Ok(built)
    }

    fn variant(&self, build: &Build, variant: Variant) -> Result<Option<Job>> {
        // Older sanitizers fail at random where the kernel may load the program anywhere.
        let fixed = if cfg!(target_os = "linux") { "-no-pie" } else { "" };
        let role = if build.settings.usage == Use::Generator { "GENERATOR" } else { "VALIDATOR" };
        let flags = match variant {
            Variant::Sanitized => format!("{SANITIZERS} {fixed} -O0 -g"),
            Variant::Audited => format!("{SANITIZERS} {fixed} -O1 -g1"),
            Variant::Hooked => {
                format!("{} -w -DGRIDJUDGE_{role} -include {}", light_flags(build), HOOKS[0].0)
            }
            Variant::Zeroed => "-O2 -w -ftrivial-auto-var-init=zero".into(),
            Variant::Patterned => "-O2 -w -ftrivial-auto-var-init=pattern".into(),
        };
        let standards: &[Self] = match (variant, self) {
            // C++20 changed what some programs do, such as `cin >>` into an array that it fills.
            (Variant::Audited, Self::Cpp14 | Self::Cpp17) => &[Self::Cpp20, *self],
            // The older standard's headers are also quicker to compile.
            (Variant::Audited | Variant::Hooked, Self::Cpp20 | Self::Cpp23) => {
                &[Self::Cpp17, *self]
            }
            _ => &[*self],
        };
        for standard in standards {
            let (executable, compiled) =
                build.compilers.in_turn(|| standard.kept(build, &flags))?;
            if compiled.worked() {
                return Ok(Some(sanitizer::with_options(build.job(command![executable]))));
            }
        }
        Ok(None)
    }
}

impl C {
    fn kept(self, build: &Build, flags: &str) -> Result<(PathBuf, Compiled)> {
        let compiler = self.compiler()?;
        let version = self.version(build)?;
        let Settings { headers, standard, usage, .. } = &build.settings;
        let ours = (C_FLAGS, CPP_FLAGS, COMMON_FLAGS, STANDARD_HEADER, Linked::of(build));
        let hooks = flags.contains(HOOKS[0].0).then_some(HOOKS);
        let recipe = (version, self.facts().name, flags, ours, hooks, headers, standard, usage);
        let (output, compiled) = build.kept(compiler, recipe, |output| {
            build.with_libraries(&libraries(build), |libraries| {
                let compiled = self.link(build, flags, libraries, output)?;
                if compiled.worked() || self != Self::Cpp17 || *standard == Standard::Exact {
                    return Ok(compiled);
                }
                let newer = Self::Cpp23.link(build, flags, libraries, output)?;
                Ok(if newer.worked() {
                    Compiled { way: Self::Cpp23.facts().name.into(), ..newer }
                } else {
                    compiled
                })
            })
        })?;
        Ok((output.join("main"), compiled))
    }

    /// Without `-static` if its libraries are missing.
    fn link(
        self,
        build: &Build,
        flags: &str,
        libraries: &[PathBuf],
        output: &Path,
    ) -> Result<Compiled> {
        let compiled = self.compile(build, flags, libraries, output)?;
        let source = copy(build)?.display().to_string();
        let blames_libraries = |line: &str| {
            !line.starts_with([' ', '\t'])
                && !line.starts_with(&source)
                && NO_STATIC_LIBRARY.iter().any(|words| line.contains(words))
        };
        match flags.strip_suffix("-static").filter(|_| !compiled.worked()) {
            Some(dynamic) if compiled.run.stderr.end.lines().any(blames_libraries) => {
                self.compile(build, dynamic, libraries, output)
            }
            _ => Ok(compiled),
        }
    }

    fn compile(
        self,
        build: &Build,
        flags: &str,
        libraries: &[PathBuf],
        output: &Path,
    ) -> Result<Compiled> {
        // It is searched last, so it is used only where the compiler has no such header. Each build
        // has its own, since two run at once.
        let include = build.new_folder()?;
        fs::create_dir(include.join("bits"))?;
        fs::write(include.join("bits/stdc++.h"), STANDARD_HEADER)?;
        let hooks = if flags.contains(HOOKS[0].0) { &HOOKS[..] } else { &[] };
        for (name, text) in hooks {
            fs::write(include.join(name), text)?;
        }

        let copy = copy(build)?;
        let own_flags = self.own_flags(build)?;
        let mut command = self.compiler()?;
        command.extend(
            [&own_flags, COMMON_FLAGS, flags]
                .into_iter()
                .flat_map(str::split_whitespace)
                .map(OsString::from),
        );
        // A library may not start as the entry does, and other words in CXX may name other headers.
        let is_plain = self != Self::C11 && libraries.is_empty() && self.compiler()?.len() == 1;
        let version = self.version(build)?;
        let precompiled =
            is_plain.then(|| Precompiled::find(build, &version, &command, hooks)).flatten();
        command.extend(command!["-MD", "-MP", "-MT", "main", "-MF", "-", "-idirafter", &include]);
        command.extend(
            build.settings.headers.iter().flat_map(|folder| command!["-idirafter", folder]),
        );
        command.extend(
            header_folders(build).into_iter().flat_map(|folder| command!["-iquote", folder]),
        );
        // `__FILE__` is then the bare name, in a kept build too.
        command.push(
            [OsString::from("-ffile-prefix-map="), copy.with_file_name("").into(), "=".into()]
                .join("".as_ref()),
        );
        let own_language = if self == Self::C11 { "c" } else { "c++" };
        for library in libraries {
            let language =
                if library.extension().is_some_and(|end| end == "c") { "c" } else { "c++" };
            command.extend(command!["-x", language, library]);
        }
        for linked in Linked::of(build) {
            command.extend(linked.arguments(build, &self.compiler()?, &version, own_language)?);
        }
        command.extend(command!["-x", own_language]);
        // GCC hands on its input's bare name, in which `@` means a file of flags.
        if copy.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"@")) {
            command.extend(command!["/dev/null", "-include"]);
        }
        command.extend(command![&copy, "-o", output.join("main"), "-lm"]);
        let quick = precompiled.map(|header| {
            let first = ["-include".into(), header.header().into()];
            build.compile([&command[..1], &first, &command[1..]].concat())
        });
        let run = match quick.transpose()? {
            Some(run) if run.succeeded() || run.time > COMPILER_LIMITS.time => run,
            _ => build.compile(command)?,
        };
        let warnings = diagnostics::warnings(&run.stderr.start, &copy.display().to_string());
        let rule = run.text().into_owned();
        Ok(Compiled { warnings, ..Compiled::with_rule(run, &rule, &env::current_dir()?) })
    }

    fn own_flags(self, build: &Build) -> Result<String> {
        let year = match self {
            Self::C11 => return Ok(C_FLAGS.to_owned()),
            Self::Cpp14 => "14",
            Self::Cpp17 => "17",
            Self::Cpp20 => "20",
            Self::Cpp23 => {
                let compiler = self.compiler()?;
                let is_known = |year: &&str| {
                    let probe = command![
                        format!("-std=gnu++{year}"),
                        "-xc++",
                        "-fsyntax-only",
                        "/dev/null"
                    ];
                    build
                        .compile([compiler.clone(), probe].concat())
                        .is_ok_and(|run| run.succeeded())
                };
                NEWEST.into_iter().find(is_known).unwrap_or(NEWEST[0])
            }
        };
        Ok(format!("{CPP_FLAGS} -std=gnu++{year}"))
    }

    fn version(self, build: &Build) -> Result<Vec<u8>> {
        build.version([self.compiler()?, command!["--version"]].concat(), Workplace::Current)
    }

    fn compiler(self) -> Result<Vec<OsString>> {
        let (variable, usual) = if self == Self::C11 { ("CC", "gcc") } else { ("CXX", "g++") };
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
}

/// The copy of the entry that is compiled. Several builds share it.
fn copy(build: &Build) -> Result<PathBuf> {
    let path =
        build.folder.join("source").join(build.sources.entry.file_name().unwrap_or_default());
    if !path.exists() {
        let draft = build.write(build.new_folder()?.join("draft"), &build.sources.bytes)?;
        fs::create_dir_all(path.with_file_name(""))?;
        fs::rename(draft, &path)?;
    }
    Ok(path)
}

/// The program's other sources, apart from those that one of its files includes.
fn libraries(build: &Build) -> Vec<PathBuf> {
    let Others::Own(others) = &build.sources.others else { return Vec::new() };
    let texts =
        others.iter().map(|path| neighbours::start_of(path)).chain([build.sources.text().into()]);
    let mut libraries = build.libraries(&[&["c"][..], &CPP_EXTENSIONS].concat(), "");
    for text in texts {
        let includes = text.lines().filter(|line| line.trim_start().starts_with('#'));
        for name in includes.flat_map(code::quoted_names) {
            libraries.retain(|library| library.file_name() != Path::new(name).file_name());
        }
    }
    libraries
}

/// The entry's own folder, and in a program with a folder of its own each that holds a header.
fn header_folders(build: &Build) -> Vec<&Path> {
    let mut folders = vec![build.sources.folder()];
    if let Others::Own(others) = &build.sources.others {
        let headers = others
            .iter()
            .filter(|path| path.extension().is_some_and(|end| end == "h" || end == "hpp"));
        folders.extend(headers.filter_map(|path| path.parent()));
    }
    folders.dedup();
    folders
}

/// With testlib, these take a third off the build and add a fifth to the run. `-fwhole-program` leaves
/// out the functions that are not called, and needs a program of one file.
fn light_flags(build: &Build) -> &'static str {
    if libraries(build).is_empty() { "-O1 -fwhole-program" } else { "-O1" }
}

fn newer_standard(build: &Build) -> Result<Option<String>> {
    for (newer, name) in [(C::Cpp20, "C++20"), (C::Cpp23, "C++23")] {
        if newer.compile(build, "-fsyntax-only", &libraries(build), &build.new_folder()?)?.worked()
        {
            return Ok(Some(format!(
                "It compiles as {name}. Add --language {}.",
                newer.facts().name
            )));
        }
    }
    Ok(None)
}
