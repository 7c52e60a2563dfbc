//! Naming the sandbox where it is plainly the cause of a failure.

use crate::note::{Note, NoteKind};

use gridjudge_languages::errors::{tells_of_refusal, useful_part};
use gridjudge_runner::{Breach, Run};

const WAY_OUT: &str = "For code that you trust, --no-sandbox turns it off.";

/// For a confined compiler's errors.
pub(crate) fn of_compiler(errors: &str) -> Option<Note> {
    // Quoted source is indented.
    errors.lines().any(|line| !line.starts_with(' ') && tells_of_refusal(line)).then(|| {
        NoteKind::Hint.note(format!(
            "The compiler was refused a file. In the sandbox it can read only its toolchain and the \
             sources beside yours. {WAY_OUT}"
        ))
    })
}

/// For a confined program's failure.
pub(crate) fn of_run(run: &Run) -> Option<Note> {
    let has_too_long_file =
        run.exit.signal() == Some(libc::SIGXFSZ) || run.stderr.contains("ile too large");
    let cause = if let Some(breach) = run.breach.or(has_too_long_file.then_some(Breach::Scratch)) {
        format!("It {breach}, which the sandbox does not allow.")
    } else if tells_of_refusal(useful_part(&run.stderr)) {
        "It says that something was not permitted. In the sandbox it can read only its input and its \
         sources, write only in its own folder, and use no network."
            .into()
    } else {
        return None;
    };
    Some(NoteKind::Hint.note(format!("{cause} {WAY_OUT}")))
}
