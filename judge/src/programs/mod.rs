//! A problem that is made of programs: references, generators, and perhaps a validator and a checker.

mod checker;
mod folder;
mod generator;
mod notes;
mod problem;
mod proof;
mod schedule;
mod shrink;
mod tool;
mod toolbox;
mod validate;
mod verify;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::released::decode;
use crate::session::{JUDGING, Session};
use crate::{Failure, Limits, Options, Progress, Report, Saved, Submission};
use checker::Checker;
pub use checker::Style;
use folder::Folder;
use generator::Generator;
use gridjudge_differential::Comparison;
use notes::Made;
use tool::{Role, Tool};
use toolbox::Toolbox;
pub use validate::Legality;
pub use verify::{Standing, Verified};

const USUAL_LIMITS: Limits = Limits { time: Duration::from_secs(2), memory: 512 << 20 };

pub(crate) const HAS_CHECKER: &str =
    "this problem has a checker, so it takes neither --compare nor --ignore-case";

/// The source files of a stress test.
#[derive(Clone, Debug)]
pub struct Stress {
    /// It prints a right answer.
    pub reference: PathBuf,
    /// Each prints an input for a seed. Its arguments may have `{seed}`, or else the seed goes last.
    pub generators: Vec<(PathBuf, Vec<String>)>,
    /// It reads an input, and ends with status 0 if that is legal.
    pub validator: Option<PathBuf>,
    /// It says whether an output is right.
    pub checker: Option<PathBuf>,
    /// The convention of those two.
    pub style: Style,
}

/// A problem that is made of programs. Each is built when it is first needed.
pub struct Programs {
    limits: Limits,
    /// The quickest kind first.
    references: Vec<Tool>,
    generators: Vec<Generator>,
    /// Generators of one large input each.
    singles: Vec<Generator>,
    validator: Option<Tool>,
    style: Style,
    checker: Option<Checker>,
    comparison: Comparison,
    /// What only a problem folder has.
    folder: Option<Folder>,
    made: Mutex<Made>,
}

impl Programs {
    /// How many seeds are tried by default.
    pub const DEFAULT_CASES: u64 = 2000;
    /// How long they may take.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(30);

    /// The problem of a stress test.
    ///
    /// # Errors
    ///
    /// A file cannot be read, or its language cannot be told.
    pub fn of_stress(stress: &Stress, options: &Options) -> Result<Self> {
        let toolbox = Toolbox::new(USUAL_LIMITS, options)?;
        let tool = |role, path: &PathBuf| toolbox.tool(role, path, None);
        let mut generators: Vec<Generator> = Vec::new();
        for (path, arguments) in &stress.generators {
            let tool = match generators.iter().find(|earlier| earlier.tool.path() == path) {
                Some(earlier) => Arc::clone(&earlier.tool),
                None => Arc::new(tool(Role::Generator, path)?),
            };
            generators.push(Generator { tool, arguments: arguments.clone() });
        }
        let checker = stress.checker.as_ref().map(|path| tool(Role::Checker, path)).transpose()?;
        Ok(Self {
            limits: USUAL_LIMITS,
            references: vec![tool(Role::Reference, &stress.reference)?],
            generators,
            singles: Vec::new(),
            validator: stress
                .validator
                .as_ref()
                .map(|path| tool(Role::Validator, path))
                .transpose()?,
            style: stress.style,
            checker: checker.map(|tool| Checker {
                tool,
                style: stress.style,
                wants_trimmed: false,
            }),
            comparison: options.comparison,
            folder: None,
            made: Mutex::default(),
        })
    }

    /// Judges one program, up to its first failure. `options.seed` is the first seed.
    ///
    /// # Errors
    ///
    /// There is no verdict. If one of the problem's programs failed, the error names that program
    /// and a file that holds the input.
    pub fn judge(
        &self,
        submission: &Submission,
        options: &Options,
        progress: Progress<'_>,
    ) -> Result<Report> {
        let stages = &self.stages(options);
        Session { problem: self, options, stages, pace: JUDGING, progress }.run(submission)
    }

    /// `None` if the output is right. Otherwise a checker's reason, which may be empty.
    fn objection(&self, input: &str, expected: &str, actual: &str) -> Result<Option<String>> {
        match &self.checker {
            Some(checker) => checker.objection(input, expected, actual),
            None => Ok((!self.comparison.accepts(expected, actual)).then(String::new)),
        }
    }

    fn checker_tool(&self) -> Option<&Tool> {
        self.checker.as_ref().map(|checker| &checker.tool)
    }

    fn generator_tools(&self) -> impl Iterator<Item = &Tool> {
        self.generators.iter().chain(&self.singles).map(|generator| &*generator.tool)
    }

    /// Whether its one input is empty.
    pub fn is_output_only(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.is_output_only)
    }

    /// The answer to a file's bytes, by the reference with this name or else by the usual one.
    ///
    /// # Errors
    ///
    /// The input is illegal, or the reference gives no answer.
    pub fn solve(&self, bytes: &[u8], reference: Option<&str>) -> Result<String> {
        let reference =
            reference.map_or_else(|| self.reference(), |name| named(&self.references, name))?;
        reference.output_afresh(&self.legal_form(&decode(bytes))?)
    }

    /// The names of the generators, and whether each makes a single large case.
    pub fn generators(&self) -> Vec<(String, bool)> {
        self.generator_tools().map(|tool| (tool.name(), tool.role == Role::Single)).collect()
    }

    /// What the generator with this name makes of a seed.
    ///
    /// # Errors
    ///
    /// There is no such generator, or it fails.
    pub fn generate(&self, name: &str, seed: u64) -> Result<String> {
        let path = named(self.generator_tools(), name)?.path();
        let mut all = self.generators.iter().chain(&self.singles);
        all.find(|generator| generator.tool.path() == path).expect("it has that tool").afresh(seed)
    }

    /// Writes `NAME.in` and `NAME.out` under the first free name, unless the folder has this input.
    ///
    /// # Errors
    ///
    /// The files cannot be written.
    pub fn save(&self, folder: &Path, failure: &Failure) -> Result<Saved> {
        let name = self.folder.as_ref().and_then(|folder| folder.path.file_name());
        let name = name.map_or("stress".into(), |name| name.to_string_lossy());
        crate::save::write(folder, &name, failure, |input| input == failure.input)
    }

    /// Nothing is built, so a folder that has none is refused at once.
    fn first_reference(&self) -> Result<&Tool> {
        self.references.first().with_context(|| {
            let Some(folder) = &self.folder else { return "there is no reference".into() };
            let lack = match folder.unsupported.iter().any(|name| name.starts_with("correct")) {
                true => "only a C# reference, and C# is not supported; add a correct_* file in another language",
                false => "no reference, which is a file such as correct_1.cpp",
            };
            format!("{} has {lack}", folder.path.display())
        })
    }

    /// The first that builds here.
    fn reference(&self) -> Result<&Tool> {
        let first = self.first_reference()?;
        let built = self.references.iter().find(|tool| tool.program().is_ok());
        built.map_or_else(|| first.program().map(|_| first), Ok)
    }
}

/// By its file's name, with or without the extension.
fn named<'a>(tools: impl IntoIterator<Item = &'a Tool>, name: &str) -> Result<&'a Tool> {
    let tools: Vec<&Tool> = tools.into_iter().collect();
    let has_stem = |tool: &&&Tool| tool.path().file_stem().is_some_and(|stem| stem == name);
    let found = tools.iter().find(|tool| tool.name() == name).or(tools.iter().find(has_stem));
    let names: Vec<String> = tools.iter().map(|tool| tool.name()).collect();
    found
        .copied()
        .with_context(|| format!("there is no '{name}'; try one of: {}", names.join(", ")))
}
