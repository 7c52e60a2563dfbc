//! The files of a package.

use gridjudge_engine::{Convention, Data, ExportedProgram};

/// It compares outputs as BOJ did, which the format's default validator cannot.
const COMPARISON: &str = include_str!("compare.cpp");
/// With this before it, a program in testlib's convention follows Kattis's.
const ADAPTER: &str = include_str!("adapter.h");
const TRIMMED: &str = include_str!("trimmed.h");

/// Paths within the package, and their contents.
pub(super) type Files = Vec<(String, Data)>;

pub(super) fn input_validator(
    (program, convention): (ExportedProgram, Convention),
) -> ExportedProgram {
    match convention {
        Convention::Kattis => program,
        Convention::Testlib => adapted(program, "INPUT"),
    }
}

pub(super) fn output_validator(checker: Option<ExportedProgram>) -> ExportedProgram {
    match checker {
        Some(checker) => adapted(checker, "OUTPUT"),
        None => {
            vec![("compare.cpp".into(), COMPARISON.into()), ("trimmed.h".into(), TRIMMED.into())]
        }
    }
}

fn adapted(mut files: ExportedProgram, kind: &str) -> ExportedProgram {
    let source = &mut files[0].1;
    *source = format!("#define VALIDATES_{kind}\n#include \"adapter.h\"\n{source}");
    files.extend([("adapter.h".into(), ADAPTER.into()), ("trimmed.h".into(), TRIMMED.into())]);
    files
}
