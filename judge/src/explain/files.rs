//! Programs that take a file for a standard stream. Each hint comes from giving them that file.

use std::fs;

use anyhow::Result;

use super::probe::Prober;
use crate::{Failure, Fault, Note, NoteKind, Run};

/// So many of the names in a source are tried.
const MOST_NAMES: usize = 4;

pub(super) fn hint(prober: &mut Prober<'_, '_>, failure: &Failure) -> Result<Option<Note>> {
    let Failure { fault: Fault::WrongAnswer | Fault::Crash, input, expected, .. } = failure else {
        return Ok(None);
    };
    let (program, pool) = (prober.program(), &prober.program().pool);
    let mut job = program.job.for_answer(expected.len());
    let is_alike = |run: &Run| (&run.stdout, run.exit) == (&failure.run.stdout, failure.run.exit);

    let mut runner = pool.new_runner()?;
    let output = runner.file("output");
    runner.run(&job.clone().with("OUTPUT_PATH", output.display()), input)?;
    if output.exists() {
        return Ok(Some(NoteKind::Hint.note(
            "It writes to the file that OUTPUT_PATH names, as on HackerRank. This judge sets no \
             such variable, so print the answer to standard output.",
        )));
    }

    job.watches_input = true;
    let run = program.run(&job, input)?;
    if input.is_empty() || !run.ignored_input || !is_alike(&run) {
        return Ok(None);
    }
    let names = prober.builder.quoted_names();
    let is_file =
        |name: &&String| !name.contains('/') && !name.starts_with('.') && !name.ends_with(".h");
    for name in names.iter().filter(is_file).take(MOST_NAMES) {
        let mut runner = pool.new_runner()?;
        // A name that no file can have is not the one.
        if fs::write(runner.file(name), input).is_ok() && !is_alike(&runner.run(&job, input)?) {
            return Ok(Some(NoteKind::Hint.note(format!(
                "It never read standard input, but it reads {name}. A judge gives the input on \
                 standard input, and not in a file."
            ))));
        }
    }
    // A program that crashed might have gone on to read.
    let says_missing =
        ["No such file", "no such file"].iter().any(|words| run.stderr.contains(words));
    Ok(match failure.fault {
        Fault::Crash => says_missing.then_some(
            "It never read standard input, and says that a file is missing. A judge gives the \
             input on standard input.",
        ),
        _ => Some("It never read standard input. A judge gives the input there."),
    }
    .map(|text| NoteKind::Hint.note(text)))
}
