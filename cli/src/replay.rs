//! Shell commands that feed a failing input to another command.

use std::path::Path;

use gridjudge_harness::{Origin, fits_screen};

use crate::style::printable;

/// `command` with this input on its standard input. `origin` is where a long one can be had.
pub(crate) fn feed(input: &str, origin: &Origin, command: &str) -> String {
    match origin {
        Origin::Generated(recipe) if !fits_screen(input) => format!("{recipe} | {command}"),
        Origin::File(path) if !fits_screen(input) => from_file(path, command),
        _ => {
            let format = input.replace('\\', r"\\").replace('%', "%%").replace('\'', r"\047");
            format!("printf '{}' | {command}", format.replace('\n', r"\n").replace('\r', r"\r"))
        }
    }
}

pub(crate) fn from_file(path: &Path, command: &str) -> String {
    format!(
        "{command} < {}",
        printable(&shlex::try_quote(&path.to_string_lossy()).unwrap_or_default())
    )
}
