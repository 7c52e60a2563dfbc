//! Printing results and errors, and making foreign text safe to show.

use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const HEADING: Style = Style::new().bold();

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

pub(crate) fn complain(error: &anyhow::Error) {
    let message = printable(&format!("{error:#}"));
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {message}");
}

/// Foreign text with its control characters spelled out, apart from line feeds and tabs.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\n' | '\t' | '\\' | '\'' | '"' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// Whether an input is small enough to put on a screen.
pub(crate) fn fits_screen(input: &str) -> bool {
    input.len() <= 1500 && input.lines().count() <= 36
}

/// The start of a pipeline that feeds this input to a command.
pub(crate) fn printf(input: &str) -> String {
    let format = input.replace('\\', r"\\").replace('%', "%%").replace('\'', r"\047");
    format!("printf '{}'", format.replace('\n', r"\n").replace('\r', r"\r"))
}

/// One word for a shell.
pub(crate) fn quoted(word: &str) -> String {
    printable(&shlex::try_quote(word).unwrap_or_default())
}
