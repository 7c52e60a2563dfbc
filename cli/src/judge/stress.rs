//! Judging against a problem of programs, and the command that replays a failure there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_harness::{Origin, fits_screen};
use gridjudge_judge::{NoteKind, Options, Outcome, Programs, Stress, defer_interrupts};
use tempfile::TempDir;

use super::Verdict;
use crate::arguments::{self, Judging};
use crate::lookup::Named;
use crate::progress::Progress;
use crate::replay::{self, flag};
use crate::{Status, table};

pub(crate) fn stress(arguments: &arguments::Stress) -> Result<Status> {
    let arguments::Stress {
        judging,
        against,
        generators,
        validator,
        checker,
        checker_style,
        tolerance,
    } = arguments;
    let stress = Stress {
        reference: against.clone(),
        generators: generators.iter().map(|typed| with_arguments(typed)).collect::<Result<_>>()?,
        validator: validator.clone(),
        checker: checker.clone(),
        style: checker_style.unwrap_or_default(),
    };
    let command = [
        "stress".to_owned(),
        flag("--against", Some(against)),
        generators.iter().map(|typed| flag("--gen", Some(typed))).collect(),
        flag("--validator", validator.as_deref()),
        flag("--checker", checker.as_deref()),
        checker_style.map_or(String::new(), |style| format!(" --checker-style {style}")),
        tolerance.map_or(String::new(), |tolerance| format!(" --tolerance {tolerance:e}")),
    ];
    let mut options = judging.options()?;
    options.comparison.tolerance = *tolerance;
    of_programs(None, &command.concat(), judging, &options, || {
        Programs::of_stress(&stress, &options)
    })
}

/// Splits what `--gen` was given as a shell would, unless the whole of it is a file's name.
fn with_arguments(typed: &Path) -> Result<(PathBuf, Vec<String>)> {
    let Some(text) = typed.to_str().filter(|_| !typed.is_file()) else {
        return Ok((typed.into(), Vec::new()));
    };
    let words =
        shlex::split(text).with_context(|| format!("--gen {text} has an unclosed quote"))?;
    let (file, arguments) = words.split_first().context("--gen names no file")?;
    Ok((file.into(), arguments.into()))
}

/// `command` is the part of the command line that names the problem.
pub(super) fn of_programs(
    named: Option<&Named>,
    command: &str,
    judging: &Judging,
    options: &Options,
    open: impl FnOnce() -> Result<Programs>,
) -> Result<Status> {
    let (verdict, saved) = defer_interrupts(|| {
        let (problem, progress) = (open()?, Progress::new());
        let report =
            problem.judge(&judging.submission(), options, &|activity| progress.count(activity))?;
        let mut verdict = Verdict::new(named, &judging.cases, report);
        verdict.turns = problem.generators().len() as u64;
        let Outcome::Failed(found) = &verdict.report.outcome else { return Ok((verdict, Ok(()))) };

        // An input that no command makes again is saved unasked, unless the screen has it.
        let is_lost = verdict.report.notes.iter().any(|note| note.kind == NoteKind::Generator);
        let must_save = is_lost || named.is_none() && !fits_screen(&found.smallest.input);
        let folder = match &judging.save {
            None if must_save => Some(TempDir::with_prefix("counterexample-")?.keep()),
            asked => asked.clone(),
        };
        let cases = match (found.seed, &found.origin) {
            (Some(seed), _) => {
                let turns = problem.generators().iter().filter(|generator| !generator.1).count();
                format!(" --seed {seed} --cases {turns}")
            }
            (None, Origin::File(_)) => {
                flag("--tests", judging.cases.tests.as_deref()) + " --cases 0"
            }
            (None, _) => flag("--tests", folder.as_deref().filter(|_| is_lost)) + " --cases 0",
        };
        let words = judging
            .command
            .iter()
            .map(|word| format!(" {}", replay::word(&word.to_string_lossy())));
        let program = judging.source.as_deref().map(|source| format!(" {}", replay::path(source)));
        let (source, words) = (program.unwrap_or_default(), words.collect::<String>());
        let (limits, dashes) =
            (judging.run.limit_flags(), if words.is_empty() { "" } else { " --" });
        verdict.replay =
            Some(format!("{} {command}{source}{cases}{limits}{dashes}{words}", table::command()));
        let saved =
            verdict.save(folder.as_deref(), |folder, failure| problem.save(folder, failure));
        Ok((verdict, saved))
    })?;
    verdict.print(judging.cases.json, saved)
}
