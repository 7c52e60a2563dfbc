//! Printing results and errors.

use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::{Context, Result};

use crate::style::{BAD, NOTICE, printable};

/// Prints exactly these bytes.
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    write(io::stdout().lock(), |output| output.write_all(bytes.as_ref()))
}

/// Prints text whose styles are dropped unless it goes to a terminal that wants them.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write(anstream::stdout().lock(), |output| output.write_all(text.as_bytes()))
}

pub(crate) fn print_json(object: &impl serde::Serialize) -> Result<()> {
    write(BufWriter::new(io::stdout().lock()), |output| {
        serde_json::to_writer(&mut *output, object)?;
        writeln!(output)
    })
}

fn write<W: Write>(mut output: W, contents: impl FnOnce(&mut W) -> io::Result<()>) -> Result<()> {
    match contents(&mut output).and_then(|()| output.flush()) {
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
