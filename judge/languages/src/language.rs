//! A language, by its name, a file's extension or a command.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use gridjudge_runner::Limits;

use crate::definition::Definition;
use crate::languages::{ALL, checktestdata};

/// A language that the judge can build.
#[derive(Clone, Copy)]
pub struct Language(pub(crate) &'static dyn Definition);

impl Language {
    /// Every one.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().copied().map(Self)
    }

    /// The language of some input validators, if a program that runs it is installed.
    pub fn checktestdata() -> Option<Self> {
        checktestdata::interpreter().map(|_| Self(&checktestdata::Checktestdata))
    }

    /// As `--language` spells it.
    pub fn name(self) -> &'static str {
        self.0.facts().name
    }

    /// The one with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|language| language.name() == name)
    }

    /// The one that a file's extension shows. Letter case matters only to `.C`, which is C++.
    pub fn of_source(path: &Path) -> Option<Self> {
        let with =
            |extension: &str| Self::all().find(|one| one.0.facts().extensions.contains(&extension));
        let extension = path.extension()?.to_str()?;
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }

    /// Whether a file's extension shows any.
    pub fn is_source(path: &Path) -> bool {
        Self::of_source(path).is_some()
    }

    /// The one whose interpreter a command starts with.
    pub fn of_command(program: &OsStr) -> Option<Self> {
        let name = Path::new(program).file_name()?.to_string_lossy();
        let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        Self::all().find(|language| language.0.facts().interpreters.contains(&name))
    }

    /// Whether it needs an interpreter or a virtual machine.
    pub fn is_slow_to_start(self) -> bool {
        !self.0.facts().interpreters.is_empty()
    }

    /// Whether it is CPython or PyPy.
    pub fn is_python(self) -> bool {
        ["python", "pypy"].contains(&self.name())
    }

    /// Whether it is C or C++, which have [variants](crate::Variant).
    pub fn has_variants(self) -> bool {
        self.name() == "c11" || self.name().starts_with("c++")
    }

    /// The limits that BOJ gave it, where C and C++ had these.
    pub fn with_allowance(self, limits: Limits) -> Limits {
        self.0.facts().allowance.added_to(limits)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
