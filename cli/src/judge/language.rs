//! Each language's allowances, and how BOJ built and ran it.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use gridjudge_harness::Problem;

use super::runner::Limits;

/// How a source file becomes a command.
pub(super) enum Build {
    /// The compiler and its flags. The source, `-o` and the executable follow, then `libraries`.
    Native {
        compiler: &'static [&'static str],
        libraries: &'static [&'static str],
    },
    Python,
    Java,
}

pub(super) struct Language {
    /// Times this, plus these seconds.
    time: (u32, u64),
    /// Times this, plus these MiB.
    memory: (u64, u64),
    /// Fewer where each run is slow to start.
    pub(super) default_cases: u64,
}

const NATIVE: Language = Language { time: (1, 0), memory: (1, 0), default_cases: 6000 };
const PYTHON: Language = Language { time: (3, 2), memory: (2, 32), default_cases: 500 };
const PYPY: Language = Language { time: (3, 2), memory: (2, 128), default_cases: 500 };
const JAVA: Language = Language { time: (2, 1), memory: (2, 16), default_cases: 400 };

/// macOS cannot link statically.
const C_LIBRARIES: &[&str] = if cfg!(target_os = "linux") { &["-lm", "-static"] } else { &["-lm"] };
const C: Build = Build::Native {
    compiler: &["gcc", "-O2", "-std=gnu11", "-DONLINE_JUDGE", "-DBOJ", "-x", "c"],
    libraries: C_LIBRARIES,
};
const CPP: Build = Build::Native {
    compiler: &["g++", "-O2", "-std=gnu++17", "-DONLINE_JUDGE", "-DBOJ", "-x", "c++"],
    libraries: C_LIBRARIES,
};
const RUST: Build = Build::Native {
    compiler: &["rustc", "-O", "--edition=2021", "--crate-name=main"],
    libraries: &[],
};

impl Language {
    pub(super) fn of_source(path: &Path) -> Option<(&'static Self, Build)> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => (&NATIVE, C),
            "cpp" | "cc" | "cxx" | "c++" => (&NATIVE, CPP),
            "rs" => (&NATIVE, RUST),
            "py" => (&PYTHON, Build::Python),
            "java" => (&JAVA, Build::Java),
            _ => return None,
        })
    }

    /// An interpreter named as the command gets its language's allowances too.
    pub(super) fn of_command(program: &OsStr) -> &'static Self {
        let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy();
        match name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.') {
            "python" => &PYTHON,
            "pypy" => &PYPY,
            "java" | "kotlin" => &JAVA,
            _ => &NATIVE,
        }
    }

    pub(super) fn limits(&self, problem: &Problem) -> Limits {
        Limits {
            time: problem.time_limit * self.time.0 + Duration::from_secs(self.time.1),
            memory: (problem.memory_limit * self.memory.0 + self.memory.1) << 20,
        }
    }
}
