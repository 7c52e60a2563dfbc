//! The command line of gridjudge, over any table of problems.
//!
//! ```no_run
//! # use gridjudge_problems::MECHO as MY_PROBLEM;
//! fn main() -> std::process::ExitCode {
//!     gridjudge::run([&MY_PROBLEM])
//! }
//! ```

mod arguments;
#[cfg(unix)]
mod cache;
mod check;
#[cfg(unix)]
mod columns;
mod export;
mod generate;
#[cfg(unix)]
mod grade;
mod guard;
mod input;
#[cfg(unix)]
mod judge;
mod lookup;
#[cfg(unix)]
mod options;
mod output;
mod problem;
mod progress;
mod replace;
mod replay;
mod sandbox;
mod solve;
mod status;
mod style;
mod table;
mod trace;
mod validate;
mod wording;
#[cfg(unix)]
mod work;
#[cfg(unix)]
mod zipped;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use gridjudge_differential::Problem;

use arguments::Command;
use status::Status;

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

fn dispatch() -> Result<Status> {
    #[cfg(unix)]
    if let Some(served) = gridjudge_runner::serve_if_helper() {
        return served.map(|()| Status::Fine);
    }
    match Command::parse() {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        #[cfg(unix)]
        Command::Judge(arguments) => judge::run(&arguments),
        #[cfg(unix)]
        Command::Stress(arguments) => judge::stress(&arguments),
        #[cfg(unix)]
        Command::Grade(arguments) => grade::run(&arguments),
        #[cfg(not(unix))]
        Command::Judge(_) | Command::Stress(_) | Command::Grade(_) => {
            anyhow::bail!(status::NEEDS_UNIX)
        }
        Command::Guard(arguments) => guard::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Trace(arguments) => trace::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), table::command(), &mut script);
            output::print(script).map(|()| Status::Fine)
        }
    }
}
