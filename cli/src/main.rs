//! The `gridjudge` command.

mod arguments;
mod check;
mod generate;
#[cfg(all(target_os = "linux", feature = "huge-pages"))]
mod huge_page;
mod input;
#[cfg(unix)]
mod judge;
mod progress;
mod solve;
mod terminal;
mod trace;
mod validate;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use arguments::Command;

/// How a command that did its job ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Fine,
    Finding,
}

fn run() -> Result<Status> {
    #[cfg(unix)]
    if let Some(served) = judge::serve_if_helper() {
        return served.map(|()| Status::Fine);
    }
    match Command::parse() {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        #[cfg(unix)]
        Command::Judge(arguments) => judge::run(&arguments),
        #[cfg(not(unix))]
        Command::Judge(_) => anyhow::bail!("judge needs Unix; on Windows, run it under WSL"),
        Command::Trace(arguments) => trace::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "gridjudge", &mut script);
            terminal::print(&String::from_utf8(script)?).map(|()| Status::Fine)
        }
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(Status::Fine) => ExitCode::SUCCESS,
        Ok(Status::Finding) => ExitCode::from(1),
        Err(error) => {
            terminal::complain(&error);
            ExitCode::from(2)
        }
    }
}
