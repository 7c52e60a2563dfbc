//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum, value_parser};
use gridjudge_formats::{Spacing, Test, TestFolder};
#[cfg(unix)]
use gridjudge_languages::Language;
use gridjudge_trace::Selection;
use strum::VariantNames;

use crate::lookup::{Lookup, ProblemName, ProblemParser};
use crate::sandbox::SandboxOption;
use crate::table::{self, examples};

#[derive(Parser)]
#[command(name = table::command(), about = table::about(), version, defer = true, after_help = examples("\
Examples:
  $ check                    the fast solvers against the references
  $ judge @ my.cpp       a verdict, a tiny counterexample and its cause
  $ solve @ input.txt    the right answer

Exits with 1 when it finds something wrong, and with 2 on an error."))]
pub(crate) enum Command {
    /// Print the right answer to an input
    #[command(after_help = examples("Examples:\n  $ solve @ input.txt\n  $ gen @ | $ solve @"))]
    Solve(Solve),
    /// Say whether inputs are legal for the contest
    #[command(after_help = examples("Example:\n  $ validate @ --strict tests/*.in"))]
    Validate(Validate),
    /// Print a legal input; the same arguments give the same bytes
    #[command(after_help = examples("\
Examples:
  $ gen @ --seed 7 --side 6
  $ gen @ --large --seed 7 > large.in
  $ gen @ --list"))]
    Gen(Gen),
    /// Compare the fast solvers with the references, or verify a problem folder
    #[command(after_help = examples("\
Examples:
  $ check
  $ check @ --seed 7 --seconds 60
  $ check @ --tests samples"))]
    Check(Check),
    /// Judge your program, and shrink and explain a case that it fails
    #[command(after_help = examples("\
Examples:
  $ judge @ my.cpp
  $ judge @ Main.java --seconds 60 --save failed
  $ judge @ --time-limit 3 -- ruby solution.rb
  $ judge 11052 my.cpp --problems testcase-ac
  $ judge tests/ my.cpp --time-limit 1
  $ judge package.zip my.cpp --only group2 --all"))]
    Judge(Judge),
    /// Judge your program on any problem, from a generator and a reference
    #[command(after_help = examples("\
Examples:
  $ stress my.cpp --against brute.py --gen gen.py
  $ stress my.cpp --against brute.cpp --gen gen.cpp --validator validator.cpp
  $ stress my.py --interactor interactor.cpp --gen gen.py

It tries 2000 seeds or 30 seconds, from --seed up, with limits of 2 s and 512 MB."))]
    Stress(Stress),
    /// Judge a class, and print a row for each student
    #[command(after_help = examples("Example:\n  $ grade @ homework --csv grades.csv --feedback pages"))]
    Grade(Grade),
    /// In any Cargo project, fail if a Criterion bench is surely slower than at a revision
    #[command(after_help = examples("\
Examples:
  $ guard main
  $ guard HEAD parse -p my-crate --percent 5"))]
    Guard(Guard),
    /// Write a problem's tests for another judge
    #[command(after_help = examples("Examples:\n  $ export @ package\n  $ export @ test --format flat"))]
    Export(Export),
    /// Draw how the answer comes about
    #[command(after_help = examples("Examples:\n  $ trace @ input.txt\n  $ trace @ input.txt --frames 0-8 --svg trace.svg"))]
    Trace(Trace),
    /// Print a script that completes these commands in your shell
    #[command(after_help = examples("Example:\n  source <($ completions bash)"))]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    pub(crate) problem: ProblemName,
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    #[arg(long = "with", value_name = "METHOD", help = table::methods_help())]
    pub(crate) method: Option<String>,
}

#[derive(Args)]
pub(crate) struct Validate {
    #[command(flatten)]
    pub(crate) problem: ProblemName,
    /// The inputs, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(crate) files: Vec<PathBuf>,
    /// Also demand the contest's exact bytes
    #[arg(long)]
    pub(crate) strict: bool,
}

#[derive(Args)]
pub(crate) struct Gen {
    #[command(flatten)]
    pub(crate) problem: ProblemName,
    /// A named full-size input instead of a random one, or a problem folder's generator or grown input
    #[arg(long, value_name = "NAME")]
    pub(crate) shape: Option<String>,
    /// A full-size random input with a structure, or a problem folder's large input
    #[arg(long, conflicts_with_all = ["shape", "list"])]
    pub(crate) large: bool,
    /// Which of the possible inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// The longest side allowed; may pass the statement's limit
    #[arg(long, value_name = "N")]
    pub(crate) side: Option<u32>,
    /// List the shapes
    #[arg(long, conflicts_with = "shape")]
    pub(crate) list: bool,
}

#[derive(Args)]
pub(crate) struct Check {
    /// Its name or number, or a problem folder [default: all]
    #[arg(value_parser = ProblemParser)]
    pub(crate) problem: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) lookup: Lookup,
    #[command(flatten)]
    pub(crate) cases: CaseOptions,
    /// Go on making random cases for this long, or until --cases is reached
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub(crate) seconds: Option<Duration>,
    /// Seconds that a folder's own submissions get for one case [default: the problem's]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
    /// How many of a folder's programs to run at once [default: the processors, plus one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub(crate) jobs: Option<u16>,
}

#[derive(Args)]
pub(crate) struct Judge {
    #[command(flatten)]
    pub(crate) problem: ProblemName,
    /// Run every stored test, and print its verdict, time and memory
    #[arg(long)]
    pub(crate) all: bool,
    /// Run only the stored test or the group with this name
    #[arg(long, value_name = "NAME")]
    pub(crate) only: Option<String>,
    #[command(flatten)]
    pub(crate) judging: Judging,
}

#[derive(Args)]
pub(crate) struct Stress {
    /// A source file that prints a right answer, such as a brute force
    #[arg(long, value_name = "FILE", required_unless_present = "interactor")]
    pub(crate) against: Option<PathBuf>,
    /// One that prints an input for a seed, with any arguments: 'gen.py 1000 {seed}'
    ///
    /// Without {seed}, the seed goes last. Several generators take turns.
    #[arg(long = "gen", value_name = "FILE", required = true)]
    pub(crate) generators: Vec<PathBuf>,
    /// One that reads an input, and ends with status 0 if that is legal
    #[arg(long, value_name = "FILE")]
    pub(crate) validator: Option<PathBuf>,
    /// Also grow inputs to the limits of the validator, which must use testlib
    #[arg(long, requires = "validator")]
    pub(crate) large: bool,
    #[command(flatten)]
    pub(crate) sandbox: SandboxOption,
    #[command(flatten)]
    pub(crate) judging: Judging,
}

// One program, and how it is judged.
#[derive(Args)]
pub(crate) struct Judging {
    /// A .c, .cpp, .rs, .py, .java, .kt, .js or .go file, or a folder or a zip that holds one program
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub(crate) source: Option<PathBuf>,
    /// Or any command, which is run as it is, with no shell and no sandbox
    #[arg(last = true)]
    pub(crate) command: Vec<OsString>,
    #[command(flatten)]
    pub(crate) cases: CaseOptions,
    /// Go on making random cases for this long, or until --cases is reached
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub(crate) seconds: Option<Duration>,
    #[command(flatten)]
    pub(crate) run: RunOptions,
    /// Write the counterexample here as a new .in and .out pair
    #[arg(long, value_name = "DIR")]
    pub(crate) save: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Grade {
    #[command(flatten)]
    pub(crate) problem: ProblemName,
    /// A folder or a zip that has a source file, a folder or a zip for each student; or source files
    #[arg(value_name = "PATH", required = true)]
    pub(crate) paths: Vec<PathBuf>,
    /// Also write the table for a spreadsheet; it replaces only an earlier table
    #[arg(long, value_name = "FILE")]
    pub(crate) csv: Option<PathBuf>,
    /// Also write a page for each student here; they replace only earlier pages
    #[arg(long, value_name = "DIR")]
    pub(crate) feedback: Option<PathBuf>,
    /// Show secret tests on those pages too
    #[arg(long)]
    pub(crate) show_tests: bool,
    #[command(flatten)]
    pub(crate) cases: CaseOptions,
    #[command(flatten)]
    pub(crate) run: RunOptions,
}

#[derive(Args)]
pub(crate) struct Guard {
    /// The git revision to compare the working tree with
    #[arg(value_name = "REV")]
    pub(crate) revision: String,
    /// Only the benches whose names match this regular expression
    pub(crate) filter: Option<String>,
    /// Only this package [default: the whole workspace]
    #[arg(short, long = "package", value_name = "PACKAGE")]
    pub(crate) packages: Vec<String>,
    /// Only this bench target
    #[arg(long = "bench", value_name = "NAME")]
    pub(crate) targets: Vec<String>,
    /// The slowdown that is allowed
    #[arg(long, value_name = "N", default_value = "10", value_parser = percent)]
    pub(crate) percent: f64,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Export {
    #[command(flatten)]
    pub(crate) problem: ProblemName,
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    pub(crate) folder: PathBuf,
    /// The layout
    #[arg(long, value_enum, default_value = "kattis")]
    pub(crate) format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// A problem package in the 2023-07 draft format, for Kattis's problemtools
    Kattis,
    /// One in the legacy format, for DOMjudge
    Domjudge,
    /// One in the 2025-09 format, for BAPCtools
    Bapctools,
    /// NAME.in and NAME.out pairs, for online-judge-tools
    Flat,
}

#[derive(Args)]
pub(crate) struct Trace {
    #[command(flatten)]
    pub(crate) problem: ProblemName,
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
pub(crate) struct CaseOptions {
    /// Which random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// How many random cases
    #[arg(long, value_name = "N")]
    pub(crate) cases: Option<u64>,
    /// Also try the tests in this folder, such as NAME.in with NAME.out
    #[arg(long, value_name = "DIR")]
    pub(crate) tests: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

impl CaseOptions {
    pub(crate) fn find_tests(&self) -> Result<Vec<Test>> {
        let Some(folder) = &self.tests else { return Ok(Vec::new()) };
        let found = TestFolder::find(folder)?;
        if let Some(warning) = found.warning() {
            crate::output::warning(&warning);
        }
        Ok(found.tests().collect())
    }
}

// How programs are built and run.
#[derive(Args)]
pub(crate) struct RunOptions {
    /// The language [default: by the file's extension]
    #[cfg(unix)]
    #[arg(long, value_name = "NAME", value_parser = language())]
    pub(crate) language: Option<Language>,
    /// Which file is the program, in a folder or a zip that has several
    #[arg(long, value_name = "NAME")]
    pub(crate) entry: Option<PathBuf>,
    /// Seconds for one case [default: the problem's, with the language's allowance]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
    /// Megabytes [default: the problem's, with the language's allowance]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    pub(crate) memory_limit: Option<u64>,
    /// Which blanks count in an output: all but those at the end of a line, none, or all [default: boj]
    #[arg(long, value_name = "RULE", value_parser = one_of::<Spacing>())]
    pub(crate) compare: Option<Spacing>,
    /// Take "yes" for "YES"
    #[arg(long)]
    pub(crate) ignore_case: bool,
    /// The absolute or relative error that a number may have
    #[arg(long, value_name = "X", value_parser = tolerance, conflicts_with_all = ["checker", "compare"])]
    pub(crate) tolerance: Option<f64>,
    /// A source file that says whether an output is right, for a problem with several right answers
    #[arg(long, value_name = "FILE", conflicts_with_all = ["compare", "ignore_case"])]
    pub(crate) checker: Option<PathBuf>,
    /// The convention of the checker and the validator [default: testlib]
    #[cfg(unix)]
    #[arg(long, value_name = "NAME", value_parser = one_of::<gridjudge_formats::Style>())]
    pub(crate) checker_style: Option<gridjudge_formats::Style>,
    /// A source file that talks to the program, as testlib's interactors do
    #[arg(long, value_name = "FILE", conflicts_with_all = ["compare", "ignore_case", "tolerance"])]
    pub(crate) interactor: Option<PathBuf>,
    /// Let programs use NAME.in and NAME.out in place of the standard streams; IN,OUT names both
    #[cfg(unix)]
    #[arg(long, value_name = "NAME")]
    pub(crate) io: Option<gridjudge_runner::NamedFiles>,
    /// How many cases or compilers to run at once [default: the processors, plus one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub(crate) jobs: Option<u16>,
    /// How long to look for the cause of a failure [default: 2.5, or 1.2 for grade]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub(crate) explain_seconds: Option<Duration>,
    /// How long to shrink a failing input [default: 10, or 0.5 for grade]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub(crate) shrink_seconds: Option<Duration>,
}

/// Takes the name of one of an enum's variants.
fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

#[cfg(unix)]
fn language() -> impl TypedValueParser<Value = Language> {
    let names = PossibleValuesParser::new(Language::all().map(Language::name));
    names.map(|name| Language::named(&name).expect("it is one of the names"))
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let tolerance = text.parse().ok().filter(|tolerance| (0.0..=1.0).contains(tolerance));
    tolerance.ok_or("expected a number from 0 to 1, such as 1e-6")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.parse().ok().filter(|percent| (0.0..=1e6).contains(percent));
    percent.ok_or("expected a number from 0 to 1000000, such as 5")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 10000000")
}
