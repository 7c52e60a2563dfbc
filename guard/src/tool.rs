//! Running git, Cargo and benches.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// What a command prints. If it fails, the error has what it said on standard error.
pub(crate) fn output(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.get_program().display().to_string();
    let output =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {name}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} ended with {}:\n{}", output.status, complaint.trim());
    Ok(output.stdout)
}

/// The same as text, without the last line's end.
pub(crate) fn text(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&output(command)?).trim_end_matches(['\n', '\r']).to_owned())
}
