//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};
use gridjudge_harness::{PROBLEMS, Problem};

/// Solve, cross-check, trace and judge three grid problems from the Baekjoon Online Judge:
/// mecho (5465), tornado (20057) and bomberman (16919)
#[derive(Parser)]
#[command(
    name = "gridjudge",
    version,
    defer = true,
    after_help = "\
Examples:
  gridjudge judge 16919 my.cpp       a verdict, and a tiny counterexample
  gridjudge solve mecho input.txt    the right answer
  gridjudge trace mecho input.txt    why it is right
  gridjudge check                    the fast solvers against the naive ones

Exit status: 0 fine, 1 a finding, 2 the command could not do its job."
)]
pub(crate) enum Command {
    /// Print the judge's output for an input
    #[command(after_help = "\
Examples:
  gridjudge solve tornado input.txt
  gridjudge gen mecho --shape maze | gridjudge solve 5465 --with bisect")]
    Solve(Solve),
    /// Check inputs against the statement's limits and guarantees
    #[command(after_help = "Example:\n  gridjudge validate mecho tests/*.in")]
    Validate(Validate),
    /// Print a legal input; the same arguments give the same bytes
    #[command(after_help = "\
Examples:
  gridjudge gen bomberman --seed 7 --side 6
  gridjudge gen mecho --list
  gridjudge gen mecho --shape maze > maze.in")]
    Gen(Gen),
    /// Compare the fast solvers with the naive references
    #[command(after_help = "\
Examples:
  gridjudge check
  gridjudge check mecho --seed 7 --seconds 60
  gridjudge check tornado --tests samples")]
    Check(Check),
}

#[derive(Args)]
pub(crate) struct Solve {
    /// Its name or BOJ number
    #[arg(value_parser = problem())]
    pub(crate) problem: &'static Problem,
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    /// fast or naive; also bisect for mecho, and recurrence for bomberman
    #[arg(long = "with", value_name = "METHOD", default_value = "fast")]
    pub(crate) method: String,
}

#[derive(Args)]
pub(crate) struct Validate {
    /// Its name or BOJ number
    #[arg(value_parser = problem())]
    pub(crate) problem: &'static Problem,
    /// The inputs, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(crate) files: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Gen {
    /// Its name or BOJ number
    #[arg(value_parser = problem())]
    pub(crate) problem: &'static Problem,
    /// A named full-size input, instead of a random one
    #[arg(long, value_name = "NAME")]
    pub(crate) shape: Option<String>,
    /// Which of the possible inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// The longest side allowed; may pass the statement's limit, up to 10000
    #[arg(long, value_name = "N")]
    pub(crate) side: Option<u32>,
    /// List the shapes
    #[arg(long, conflicts_with = "shape")]
    pub(crate) list: bool,
}

#[derive(Args)]
pub(crate) struct Check {
    /// Its name or BOJ number [default: all three]
    #[arg(value_parser = problem())]
    pub(crate) problem: Option<&'static Problem>,
    #[command(flatten)]
    pub(crate) hunt: Hunt,
}

/// Which cases to try.
#[derive(Args)]
pub(crate) struct Hunt {
    /// Which random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// How many random cases
    #[arg(long, value_name = "N")]
    pub(crate) cases: Option<u64>,
    /// Go on making random cases for this long, or until --cases is reached
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub(crate) seconds: Option<Duration>,
    /// Also try each NAME.in and NAME.out pair in this folder
    #[arg(long, value_name = "DIR", requires = "problem")]
    pub(crate) tests: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

impl Hunt {
    /// The most random cases to try.
    pub(crate) fn random_cases(&self, default: u64) -> u64 {
        self.cases.unwrap_or(if self.seconds.is_some() { u64::MAX } else { default })
    }
}

fn problem() -> impl TypedValueParser<Value = &'static Problem> {
    let names =
        PROBLEMS.iter().map(|problem| PossibleValue::new(problem.name).aliases(problem.aliases));
    PossibleValuesParser::new(names).map(|name| Problem::find(&name).expect("a listed name"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 10000000")
}
