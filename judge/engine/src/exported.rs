//! What another judge needs of a problem, apart from its cases.

use std::time::Duration;

/// What another judge needs of a problem, apart from its cases.
pub struct Exported {
    /// No other problem has the same.
    pub identity: String,
    /// For one case.
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: u64,
    /// In Markdown.
    pub statement: Option<&'static str>,
    /// The input that the statement shows.
    pub sample: Option<&'static str>,
    /// A right program.
    pub solution: Option<ExportedProgram>,
    /// It says whether an input is legal.
    pub validator: Option<(ExportedProgram, Convention)>,
    /// It follows testlib's convention, and expects outputs without their last blanks.
    pub checker: Option<ExportedProgram>,
    /// What the user should know, if a package is made.
    pub warnings: Vec<String>,
}

/// The name and the text of each file of a program. The first is its source.
pub type ExportedProgram = Vec<(String, String)>;

/// How a validator says that an input is legal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// By status 0.
    Testlib,
    /// By status 42.
    Kattis,
}
