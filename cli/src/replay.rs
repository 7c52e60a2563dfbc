//! Shell commands that show a failure again.

use std::path::Path;

use gridjudge_differential::{Origin, fits_screen};

use crate::style::printable;

/// `command` with this input on its standard input. `origin` is where a long one can be had.
pub(crate) fn feed(input: &str, origin: &Origin, command: &str) -> String {
    match origin {
        Origin::Generated { words, .. } if !fits_screen(input) => format!("{words} | {command}"),
        Origin::Test(path) if !fits_screen(input) => from_file(path, command),
        _ => {
            let format = input.replace('\\', r"\\").replace('%', "%%").replace('\'', r"\047");
            format!("printf '{}' | {command}", format.replace('\n', r"\n").replace('\r', r"\r"))
        }
    }
}

pub(crate) fn from_file(file: &Path, command: &str) -> String {
    format!("{command} < {}", path(file))
}

/// A path as one word, which cannot pass for a flag.
pub(crate) fn path(path: &Path) -> String {
    let name = path.to_string_lossy();
    word(&format!("{}{name}", if name.starts_with('-') { "./" } else { "" }))
}

/// A folder as an argument that cannot pass for the name of a problem.
#[cfg(unix)]
pub(crate) fn folder(folder: &Path) -> String {
    let has_slash = folder.as_os_str().as_encoded_bytes().contains(&b'/');
    if has_slash { path(folder) } else { path(&Path::new(".").join(folder)) }
}

pub(crate) fn word(text: &str) -> String {
    printable(&shlex::try_quote(text).unwrap_or_default())
}

/// A flag and its file, after a space, if there is a file.
#[cfg(unix)]
pub(crate) fn flag(flag: &str, file: Option<&Path>) -> String {
    file.map_or(String::new(), |file| format!(" {flag} {}", path(file)))
}
