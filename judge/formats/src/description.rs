//! What a loader makes of a folder. Nothing in it says which format that was.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use strum::{Display, IntoStaticStr};

use crate::claim::{Claim, Demand};
use crate::files;
use crate::scoring::{Objective, Scores};
use crate::style::Style;
use crate::test::{Flags, Group};

/// A problem that is made of files and programs.
#[derive(Debug)]
pub struct Description {
    /// Where its cases and their answers come from.
    pub cases: Cases,
    /// What says whether an output is right.
    pub decider: Decider,
    /// Whether it gives a score.
    pub objective: Objective,
    /// The input file and the output file that a submission may use in place of its standard streams.
    pub files: Option<[String; 2]>,
    /// What a submission may use.
    pub limits: Limits,
    /// Whether slow languages get more.
    pub allowances: Allowances,
    /// The flags of a case that is none of its own tests, or why there is no telling.
    pub flags: Result<Arc<Flags>, String>,
    /// An input is legal if every one of them accepts it.
    pub validators: Vec<Validator>,
    /// Programs that print right answers.
    pub references: Vec<Program>,
    /// Its authors' submissions, each with the verdict that it should get.
    pub solutions: Vec<Solution>,
    /// Its programs that cannot be run.
    pub unusable: Vec<Unusable>,
    /// A warning about the files that might have mattered, and are not used.
    pub unused: Option<String>,
    /// What to add to the report of a failure.
    pub advice: Option<String>,
}

impl Description {
    /// It has these cases, the usual limits and no program.
    pub fn new(cases: Cases) -> Self {
        Self {
            cases,
            decider: Decider::Compare,
            objective: Objective::Pass,
            files: None,
            limits: Limits::USUAL,
            allowances: Allowances::Boj,
            flags: Ok(Arc::default()),
            validators: Vec::new(),
            references: Vec::new(),
            solutions: Vec::new(),
            unusable: Vec::new(),
            unused: None,
            advice: None,
        }
    }
}

/// Where a problem's cases and their answers come from.
#[derive(Debug)]
pub enum Cases {
    /// Its tests define what is right.
    Official(Group),
    /// A reference answers its tests, and whatever its generators make.
    Computed(Group, Generation),
    /// It has no input, and a reference gives its one answer. A stored test only repeats that.
    OutputOnly(Group),
}

/// How inputs are made.
#[derive(Debug)]
pub struct Generation {
    /// Each prints an input for a seed.
    pub generators: Vec<Generator>,
    /// Each prints one large input, whose answer may be in a file with `.out` added to its name.
    pub singles: Vec<Generator>,
    /// Whether inputs are grown to the validator's limits.
    pub growing: Growing,
    /// Whose programs these are.
    pub owner: Owner,
}

/// A program that prints inputs.
#[derive(Debug)]
pub struct Generator {
    /// As `gen --shape` spells it.
    pub name: String,
    /// One program may serve with several lists of arguments.
    pub program: Program,
    /// They may have `{seed}`, or else the seed goes last.
    pub arguments: Vec<String>,
}

/// Whether inputs are grown to the validator's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Growing {
    /// They are not.
    Never,
    /// As far as that works. An input is used only if the references answer it.
    IfPossible,
    /// It is an error if none can be. An input that a brute force cannot answer still shows limits and crashes.
    Required,
}

/// Whose a problem's programs are.
#[derive(Clone, Debug)]
pub enum Owner {
    /// The user's, who can mend them. Any fault of theirs is an error.
    User,
    /// Someone else's. A case on which one slips is skipped and counted.
    Other {
        /// The command that prints their inputs, without a generator's name.
        gen_command: String,
    },
}

/// What says whether an output is right.
#[derive(Debug)]
pub enum Decider {
    /// It is compared with the answer.
    Compare,
    /// Several answers are right and there is no checker, so one that differs cannot be judged.
    Unknown,
    /// A checker reads it.
    Checker(Checker),
    /// An interactor talks to the submission, and a checker may then read what the interactor wrote.
    Interactor(Interactor, Option<Checker>),
}

/// A program that says whether an output is right.
#[derive(Clone, Debug)]
pub struct Checker {
    /// The program.
    pub program: Program,
    /// Its convention.
    pub style: Style,
    /// Whether it gets the output and the answer without their last blanks, as on testcase-ac.
    pub wants_trimmed: bool,
    /// Whether it must be tried before any verdict rests on it.
    pub proof: Proof,
    /// What its score means.
    pub scores: Scores,
}

/// A program that talks to a submission.
#[derive(Clone, Debug)]
pub struct Interactor {
    /// The program.
    pub program: Program,
    /// Its convention, which is testlib's or Kattis's.
    pub style: Style,
    /// Whether it must be tried before any verdict rests on it.
    pub proof: Proof,
    /// What its score means.
    pub scores: Scores,
}

/// Whether a checker or an interactor must be tried before any verdict rests on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// It must reject something, and accept the answer.
    Needed,
    /// Its format lays down its convention, and an answer file need not be an output.
    Waived,
}

/// A program that says whether an input is legal.
#[derive(Debug)]
pub struct Validator {
    /// The program.
    pub program: Program,
    /// Its convention.
    pub style: Style,
}

/// One of a problem's own programs.
#[derive(Clone, Debug)]
pub struct Program {
    /// A source file, or a folder that holds one program.
    pub path: PathBuf,
    /// Its language, beyond what its extension says.
    pub dialect: Dialect,
    /// Further files that it may read.
    pub shared: Vec<PathBuf>,
    /// Further files that it may look for in the folder where it runs.
    pub data: Vec<PathBuf>,
}

impl Program {
    /// It may also read the headers that links beside it lead to. Problems share headers in that way.
    pub fn new(path: &Path) -> Self {
        let folder =
            if path.is_dir() { path.into() } else { Path::new(".").join(path).with_file_name("") };
        let links =
            std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let targets = links.filter(|link| link.is_symlink()).flat_map(|link| link.canonicalize());
        let shared =
            targets.filter(|target| files::is_header(target) && target.is_file()).collect();
        Self { path: path.into(), dialect: Dialect::Usual, shared, data: Vec::new() }
    }
}

/// A program's language, beyond what its extension says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The extension decides.
    Usual,
    /// It is this one, as `--language` spells it.
    Named(&'static str),
    /// Python runs with PyPy if that is installed, as in a contest.
    Contest,
    /// It is a script for the program `checktestdata`.
    Checktestdata,
}

/// A submission of the authors', and the verdict that it should get.
#[derive(Debug)]
pub struct Solution {
    /// Its path in the problem's folder.
    pub name: String,
    /// The program.
    pub program: Program,
    /// What should be true of it.
    pub claims: Vec<Claim>,
}

impl Solution {
    /// Whether it should be accepted.
    pub fn is_accepted(&self) -> bool {
        self.claims.contains(&Demand::Accepted.into())
    }
}

/// A way to fail a case. It displays as the verdict's usual letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr)]
pub enum Fault {
    /// The output is wrong.
    #[strum(to_string = "WA")]
    WrongAnswer,
    /// Over the time limit.
    #[strum(to_string = "TLE")]
    Time,
    /// Over the memory limit, or an allocation was refused.
    #[strum(to_string = "MLE")]
    Memory,
    /// A signal, or a status other than 0.
    #[strum(to_string = "RE")]
    Crash,
    /// Too much output.
    #[strum(to_string = "OLE")]
    Output,
}

impl Fault {
    /// Every one.
    pub const ALL: &[Self] =
        &[Self::WrongAnswer, Self::Time, Self::Memory, Self::Crash, Self::Output];
}

/// A program of a problem's that cannot be run.
#[derive(Clone, Debug)]
pub struct Unusable {
    /// Its path in the problem's folder.
    pub name: String,
    /// What it is for.
    pub role: Role,
    /// Why it cannot.
    pub reason: String,
}

/// What one of a problem's own programs is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// It prints right answers.
    Reference,
    /// It is a submission of the authors'.
    Submission,
    /// It prints an input for a seed.
    Generator,
    /// It prints one large input.
    #[strum(to_string = "generator")]
    Single,
    /// It says whether an input is legal.
    Validator,
    /// It says whether an output is right.
    Checker,
    /// It talks to a submission.
    Interactor,
}

/// What a submission may use.
#[derive(Clone, Debug)]
pub struct Limits {
    /// For one case.
    pub time: TimeLimit,
    /// In bytes.
    pub memory: u64,
    /// How many bytes it may print, whatever the length of the answer.
    pub output: usize,
}

impl Limits {
    /// For a problem that states none.
    pub const USUAL: Self =
        Self { time: TimeLimit::Stated(Duration::from_secs(2)), memory: 512 << 20, output: 0 };
    /// The limit on output where the length of an answer says little about that of an output.
    pub const FREE_OUTPUT_BYTES: usize = 8 << 20;
}

/// The time for one case.
#[derive(Clone, Debug)]
pub enum TimeLimit {
    /// The problem says.
    Stated(Duration),
    /// It follows from how long the authors' submissions take.
    Measured(Measurement),
    /// There is no telling, for this reason.
    Unknown(String),
}

/// A time limit that is so many times the slowest run of some submissions, rounded up.
#[derive(Clone, Debug)]
pub struct Measurement {
    /// The names of those submissions.
    pub solutions: Vec<String>,
    /// How many times.
    pub multiplier: f64,
    /// The limit is a multiple of so many seconds.
    pub resolution: f64,
}

/// Whether slow languages get more time and memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Allowances {
    /// They get what BOJ gave them.
    Boj,
    /// Every language gets the same, as in a contest.
    None,
}

/// The programs that the user names to decide on outputs.
#[derive(Clone, Debug, Default)]
pub struct Named {
    /// A source file that says whether an output is right. It replaces a folder's own.
    pub checker: Option<PathBuf>,
    /// The convention of that checker, and of a stress test's validator.
    pub style: Style,
    /// A source file that talks to the submission, in testlib's convention.
    pub interactor: Option<PathBuf>,
}

impl Named {
    /// Whether the user names none.
    pub fn is_empty(&self) -> bool {
        self.checker.is_none() && self.interactor.is_none()
    }

    /// These programs, with a problem's own way to decide where they leave that open.
    pub fn or(&self, own: Decider) -> Decider {
        let (proof, scores) = (Proof::Needed, Scores::None);
        let named = self.checker.as_deref().map(Program::new);
        let named = named.map(|program| Checker {
            program,
            style: self.style,
            wants_trimmed: false,
            proof,
            scores,
        });
        let decider = named.map_or(own, Decider::Checker);
        let Some(path) = &self.interactor else { return decider };
        let interactor =
            Interactor { program: Program::new(path), style: Style::Testlib, proof, scores };
        match decider {
            Decider::Checker(checker) => Decider::Interactor(interactor, Some(checker)),
            _ => Decider::Interactor(interactor, None),
        }
    }
}
