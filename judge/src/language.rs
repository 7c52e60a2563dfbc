//! The languages, and the time and memory that BOJ allowed each.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use crate::Limits;

/// A language that the judge can build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is its own name")]
pub enum Language {
    C11,
    Cpp17,
    Cpp20,
    Rust,
    Python,
    PyPy,
    Java,
    Kotlin,
    Node,
    Go,
    Cpp14,
    Cpp23,
}

use Language::*;

impl Language {
    /// Every language.
    pub const ALL: &[Self] =
        &[C11, Cpp14, Cpp17, Cpp20, Cpp23, Rust, Python, PyPy, Java, Kotlin, Node, Go];

    /// As `--language` spells it.
    pub fn name(self) -> &'static str {
        match self {
            C11 => "c11",
            Cpp17 => "c++17",
            Cpp20 => "c++20",
            Cpp14 => "c++14",
            Cpp23 => "c++23",
            Rust => "rust",
            Python => "python",
            PyPy => "pypy",
            Java => "java",
            Kotlin => "kotlin",
            Node => "node",
            Go => "go",
        }
    }

    /// The language that a file's extension shows.
    pub fn of_source(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => C11,
            "cpp" | "cc" | "cxx" | "c++" => Cpp17,
            "rs" => Rust,
            "py" => Python,
            "java" => Java,
            "kt" => Kotlin,
            "js" | "cjs" | "mjs" => Node,
            "go" => Go,
            _ => return None,
        })
    }

    /// An interpreter named as the command gets its language's allowances too.
    pub(crate) fn of_command(program: &OsStr) -> Option<Self> {
        let name = Path::new(program).file_name()?.to_string_lossy();
        Some(match name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.') {
            "python" => Python,
            "pypy" => PyPy,
            "java" => Java,
            "kotlin" => Kotlin,
            "node" | "nodejs" => Node,
            _ => return None,
        })
    }
}

pub(crate) fn limits(language: Option<Language>, compiled: Limits) -> Limits {
    let (seconds, megabytes) = (compiled.time, compiled.memory >> 20);
    let (time, extra_seconds, memory) = match language {
        None | Some(C11 | Cpp14 | Cpp17 | Cpp20 | Cpp23) => (seconds, 0, megabytes),
        Some(Rust) => (seconds, 0, megabytes + 16),
        Some(Python) => (3 * seconds, 2, 2 * megabytes + 32),
        Some(PyPy) => (3 * seconds, 2, 2 * megabytes + 128),
        Some(Java | Kotlin) => (2 * seconds, 1, 2 * megabytes + 16),
        Some(Node) => (3 * seconds, 2, 2 * megabytes),
        Some(Go) => (seconds, 2, megabytes + 512),
    };
    Limits { time: time + Duration::from_secs(extra_seconds), memory: memory << 20 }
}
