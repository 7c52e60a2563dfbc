//! What a package says of its problem, apart from the cases.

use anyhow::{Result, ensure};
use gridjudge_differential::{AnyProblem, Limits, Problem, SourceFile};

use super::Files;
use crate::problem::{Opened, Parts};

/// It compares outputs as BOJ did, which the format's default validator cannot.
const COMPARISON: &str = include_str!("compare.cpp");
/// With this before it, a program in testlib's convention follows Kattis's.
#[cfg(unix)]
const ADAPTER: &str = include_str!("adapter.h");
const TRIMMED: &str = include_str!("trimmed.h");

pub(super) struct Contents {
    pub(super) name: String,
    /// No other problem has the same.
    pub(super) identity: String,
    pub(super) limits: Limits,
    /// In Markdown.
    pub(super) statement: Option<&'static str>,
    /// The input that the statement shows.
    pub(super) sample: Option<&'static str>,
    /// Each of these has the files of one program, or none.
    pub(super) solution: Files,
    pub(super) input_validator: Files,
    pub(super) output_validator: Files,
    /// What the user should know, if a package is made.
    pub(super) warnings: Vec<String>,
}

impl Contents {
    pub(super) fn of(opened: &Opened<'_>) -> Result<Self> {
        match opened.parts {
            Parts::Functions(problem) => Self::of_functions(problem),
            #[cfg(unix)]
            Parts::Programs(package, _) => Self::of_programs(package, &opened.wording.stem),
        }
    }

    fn of_functions(problem: &Problem) -> Result<Self> {
        let Problem { name, command, .. } = problem;
        ensure!(
            problem.checker().is_none(),
            "{name} has several right answers, and another judge cannot run its checker, which is a Rust function"
        );
        let files = |file: SourceFile| vec![(file.name.to_owned(), file.text.to_owned())];
        let mut warnings = Vec::new();
        if problem.solution.is_none() {
            warnings
                .push(format!("{name} declares no solution, so add one in submissions/accepted"));
        }
        let input_validator = problem.strict_validator.map(files).unwrap_or_else(|| {
            warnings.push(format!("{name} declares no validator that stands alone, so the package's needs {command} on the PATH"));
            let call = serde_json::Value::from(vec![*command, "validate", name, "--strict"]);
            let script = format!("#!/usr/bin/env python3\nimport subprocess\nimport sys\n\nsys.exit(43 if subprocess.call({call}) else 42)\n");
            vec![("validate.py".to_owned(), script)]
        });
        Ok(Self {
            name: (*name).into(),
            identity: format!("{command}/{name}"),
            limits: problem.profile().limits,
            statement: problem.statement,
            sample: problem.sample().map(|sample| sample.input),
            solution: problem.solution.map(files).unwrap_or_default(),
            input_validator,
            output_validator: comparison(),
            warnings,
        })
    }

    #[cfg(unix)]
    fn of_programs(package: &gridjudge_judge::Package, name: &str) -> Result<Self> {
        let exported = package.exported()?;
        package.prepare(0)?;
        let mut warnings = Vec::new();
        if exported.validator.is_none() {
            warnings.push(format!("{name} has no validator, so add one in input_validators"));
        }
        Ok(Self {
            name: name.into(),
            identity: format!("{name}/{}", exported.solution.0[0].1),
            limits: package.profile().limits,
            statement: None,
            sample: None,
            solution: exported.solution.0,
            input_validator: exported
                .validator
                .map(|program| adapted(program.0, "INPUT"))
                .unwrap_or_default(),
            output_validator: exported
                .checker
                .map_or_else(comparison, |program| adapted(program.0, "OUTPUT")),
            warnings,
        })
    }
}

fn comparison() -> Files {
    vec![("compare.cpp".into(), COMPARISON.into()), ("trimmed.h".into(), TRIMMED.into())]
}

#[cfg(unix)]
fn adapted(mut files: Files, kind: &str) -> Files {
    let source = &mut files[0].1;
    *source = format!("#define VALIDATES_{kind}\n#include \"adapter.h\"\n{source}");
    files.extend([("adapter.h".into(), ADAPTER.into()), ("trimmed.h".into(), TRIMMED.into())]);
    files
}
