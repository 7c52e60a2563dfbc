//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, value_parser};
use gridjudge_harness::{PROBLEMS, Problem};

use crate::trace::Selection;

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

Exits with 1 when it finds something wrong, and with 2 on an error."
)]
pub(crate) enum Command {
    /// Print the right answer to an input
    #[command(after_help = "\
Examples:
  gridjudge solve tornado input.txt
  gridjudge gen mecho --shape maze | gridjudge solve 5465 --with bisect")]
    Solve(Solve),
    /// Say whether inputs are legal for the contest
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
    /// Judge your program, and shrink a case that it fails (not a sandbox)
    #[command(after_help = "\
Examples:
  gridjudge judge 16919 my.cpp
  gridjudge judge mecho Main.java --seconds 60 --save failed
  gridjudge judge tornado --time-limit 3 -- node solution.js")]
    Judge(Judge),
    /// Draw how the answer comes about
    #[command(after_help = "\
Examples:
  gridjudge trace mecho input.txt
  gridjudge trace tornado input.txt --frames 0-8 --svg tornado.svg")]
    Trace(Trace),
    /// Print a script that completes these commands in your shell
    #[command(after_help = "Example:\n  source <(gridjudge completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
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
    pub(crate) hunt: HuntOptions,
}

#[derive(Args)]
pub(crate) struct Judge {
    /// Its name or BOJ number
    #[arg(value_parser = problem())]
    pub(crate) problem: &'static Problem,
    /// A .c, .cpp, .rs, .py or .java file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub(crate) source: Option<PathBuf>,
    /// Or any command, which is run as it is, with no shell
    #[arg(last = true)]
    pub(crate) command: Vec<OsString>,
    #[command(flatten)]
    pub(crate) hunt: HuntOptions,
    /// Seconds for one case [default: the problem's, with the language's allowance]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
    /// Megabytes [default: the problem's, with the language's allowance]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    pub(crate) memory_limit: Option<u64>,
    /// How many cases to run at once [default: the processors, plus one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub(crate) jobs: Option<u16>,
    /// Write the counterexample here as a new .in and .out pair
    #[arg(long, value_name = "DIR")]
    pub(crate) save: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Trace {
    /// Its name or BOJ number
    #[arg(value_parser = problem())]
    pub(crate) problem: &'static Problem,
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    /// Write an SVG instead of text; it replaces only an earlier trace
    #[arg(long, value_name = "OUT")]
    pub(crate) svg: Option<PathBuf>,
    /// all, or frame numbers such as 0,4-7,20- [default: long traces are abridged]
    #[arg(long, value_name = "LIST")]
    pub(crate) frames: Option<Selection>,
}

// Which cases to try. As a doc comment this would replace the description of each command.
#[derive(Args)]
pub(crate) struct HuntOptions {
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

impl HuntOptions {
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
