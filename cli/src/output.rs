//! Printing results and errors.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

use crate::style::{BAD, NOTICE, printable};

/// Prints exactly these bytes.
pub(crate) fn print(text: &str) -> Result<()> {
    write_all(io::stdout().lock(), text)
}

/// Prints text whose styles are dropped unless it goes to a terminal that wants them.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write_all(anstream::stdout().lock(), text)
}

fn write_all(mut output: impl Write, text: &str) -> Result<()> {
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        // The reader has seen enough. The exit status still tells the result.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub(crate) fn error(error: &anyhow::Error) {
    let message = printable(&format!("{error:#}"));
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {message}");
}

pub(crate) fn warning(message: &str) {
    let _ = writeln!(anstream::stderr(), "{NOTICE}warning:{NOTICE:#} {}", printable(message));
}

pub(crate) fn print_json(object: &impl serde::Serialize) -> Result<()> {
    print(&(serde_json::to_string(object)? + "\n"))
}
