//! How to build, beyond what the language says.

use std::path::PathBuf;

use gridjudge_runner::NamedFiles;

/// How to build, beyond what the language says.
#[derive(Clone, Default)]
pub struct Settings {
    /// What the program is for.
    pub usage: Use,
    /// Which standards of C++ are tried.
    pub standard: Standard,
    /// How a JVM's memory is bounded.
    pub heap: Heap,
    /// A folder that is searched for headers last.
    pub headers: Option<PathBuf>,
    /// Further files that it may read, as it is built and as it runs.
    pub shared: Vec<PathBuf>,
    /// Further files that it also finds in the folder where it runs.
    pub data: Vec<PathBuf>,
    /// The files that it may use in place of its standard streams.
    pub files: Option<NamedFiles>,
    /// How much it may print, if that is more than the usual.
    pub output_limit: usize,
}

/// What a program is for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Use {
    /// It solves the problem, and its speed counts.
    #[default]
    Solution,
    /// It validates, checks or interacts. A quick build matters more than a quick run.
    Tool,
    /// It is a tool that makes an input from a seed.
    Generator,
}

/// Which standards of C++ are tried.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Standard {
    /// Only the language's own.
    #[default]
    Exact,
    /// A source that is not C++17 is tried as C++23.
    OrNewest,
}

/// How a JVM's memory is bounded.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Heap {
    /// As on BOJ, the heap may be far larger than the limit, and the resident size decides.
    #[default]
    Large,
    /// As on Kattis, the heap is as large as the limit, and the JVM's own memory comes on top.
    Limit,
}
