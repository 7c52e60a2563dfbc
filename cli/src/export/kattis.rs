//! The layout of a Kattis problem package. Each tool reads a version of its own.

use std::path::Path;

use gridjudge_differential::Problem;

use super::Files;
use super::cases::Named;
use crate::arguments::Format;
use crate::output;

pub(super) fn files(
    problem: &Problem,
    format: Format,
    folder: &Path,
    mut cases: Vec<Named>,
) -> Files {
    let Problem { name, command, memory_limit, .. } = problem;
    let short_name = folder.file_name().unwrap_or_default().to_string_lossy();
    if !short_name.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit()) {
        output::warning(
            "Kattis takes the folder's name for the problem's, and allows only a-z and 0-9 in it",
        );
    }
    let statement = problem.statement.unwrap_or_else(|| {
        output::warning(&format!("{name} declares no statement, so the package's is empty"));
        ""
    });
    let (title, body) = statement
        .strip_prefix("# ")
        .and_then(|rest| rest.split_once('\n'))
        .unwrap_or((name, statement));
    let tex = super::tex::statement(title.trim(), body);
    let seconds = problem.time_limit.as_secs_f64();
    // A JSON string is a YAML string too.
    let title = serde_json::Value::from(title.trim());
    let uuid = uuid(problem);
    let limits = format!("limits:\n  time_limit: {seconds:?}\n  memory: {memory_limit}\n");
    let (version, rest, flags) = match format {
        Format::Domjudge => (
            "legacy",
            format!("limits:\n  memory: {memory_limit}\nvalidator_flags: case_sensitive\n"),
            None,
        ),
        Format::Bapctools => {
            ("2025-09", limits, Some(("test_group", "output_validator_args: [case_sensitive]\n")))
        }
        _ => (
            "2023-07-draft",
            limits,
            Some(("testdata", "output_validator_flags: case_sensitive\n")),
        ),
    };
    let config = format!("problem_format_version: {version}\nname: {title}\nuuid: {uuid}\n{rest}");

    let mut files = vec![("problem.yaml".to_owned(), config)];
    files.extend(flags.map(|(name, text)| (format!("data/{name}.yaml"), text.to_owned())));
    files.push(match format {
        Format::Domjudge => ("problem_statement/problem.en.tex".into(), tex),
        Format::Bapctools => ("statement/problem.en.tex".into(), tex),
        _ => ("statement/problem.en.md".into(), body.trim_start().into()),
    });
    if format != Format::Bapctools {
        // DOMjudge reads its limit and its statement from these.
        files.push(("domjudge-problem.ini".into(), format!("timelimit='{seconds}'\n")));
        files.push(("problem.txt".into(), statement.into()));
    }
    match problem.solution {
        Some(file) => {
            files.push((format!("submissions/accepted/{}", file.name), file.text.to_owned()))
        }
        None => output::warning(&format!(
            "{name} declares no solution, so add one in submissions/accepted"
        )),
    }
    files.push(match problem.strict_validator {
        Some(file) => (format!("input_validators/{}", file.name), file.text.to_owned()),
        None => {
            output::warning(&format!("{name} declares no validator that stands alone, so the package's needs {command} on the PATH"));
            let call = serde_json::Value::from(vec![*command, "validate", name, "--strict"]);
            let script = format!("#!/usr/bin/env python3\nimport subprocess\nimport sys\n\nsys.exit(43 if subprocess.call({call}) else 42)\n");
            ("input_validators/validate.py".to_owned(), script)
        }
    });
    // A package needs a sample.
    if let Some(first) = cases.first_mut() {
        first.is_sample = true;
    }
    for case in cases {
        let folder = if case.is_sample { "data/sample/" } else { "data/secret/" };
        files.extend(case.files(folder, "ans"));
    }
    files
}

/// The same for every export of one problem.
fn uuid(problem: &Problem) -> uuid::Uuid {
    uuid::Uuid::new_v5(
        &uuid::Uuid::NAMESPACE_OID,
        format!("{}/{}", problem.command, problem.name).as_bytes(),
    )
}
