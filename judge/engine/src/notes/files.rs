//! Programs that take a file for a standard stream. Each hint comes from giving them that file.

use anyhow::Result;
use gridjudge_languages::errors::{MISSING_FILE, says};

use super::experiments::Experiments;
use crate::failure::FailedRun;
use crate::note::{Note, NoteKind};
use gridjudge_formats::Fault;
use gridjudge_runner::{Job, Run};

pub(super) fn hint(
    experiments: &mut Experiments<'_, '_>,
    failure: &FailedRun,
) -> Result<Option<Note>> {
    if !matches!(failure.fault, Fault::WrongAnswer | Fault::Crash) {
        return Ok(None);
    }
    let input = &failure.case.input;
    let program = experiments.program();
    let pool = &experiments.program().pool;
    let mut job = program.job.for_answer(failure.answer().map_or(0, <[u8]>::len));
    let is_alike = |run: &Run| (&run.stdout, run.exit) == (&failure.run.stdout, failure.run.exit);

    let uses_output_path = pool.with_runner(&job, |runner| {
        let output = runner.file("output");
        runner.run(&job.clone().with("OUTPUT_PATH", output.display()), input)?;
        Ok(output.exists())
    })?;
    if uses_output_path {
        return Ok(Some(NoteKind::Hint.note(
            "It writes to the file that OUTPUT_PATH names, as on HackerRank. This judge sets no \
             such variable, so print the answer to standard output.",
        )));
    }

    job.watches_input = true;
    let run = program.run(&job, input)?;
    if input.size() == 0 || !run.ignored_input || !is_alike(&run) {
        return Ok(None);
    }
    // With named files, a program need not read standard input.
    if job.files.is_some() {
        return Ok(None);
    }
    for files in experiments.builder.possible_files() {
        let with_files = Job { files: Some(files.clone()), ..job.clone() };
        if !is_alike(&pool.run(&with_files, input)?) {
            return Ok(Some(NoteKind::Hint.note(format!(
                "It never read standard input, but it reads {}. If the problem asks for named \
                 files, add --io {files}.",
                files.input
            ))));
        }
    }
    let text = match failure.fault {
        Fault::Crash if says(&run.stderr, MISSING_FILE) => {
            "It never read standard input, and says that a file is missing. A judge gives the input \
             on standard input, unless the problem asks for named files; --io NAME is for those."
        }
        // A program that crashed might have gone on to read.
        Fault::Crash => return Ok(None),
        _ => "It never read standard input. A judge gives the input there.",
    };
    Ok(Some(NoteKind::Hint.note(text)))
}
