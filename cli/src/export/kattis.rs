//! The layout of a Kattis problem package. Each tool reads a version of its own.

use std::path::Path;

use anyhow::Result;
use gridjudge_differential::output::trimmed_lines;
use gridjudge_engine::{Exported, ExportedProgram};

use super::cases::Named;
use super::files::{self, Files};
use crate::arguments::Format;
use crate::output;

/// DOMjudge keeps so many MiB of the memory limit for the JVM itself.
const JVM_MEMORY: u64 = 128;
/// Java gets a heap of the problem's own limit, or at least this.
const AMPLE_HEAP: u64 = 256;
/// The format's usual limit on output, in MiB.
const USUAL_OUTPUT: usize = 8;

pub(super) fn files(
    name: &str,
    contents: Exported,
    format: Format,
    folder: &Path,
    mut cases: Vec<Named>,
) -> Result<Files> {
    let short_name = folder.file_name().unwrap_or_default().to_string_lossy();
    if !short_name.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit()) {
        output::warning(
            "Kattis takes the folder's name for the problem's, and allows only a-z and 0-9 in it",
        );
    }
    let statement = contents.statement.unwrap_or_else(|| {
        output::warning(&format!("{name} declares no statement, so the package's is empty"));
        ""
    });
    contents.warnings.iter().for_each(|warning| output::warning(warning));
    let (title, body) = statement
        .strip_prefix("# ")
        .and_then(|rest| rest.split_once('\n'))
        .unwrap_or((name, statement));
    let tex = super::tex::statement(title.trim(), body);

    let mut files =
        vec![("problem.yaml".to_owned(), config(&contents, title.trim(), format, &cases))];
    files.push(match format {
        Format::Domjudge => ("problem_statement/problem.en.tex".into(), tex),
        Format::Bapctools => ("statement/problem.en.tex".into(), tex),
        _ => ("statement/problem.en.md".into(), body.trim_start().into()),
    });
    if format == Format::Bapctools {
        // Without these flags, it expects any validator to pass other blanks and other letter case.
        let flags = "output_validator_args: [case_sensitive, space_change_sensitive]\n";
        for group in ["sample", "secret", "valid_output"] {
            files.push((format!("data/{group}/test_group.yaml"), flags.into()));
        }
    } else {
        // DOMjudge reads its limit and its statement from these.
        let seconds = contents.time_limit.as_secs_f64();
        files.push(("domjudge-problem.ini".into(), format!("timelimit='{seconds}'\n")));
        files.push(("problem.txt".into(), statement.into()));
    }
    files.extend(program(
        "submissions/accepted",
        "reference",
        contents.solution.unwrap_or_default(),
    ));
    files.extend(program(
        "input_validators",
        "validator",
        contents.validator.map(files::input_validator).unwrap_or_default(),
    ));
    let place = match format {
        Format::Domjudge => "output_validators/validator",
        Format::Bapctools => "output_validator",
        // problemtools takes each entry of that folder for a program.
        _ => "output_validator/validator",
    };
    files.extend(
        files::output_validator(contents.checker)
            .into_iter()
            .map(|(name, text)| (format!("{place}/{name}"), text)),
    );

    let mut files: Files = files.into_iter().map(|(path, text)| (path, text.into())).collect();
    // A package needs a sample, and a secret case.
    if let [first, _, ..] = &mut cases[..] {
        first.is_sample = true;
    }
    for mut case in cases {
        // It warns of blanks at the end of a line, which no exported output validator counts.
        if format == Format::Bapctools {
            let answer = case.answer.bytes()?;
            case.answer =
                Vec::from_iter(trimmed_lines(&answer).flat_map(|line| [line, b"\n"].concat()))
                    .into();
        }
        let folder = if case.is_sample { "data/sample/" } else { "data/secret/" };
        files.extend(case.files(folder, "ans"));
    }
    Ok(files)
}

/// A program of several files gets a folder of its own.
fn program(place: &str, folder: &str, files: ExportedProgram) -> ExportedProgram {
    let place = if files.len() > 1 { format!("{place}/{folder}") } else { place.into() };
    files.into_iter().map(|(name, text)| (format!("{place}/{name}"), text)).collect()
}

fn config(contents: &Exported, title: &str, format: Format, cases: &[Named]) -> String {
    let version = match format {
        Format::Domjudge => "legacy",
        Format::Bapctools => "2025-09",
        _ => "2023-07-draft",
    };
    // A JSON string is a YAML string too.
    let title = serde_json::Value::from(title);
    let uuid = uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_OID, contents.identity.as_bytes());
    let mut config = format!("problem_format_version: {version}\nname: {title}\nuuid: {uuid}\n");
    if format == Format::Domjudge {
        config += "validation: custom\nlimits:\n";
    } else {
        let seconds = contents.time_limit.as_secs_f64();
        config += &format!("limits:\n  time_limit: {seconds:?}\n");
        // The limit must be a multiple of this, which is usually a second.
        if seconds.fract() != 0.0 {
            config += &format!("  time_resolution: {seconds:?}\n");
        }
    }

    let own_memory = contents.memory_limit >> 20;
    let memory = own_memory.max(own_memory.min(AMPLE_HEAP) + JVM_MEMORY);
    config += &format!("  memory: {memory}\n");
    let longest = cases.iter().map(|case| case.answer.size()).max().unwrap_or_default();
    let output = (4 * longest).div_ceil(1 << 20);
    if output > USUAL_OUTPUT {
        config += &format!("  output: {output}\n");
    }
    config
}
