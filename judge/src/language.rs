//! The languages, and the time and memory that BOJ allowed each.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use gridjudge_differential::Limits;
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

/// A language that the judge can build.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "each is its own name")]
pub enum Language {
    C11,
    #[strum(to_string = "c++14")]
    Cpp14,
    #[strum(to_string = "c++17")]
    Cpp17,
    #[strum(to_string = "c++20")]
    Cpp20,
    #[strum(to_string = "c++23")]
    Cpp23,
    Rust,
    Python,
    PyPy,
    Java,
    Kotlin,
    Node,
    Go,
}

use Language::*;

impl Language {
    /// Whether it needs an interpreter or a virtual machine.
    pub(crate) fn is_slow_to_start(self) -> bool {
        matches!(self, Python | PyPy | Java | Kotlin | Node)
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
    let seconds = compiled.time;
    let megabytes = compiled.memory >> 20;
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
