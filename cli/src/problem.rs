//! The one place that tells the kinds of problem apart. Every command gets an [`Opened`] from here.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridjudge_differential::{AnyProblem, Problem};
#[cfg(unix)]
use gridjudge_judge::{Judged, Options, Package, Stress, defer_interrupts, keeping_input};

#[cfg(unix)]
use crate::progress::Progress;
use crate::sandbox::SandboxOption;
use crate::{replay, table};

/// The problem that a command line names.
pub(crate) struct Target {
    pub(crate) place: Place,
    #[cfg_attr(not(unix), allow(dead_code, reason = "judging needs Unix"))]
    pub(crate) sandbox: SandboxOption,
}

/// Where a problem comes from.
pub(crate) enum Place {
    Declared(&'static Problem),
    Folder(PathBuf),
    /// With the flags that name those files.
    #[cfg(unix)]
    Stress(Stress, String),
}

/// A problem that is ready to use.
#[cfg_attr(not(unix), allow(dead_code, reason = "judging needs Unix"))]
pub(crate) struct Opened<'a> {
    pub(crate) problem: &'a dyn AnyProblem,
    /// The same, for `check` and `export`, which treat functions and programs in different ways.
    pub(crate) parts: Parts<'a>,
    pub(crate) wording: Wording,
}

pub(crate) enum Parts<'a> {
    Functions(&'a Problem),
    #[cfg(unix)]
    Programs(&'a Package, &'a Options),
}

/// How reports speak of a problem.
#[derive(Clone)]
#[cfg_attr(not(unix), allow(dead_code, reason = "judging needs Unix"))]
pub(crate) struct Wording {
    /// As the JSON has it.
    pub(crate) name: String,
    /// What the name of a saved counterexample starts with.
    pub(crate) stem: String,
    /// The command that judges a program on it, up to the program.
    pub(crate) judge_command: String,
    /// The command that draws one of its inputs, if there may be one.
    pub(crate) trace_command: Option<String>,
    /// Whether a `gen` command makes its inputs. If not, they are known only by their seeds.
    pub(crate) has_gen_command: bool,
    /// Whether a counterexample says how it was shrunk, and how to replay it.
    pub(crate) tells_history: bool,
    /// What a sentence calls the reference with this name.
    pub(crate) reference: fn(&str) -> String,
    /// Why an input may have no finite answer.
    pub(crate) unbounded_cause: Option<&'static str>,
}

impl Target {
    /// For a command that takes no other kind.
    pub(crate) fn declared(&self, command: &str) -> Result<&'static Problem> {
        match &self.place {
            Place::Declared(problem) => Ok(problem),
            _ => bail!("{command} takes only a built-in problem, and not a problem folder"),
        }
    }

    /// For a command that judges no program. On a declared problem it touches no file, and Ctrl-C
    /// ends it at once.
    pub(crate) fn with<T>(&self, work: impl FnOnce(&Opened<'_>) -> Result<T>) -> Result<T> {
        match &self.place {
            Place::Declared(problem) => work(&Opened::declared(problem)),
            #[cfg(unix)]
            _ => self.with_options(&self.options(None, false, Vec::new())?, work),
            #[cfg(not(unix))]
            _ => bail!(crate::NEEDS_UNIX),
        }
    }

    /// `private` has what programs must never read, apart from the problem itself.
    #[cfg(unix)]
    pub(crate) fn options(
        &self,
        jobs: Option<u16>,
        is_grading: bool,
        mut private: Vec<PathBuf>,
    ) -> Result<Options> {
        let mut runs_others_code = is_grading;
        if let Place::Folder(path) = &self.place {
            runs_others_code = true;
            private.push(path.clone());
        }
        let cache = crate::cache::open();
        private.extend(cache.as_ref().map(|cache| cache.folder().into()));
        let sandbox = self.sandbox.open(runs_others_code, private)?;
        Ok(Options::new(cache, sandbox, jobs.map(usize::from)))
    }

    /// Every program has ended, and its temporary folder is gone, before Ctrl-C takes effect.
    #[cfg(unix)]
    pub(crate) fn with_options<T>(
        &self,
        options: &Options,
        work: impl FnOnce(&Opened<'_>) -> Result<T>,
    ) -> Result<T> {
        defer_interrupts(|| {
            let (package, mut wording) = match &self.place {
                Place::Declared(problem) => {
                    if options.checker.is_some() || options.interactor.is_some() {
                        bail!(
                            "{} is built in, so it takes no other checker or interactor",
                            problem.name
                        );
                    }
                    let mut opened = Opened::declared(problem);
                    opened.wording.judge_command += self.sandbox.flag();
                    return work(&opened);
                }
                Place::Folder(path) => {
                    let gen_command = format!(
                        "{} gen {}{}",
                        table::command(),
                        folder_word(path),
                        self.sandbox.flag()
                    );
                    (Package::of_folder(path, gen_command, options)?, Wording::of_folder(path))
                }
                Place::Stress(stress, flags) => {
                    (Package::of_stress(stress, options)?, Wording::of_stress(flags))
                }
            };
            wording.judge_command += self.sandbox.flag();
            if let Some(warning) = package.unused_files() {
                crate::output::warning(warning);
            }
            let progress = Progress::new();
            let package = package.with_progress(move |activity| progress.draw(activity));
            let opened =
                Opened { problem: &package, parts: Parts::Programs(&package, options), wording };
            work(&opened).map_err(keeping_input)
        })
    }
}

impl<'a> Opened<'a> {
    #[cfg(unix)]
    pub(crate) fn judged(&self) -> Judged<'a> {
        match self.parts {
            Parts::Functions(problem) => problem.into(),
            Parts::Programs(package, _) => package.into(),
        }
    }

    fn declared(problem: &'static Problem) -> Self {
        let name = problem.name;
        let program = problem.program();
        let wording = Wording {
            name: name.into(),
            stem: name.into(),
            judge_command: format!("{program} judge {name}"),
            trace_command: Some(format!("{program} trace {name}")),
            has_gen_command: true,
            tells_history: false,
            reference: |name| format!("the {name} reference"),
            unbounded_cause: problem.unbounded_cause,
        };
        Self { problem, parts: Parts::Functions(problem), wording }
    }
}

#[cfg(unix)]
impl Wording {
    fn of_folder(path: &Path) -> Self {
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        Self {
            name: path.display().to_string(),
            stem: real.file_name().unwrap_or_default().display().to_string(),
            judge_command: format!("{} judge {}", table::command(), folder_word(path)),
            trace_command: None,
            has_gen_command: true,
            tells_history: true,
            reference: str::to_owned,
            unbounded_cause: None,
        }
    }

    fn of_stress(flags: &str) -> Self {
        Self {
            name: "stress".into(),
            stem: "stress".into(),
            judge_command: format!("{} stress{flags}", table::command()),
            trace_command: None,
            has_gen_command: false,
            tells_history: true,
            reference: str::to_owned,
            unbounded_cause: None,
        }
    }
}

/// A folder as an argument that cannot pass for the name of a problem.
#[cfg(unix)]
fn folder_word(folder: &Path) -> String {
    let has_slash = folder.as_os_str().as_encoded_bytes().contains(&b'/');
    if has_slash { replay::path(folder) } else { replay::path(&Path::new(".").join(folder)) }
}
