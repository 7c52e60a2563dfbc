//! The command line of gridjudge, over any table of problems.
//!
//! ```no_run
//! # use gridjudge_harness::problems::MECHO as MY_PROBLEM;
//! fn main() -> std::process::ExitCode {
//!     gridjudge::run([&MY_PROBLEM])
//! }
//! ```

mod arguments;
mod check;
mod export;
#[cfg(unix)]
mod folder;
mod generate;
#[cfg(unix)]
mod grade;
mod input;
#[cfg(unix)]
mod judge;
mod lookup;
mod output;
mod progress;
mod replace;
mod replay;
mod solve;
mod style;
mod table;
mod trace;
mod validate;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use gridjudge_harness::Problem;

use arguments::Command;
use lookup::Named::{BuiltIn, Folder};

/// How a command that did its job ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Fine,
    Finding,
}

/// Reads the process's arguments, and runs the command that they name on one of these problems.
/// Call it once, as the whole of `main`: the judge starts copies of the executable as its helpers.
///
/// # Panics
///
/// If there is no problem, or two share a name.
pub fn run(problems: impl IntoIterator<Item = &'static Problem>) -> ExitCode {
    table::set(problems.into_iter().collect());
    match dispatch() {
        Ok(Status::Fine) => ExitCode::SUCCESS,
        Ok(Status::Finding) => ExitCode::from(1),
        Err(error) => {
            output::error(&error);
            ExitCode::from(2)
        }
    }
}

/// A command that runs programs.
macro_rules! on_unix {
    ($command:expr) => {{
        #[cfg(not(unix))]
        anyhow::bail!("running programs needs Unix; on Windows, use WSL");
        #[cfg(unix)]
        $command
    }};
}

#[cfg_attr(not(unix), allow(unused_variables, reason = "some commands need Unix"))]
fn dispatch() -> Result<Status> {
    #[cfg(unix)]
    if let Some(served) = gridjudge_judge::serve_if_helper() {
        return served.map(|()| Status::Fine);
    }
    match Command::parse() {
        Command::Solve(arguments) => match arguments.lookup.find(&arguments.problem)? {
            BuiltIn(problem) => solve::run(problem, &arguments),
            Folder(path) => on_unix!(folder::solve(&path, &arguments)),
        },
        Command::Validate(arguments) => match arguments.lookup.find(&arguments.problem)? {
            BuiltIn(problem) => validate::run(problem, &arguments),
            Folder(path) => on_unix!(folder::validate(&path, &arguments)),
        },
        Command::Gen(arguments) => match arguments.lookup.find(&arguments.problem)? {
            BuiltIn(problem) => generate::run(problem, &arguments),
            Folder(path) => on_unix!(folder::generate(&path, &arguments)),
        },
        Command::Check(arguments) => {
            match arguments
                .problem
                .as_ref()
                .map(|named| arguments.lookup.find(named))
                .transpose()?
            {
                None => check::run(None, &arguments),
                Some(BuiltIn(problem)) => check::run(Some(problem), &arguments),
                Some(Folder(path)) => on_unix!(folder::check(&path, &arguments)),
            }
        }
        Command::Judge(arguments) => on_unix!(judge::run(&arguments)),
        Command::Stress(arguments) => on_unix!(judge::stress(&arguments)),
        Command::Grade(arguments) => on_unix!(grade::run(&arguments)),
        Command::Export(arguments) => export::run(&arguments),
        Command::Trace(arguments) => trace::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), table::command(), &mut script);
            output::print(&String::from_utf8(script)?).map(|()| Status::Fine)
        }
    }
}
