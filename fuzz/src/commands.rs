//! What a target's program does besides fuzzing: `fmt FILE` and `keep FILE NAME`.
//!
//! Shrinking runs the solvers, which may crash or hang on this very input. So a child process does it, and
//! if that dies, the input is taken as it is.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, panic};

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

use crate::execution::Execution;
use crate::found::Found;

const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// The first argument of the child.
const SHRINK: &str = "shrink";
/// The child's status when the input does not fail. `fuzz/run` knows it too.
const PASSES: i32 = 3;
const ERROR: i32 = 2;
/// Shrinking gives up by itself in about a third of this.
const HANG: Duration = Duration::from_secs(60);

/// One fuzz target.
pub struct Target {
    /// As cargo-fuzz knows it.
    pub name: &'static str,
    /// What it makes of the fuzzer's bytes.
    pub execution: fn(&[u8]) -> Box<dyn Execution>,
}

enum Action<'a> {
    Show,
    Keep { name: &'a str },
}

impl Target {
    /// If the arguments are one of the commands, runs it and ends the process.
    pub fn serve_command(&self) {
        let arguments: Vec<String> =
            env::args_os().map(|word| word.display().to_string()).collect();
        let words: Vec<&str> = arguments.iter().skip(1).map(String::as_str).collect();
        let result = match words[..] {
            ["fmt", file] => self.run(file, &Action::Show),
            ["keep", file, name] => self.run(file, &Action::Keep { name }),
            [SHRINK, file] => self.run_as_child(file, &Action::Show),
            [SHRINK, file, name] => self.run_as_child(file, &Action::Keep { name }),
            _ => return,
        };
        match result {
            Ok(Some(text)) => {
                print!("{text}");
                process::exit(0)
            }
            Ok(None) => process::exit(PASSES),
            Err(error) => {
                eprintln!("error: {error:#}");
                process::exit(ERROR)
            }
        }
    }

    /// What `fmt` prints for the file that cargo-fuzz has named last.
    pub fn describe_last_argument(&self) -> String {
        let file = env::args_os().next_back().unwrap_or_default().display().to_string();
        self.run(&file, &Action::Show)
            .unwrap_or_else(|error| Some(format!("{error:#}")))
            .unwrap_or_default()
    }

    /// What to print, or `None` if there is nothing to keep.
    fn run(&self, file: &str, action: &Action<'_>) -> Result<Option<String>> {
        let bytes = fs_err::read(file)?;
        let mut child = Command::new(env::current_exe()?);
        child.args([SHRINK, file]).env_remove("RUST_LIBFUZZER_DEBUG_PATH");
        if let Action::Keep { name } = action {
            let is_plain =
                name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            ensure!(is_plain && !name.is_empty(), "a name has only letters, digits, '-' and '_'");
            child.arg(name);
        }
        let mut output = tempfile::tempfile()?;
        child.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
        let mut child = child.spawn().context("cannot start a copy of this program")?;
        let status = child.wait_timeout(HANG)?;
        child.kill()?;
        child.wait()?;
        let mut said = Vec::new();
        output.rewind()?;
        output.read_to_end(&mut said)?;
        let said = String::from_utf8_lossy(&said);

        let ending = match (status.map(|status| status.code()), action) {
            (Some(Some(0)), _) => return Ok(Some(said.into())),
            (Some(Some(ERROR)), _) => bail!("{}", said.trim_start_matches("error: ").trim_end()),
            (Some(Some(PASSES)), Action::Show) => {
                return Ok(Some((self.execution)(&bytes).unshrunk().report));
            }
            (Some(Some(PASSES)), Action::Keep { .. }) => return Ok(None),
            (Some(_), _) => "ends the process",
            (None, _) => "was still running after a minute",
        };
        let mut found = (self.execution)(&bytes).unshrunk();
        found.report += &format!("This input {ending}, so it is not shrunk.\n");
        self.act(&found, file, action).map(Some)
    }

    fn run_as_child(&self, file: &str, action: &Action<'_>) -> Result<Option<String>> {
        // libFuzzer's hook would abort.
        drop(panic::take_hook());
        let found = (self.execution)(&fs_err::read(file)?).shrunk();
        found.map(|found| self.act(&found, file, action)).transpose()
    }

    fn act(&self, found: &Found, file: &str, action: &Action<'_>) -> Result<String> {
        let workspace = fs_err::canonicalize(WORKSPACE)?;
        let from_workspace =
            |path: &Path| path.strip_prefix(&workspace).unwrap_or(path).display().to_string();
        let last_line = match action {
            Action::Show => {
                let file = from_workspace(Path::new(file));
                format!(
                    "To keep it as a test: fuzz/run {} keep {} NAME",
                    self.name,
                    shlex::try_quote(&file)?
                )
            }
            Action::Keep { name } => {
                let paths: Vec<String> =
                    found.keep(&workspace, name)?.iter().map(|path| from_workspace(path)).collect();
                format!("`cargo test --workspace` now tries it. Commit {}.", paths.join(" and "))
            }
        };
        Ok(format!("{}{last_line}\n", found.report))
    }
}
