//! A problem that is made of programs and files. A loader fills in its parts, most of which are
//! optional: `stress.rs` from flags, and `testcase_ac.rs`, `test_folder.rs` or `kattis/` from a folder.

mod any_problem;
mod by_test;
mod checker;
mod export;
mod generator;
mod grow;
mod hooks;
mod interactor;
mod kattis;
mod load;
mod notes;
mod proof;
mod stress;
mod test_folder;
mod testcase_ac;
mod timing;
mod tool;
mod toolbox;
mod validator;
mod yaml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf, absolute};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};
use gridjudge_differential::{
    AnyProblem, Case, Comparison, Family, Limits, Origin, ProblemError, Profile, Purpose, Recipe,
    Test,
};

use crate::executor::Interactor;
use crate::fault::Fault;
use crate::interrupt;
use crate::language::{self, Language};
use crate::options::Options;
use by_test::ByTest;
use checker::CheckerProgram;
pub use export::{Exported, ExportedProgram};
use generator::{Dependence, Generator};
use grow::{Growth, Shape};
use interactor::InteractorProgram;
pub(crate) use notes::{NO_CASE, counted};
pub use stress::Stress;
use timing::Timing;
use tool::{Role, Tool};
pub(crate) use tool::{Unbuilt, first_lines};
use validator::Validators;

/// What a loader starts from.
const USUAL: Profile = Profile {
    limits: Limits { time: Duration::from_secs(2), memory: 512 << 20 },
    random_cases: 2000,
    random_time: Duration::from_secs(30),
    sides: None,
    // A slow program should hear so in seconds.
    early_shapes: u64::MAX,
    long_bytes: 4 << 10,
    has_input: true,
    has_official_tests: false,
    takes_newest_cpp: false,
};

/// A problem that is made of programs and files. Each program is built when it is first needed.
pub struct Package {
    profile: Profile,
    /// The quickest kind first.
    references: Vec<Tool>,
    generators: Vec<Generator>,
    /// Generators of one large input each.
    singles: Vec<Generator>,
    validators: Validators,
    checker: Option<CheckerProgram>,
    interactor: Option<InteractorProgram>,
    /// Its stored cases.
    fixed: Vec<Test>,
    /// Files that look like a part of a test, and are not used, in words.
    pub(crate) unused: Option<String>,
    /// Its authors' solutions, for `check`.
    pub(crate) solutions: Vec<Solution>,
    /// The name of each of its programs that cannot be built, and the reason.
    pub(crate) unsupported: Vec<(String, String)>,
    /// What a contest package lays down.
    contest: Option<Contest>,
    /// Where it was loaded from, unless it was put together from flags.
    folder: Option<Folder>,
    /// Whether inputs are grown to its limits.
    grows: bool,
    growth: OnceLock<Growth>,
    jobs: usize,
    show: Show,
}

/// Takes what is being built or grown, and an empty text when that is over.
type Show = Box<dyn Fn(&str) + Send + Sync>;

/// A solution, and the verdict that it should get.
pub(crate) struct Solution {
    pub(crate) name: String,
    pub(crate) source: PathBuf,
    /// It should fail a case in one of these ways. With none, it should be accepted.
    pub(crate) faults: &'static [Fault],
}

struct Contest {
    timing: Timing,
    output_limit: usize,
    /// Unless it has an output validator of its own.
    comparisons: Option<ByTest<Comparison>>,
    /// Why no input but its tests can be judged, if so.
    obstacle: Option<String>,
}

struct Folder {
    /// With its links resolved.
    path: PathBuf,
    /// The command that prints its inputs, without a generator's name.
    gen_command: String,
    /// Whether it says that several answers are right, with or without a checker.
    has_several_answers: bool,
    /// The name of a source among its tests that looks like a checker or an interactor, and the flag for it.
    unused_judge: Option<(String, &'static str)>,
    /// The language of each of its sources, by its path in the folder.
    languages: BTreeMap<PathBuf, Language>,
}

impl Package {
    /// It has no parts.
    fn empty(options: &Options) -> Self {
        Self {
            profile: USUAL,
            references: Vec::new(),
            generators: Vec::new(),
            singles: Vec::new(),
            validators: Validators::default(),
            checker: None,
            interactor: None,
            fixed: Vec::new(),
            unused: None,
            solutions: Vec::new(),
            unsupported: Vec::new(),
            contest: None,
            folder: None,
            grows: false,
            growth: OnceLock::new(),
            jobs: options.jobs,
            show: Box::new(|_| {}),
        }
    }

    /// A warning about the files that look like a part of a test and are not used, if there are any.
    pub fn unused_files(&self) -> Option<&str> {
        self.unused.as_deref()
    }

    /// A contest gives every language the same time, and may leave that to be measured.
    pub(crate) fn time_limit(&self, language: Option<Language>) -> Result<Duration> {
        match &self.contest {
            Some(contest) => contest.timing.limit(self),
            None => Ok(language::limits(language, self.profile.limits).time),
        }
    }

    pub(crate) fn is_contest(&self) -> bool {
        self.contest.is_some()
    }

    /// With a checker, the length of an answer says little about that of an output.
    pub(crate) fn output_limit(&self) -> usize {
        match &self.contest {
            Some(contest) => contest.output_limit,
            None if self.checker.is_some() => kattis::USUAL_OUTPUT_LIMIT,
            None => 0,
        }
    }

    pub(crate) fn interactor(&self) -> Option<&dyn Interactor> {
        self.interactor.as_ref().map(|interactor| interactor as &dyn Interactor)
    }

    /// The language of a source, if that is one of the problem's own files.
    pub(crate) fn language_of(&self, source: &Path) -> Option<Language> {
        let folder = self.folder.as_ref()?;
        let real = absolute(source).ok()?.parent()?.canonicalize().ok()?.join(source.file_name()?);
        folder.languages.get(real.strip_prefix(&folder.path).ok()?).copied()
    }

    /// Sets what is told of building and growing. It gets an empty text when they are over.
    #[must_use]
    pub fn with_progress(self, show: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { show: Box::new(show), ..self }
    }

    fn show(&self, activity: &str) {
        (self.show)(activity);
    }

    /// The name of each grown input that is not used, and the reason.
    pub(crate) fn dropped(&self) -> &[(String, String)] {
        self.growth.get().map_or(&[], |growth| &growth.dropped)
    }

    /// The grown inputs. There are none until the package is prepared.
    fn grown(&self) -> &[Shape] {
        self.growth.get().map_or(&[], |growth| &growth.shapes)
    }

    /// The same for a command that judges nothing, and so works even if the reference does not.
    fn grown_now(&self) -> Result<&[Shape]> {
        if self.grows && self.growth.get().is_none() && self.prepare(0).is_err() {
            interrupt::check()?;
        }
        Ok(self.grown())
    }

    /// The grown input that an origin names.
    fn shape_of(&self, origin: &Origin) -> Option<&Shape> {
        let Family::Named(name) = &origin.recipe()?.family else { return None };
        self.growth.get()?.shape(name)
    }

    fn grown_case(&self, shape: &Shape, side: Option<u32>) -> Result<Case> {
        let side = side.filter(|&side| side < shape.side());
        let mut words = match &self.folder {
            None => format!("the grown input {}", shape.name),
            Some(folder) => format!("{} --shape {}", folder.gen_command, shape.name),
        };
        match side {
            Some(side) if self.folder.is_some() => words += &format!(" --side {side}"),
            Some(side) => words += &format!(", with no size over {side}"),
            None => {}
        }
        let recipe = Recipe::named(&shape.name, 0).with_side(side.unwrap_or(shape.side()));
        let case = Case::new(Origin::Generated { recipe, words }, shape.input(self, side)?);
        Ok(Case { is_unanswerable: !shape.has_answer && side.is_none(), ..case })
    }

    /// The first reference that builds here.
    pub(crate) fn reference(&self) -> Result<&Tool> {
        let first = self.first_reference()?;
        if let Some(built) = self.references.iter().find(|tool| tool.program().is_ok()) {
            return Ok(built);
        }
        first.program()?;
        Ok(first)
    }

    pub(crate) fn other_references(&self) -> impl Iterator<Item = &Tool> {
        let used = self.reference().ok().map(Tool::path);
        self.references.iter().filter(move |tool| Some(tool.path()) != used)
    }

    /// It is an error if a validator refuses the input.
    pub(crate) fn ensure_legal(&self, input: &str) -> Result<()> {
        self.validators.ensure_legal(input)
    }

    pub(crate) fn has_validator(&self) -> bool {
        !self.validators.0.is_empty()
    }

    /// Builds every program. Returns the name of each that does not build, and why.
    pub(crate) fn build_all(&self) -> Result<Vec<(&str, Unbuilt)>> {
        // A contest's accepted solutions are built when they are judged.
        let is_official = self.profile.has_official_tests;
        if !is_official {
            self.first_reference()?;
        }
        let tools: Vec<&Tool> = self
            .references
            .iter()
            .filter(|_| !is_official)
            .chain(self.generator_tools())
            .chain(self.judging_tools())
            .collect();
        tool::build(&tools);
        Ok(tools
            .iter()
            .filter_map(|tool| Some((tool.file_name(), tool.unbuilt()?.clone())))
            .collect())
    }

    /// A folder is someone else's to mend, so a seed on which its generator slips is only skipped.
    fn seeded_case(&self, generator: &Generator, seed: u64) -> Result<Case> {
        let origin = self.origin(generator, seed);
        let input = generator.generate(seed, Purpose::Case).and_then(|input| {
            self.validators.ensure_legal(&input)?;
            Ok(input)
        });
        let error = match input.with_context(|| origin.to_string()) {
            Ok(input) => return Ok(Case::new(origin, input)),
            Err(error) => error,
        };
        match error.downcast_ref() {
            Some(ProblemError { input, .. }) if self.folder.is_some() => {
                let defect = ProblemError { message: format!("{error:#}"), input: input.clone() };
                Ok(Case { defect: Some(defect), ..Case::new(origin, String::new()) })
            }
            _ => Err(error),
        }
    }

    /// The names of the generators that give two inputs for this seed.
    pub(crate) fn unrepeatable_generators(&self, seed: u64) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for generator in self.built_generators() {
            let dependence = generator
                .generate(seed, Purpose::Report)
                .and_then(|input| generator.dependence(seed, &input));
            if ProblemError::tolerated(dependence)? == Some(Dependence::Chance) {
                names.push(generator.name.clone());
            }
        }
        Ok(names)
    }

    /// Nothing is built, so a folder that has none is refused at once.
    fn first_reference(&self) -> Result<&Tool> {
        self.references.first().with_context(|| {
            let place = self.folder.as_ref().map_or("the problem".into(), |folder| folder.path.display().to_string());
            if self.profile.has_official_tests {
                format!("{place} has no reference that could answer an input")
            } else if self.unsupported.iter().any(|(name, _)| name.starts_with("correct")) {
                format!("{place} has only a C# reference, and C# is not supported; add a correct_* file in another language")
            } else {
                format!("{place} has no reference, which is a file such as correct_1.cpp")
            }
        })
    }

    fn built_generators(&self) -> impl Iterator<Item = &Generator> {
        self.generators.iter().filter(|generator| generator.tool.unbuilt().is_none())
    }

    /// By its name, with or without the file's extension.
    fn generator(&self, name: &str) -> Result<&Generator> {
        let all = || self.generators.iter().chain(&self.singles);
        let has_stem = |generator: &&Generator| {
            generator.tool.path().file_stem().is_some_and(|stem| stem == name)
        };
        all()
            .find(|generator| generator.name == name)
            .or_else(|| all().find(has_stem))
            .with_context(|| {
                let mut names: Vec<&str> = all().map(|generator| generator.name.as_str()).collect();
                names.extend(self.grown().iter().map(|shape| shape.name.as_str()));
                format!("there is no '{name}'; try one of: {}", names.join(", "))
            })
    }

    /// The generator and the seed that an input came from.
    fn generator_of(&self, origin: &Origin) -> Option<(&Generator, u64)> {
        let Recipe { family: Family::Named(name), seed, .. } = origin.recipe()? else {
            return None;
        };
        Some((self.generator(name).ok()?, *seed))
    }

    fn origin(&self, generator: &Generator, seed: u64) -> Origin {
        let name = &generator.name;
        let words = match &self.folder {
            None => format!("seed {seed} of {name}"),
            Some(folder) => {
                let command = format!(
                    "{} --shape {}",
                    folder.gen_command,
                    shlex::try_quote(name).unwrap_or_default()
                );
                if generator.tool.role == Role::Single {
                    command
                } else {
                    format!("{command} --seed {seed}")
                }
            }
        };
        Origin::Generated { recipe: Recipe::named(name, seed), words }
    }

    fn generator_tools(&self) -> impl Iterator<Item = &Tool> {
        self.generators.iter().chain(&self.singles).map(|generator| &*generator.tool)
    }

    /// The validators, the checker and the interactor.
    fn judging_tools(&self) -> impl Iterator<Item = &Tool> {
        self.validators.0.iter().map(|validator| &validator.tool).chain(self.deciding_tools())
    }

    /// Those that decide whether a program is right.
    fn deciding_tools(&self) -> impl Iterator<Item = &Tool> {
        let checker = self.checker.as_ref().map(|checker| &checker.tool);
        checker.into_iter().chain(self.interactor.as_ref().map(|interactor| &interactor.tool))
    }
}
