//! The three kinds of thing that a target does with the fuzzer's bytes.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use encoding_rs::UTF_8;
use gridjudge_differential::{Case, Comparison, FuzzSize, Origin, Problem, fuzzing};
use gridjudge_problems::PROBLEMS;
use gridjudge_problems::scripts::SPELLING;

use crate::found::Found;

/// The folder in `fuzz/regressions` for text that is offered to every parser.
const RAW: &str = "parse";

/// One input, with what is asserted of it.
pub trait Execution {
    /// Panics if it fails.
    fn test(&self);

    /// The smallest failure, if it fails. A crash or a hang of the solvers is this function's too.
    fn shrunk(&self) -> Option<Found>;

    /// The input as it is. No fast solver runs.
    fn unshrunk(&self) -> Found;
}

/// An input from one of a problem's generators.
pub struct Generated {
    problem: &'static Problem,
    case: Case,
}

impl Generated {
    /// The input of this size that these bytes make.
    pub fn boxed(problem: &'static Problem, size: FuzzSize, bytes: &[u8]) -> Box<dyn Execution> {
        Box::new(Self { problem, case: fuzzing::case(problem, size, bytes) })
    }
}

impl Execution for Generated {
    fn test(&self) {
        fuzzing::expect(self.problem, fuzzing::check(self.problem, &self.case));
    }

    fn shrunk(&self) -> Option<Found> {
        let finding = fuzzing::check(self.problem, &self.case).err()?;
        Some(Found::disagreement(self.problem, &finding, self.problem.name))
    }

    fn unshrunk(&self) -> Found {
        let input = &self.case.input;
        let reference = self.problem.references.last();
        let answer = reference.and_then(|reference| reference.run(input, u64::MAX).ok());
        Found::text(input, answer, self.problem.name)
    }
}

/// Any text, for every parser.
pub struct Raw(String);

impl Raw {
    /// The bytes are read as a file's would be.
    pub fn boxed(bytes: &[u8]) -> Box<dyn Execution> {
        Box::new(Self(UTF_8.decode(bytes).0.into_owned()))
    }
}

impl Execution for Raw {
    fn test(&self) {
        for problem in PROBLEMS {
            fuzzing::text(problem, &self.0);
        }
    }

    fn shrunk(&self) -> Option<Found> {
        PROBLEMS.iter().find_map(|problem| {
            let finding = fuzzing::check_text(problem, &self.0).err()?;
            Some(Found::disagreement(problem, &finding, RAW))
        })
    }

    fn unshrunk(&self) -> Found {
        Found::text(&self.0, None, RAW)
    }
}

/// An input of a typed test.
pub struct Typed<Input: 'static> {
    test: &'static Comparison<'static, Input>,
    bytes: Vec<u8>,
}

impl<Input: Debug> Typed<Input> {
    /// The input that these bytes make.
    pub fn boxed(test: &'static Comparison<'static, Input>, bytes: &[u8]) -> Box<dyn Execution> {
        Box::new(Self { test, bytes: bytes.into() })
    }
}

impl<Input: Debug> Execution for Typed<Input> {
    fn test(&self) {
        self.test.fuzz(&self.bytes);
    }

    fn shrunk(&self) -> Option<Found> {
        self.test.shrunk_regression(&self.bytes).map(Found::typed)
    }

    fn unshrunk(&self) -> Found {
        Found::typed(self.test.regression(&self.bytes))
    }
}

/// Tests a `.in` file that was kept in `fuzz/regressions`, with its `.out` file if it has one.
///
/// # Errors
///
/// It fails, or its folder is not named for a problem.
pub fn replay(path: &Path) -> Result<()> {
    let input = fs::read_to_string(path)?;
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    if folder == RAW {
        Raw(input).test();
        return Ok(());
    }
    let problem = PROBLEMS.iter().chain([&SPELLING]).find(|problem| folder == problem.name);
    let answer = fs::read_to_string(path.with_extension("out")).ok();
    let case = Case { origin: Origin::Fixed(path.into()), input, answer };
    let problem = problem.context("its folder is not named for a problem")?;
    fuzzing::check(problem, &case).map_err(|finding| anyhow!("{finding}"))
}
