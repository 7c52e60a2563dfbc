//! The `gridjudge` command.

mod arguments;
mod check;
mod generate;
#[cfg(target_os = "linux")]
mod huge_page;
mod input;
mod progress;
mod solve;
mod terminal;
mod validate;

use std::process::ExitCode;

use clap::Parser;

use arguments::Command;

/// How a command that did its job ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Fine,
    Finding,
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
    };
    match result {
        Ok(Status::Fine) => ExitCode::SUCCESS,
        Ok(Status::Finding) => ExitCode::from(1),
        Err(error) => {
            terminal::complain(&error);
            ExitCode::from(2)
        }
    }
}
